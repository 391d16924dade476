# Somebody else's project. It knows only the installed package.
cmake_minimum_required(VERSION 3.25)
project(outside LANGUAGES CXX)

find_package(mwif-pbem 0.1 REQUIRED)

# Every header that release 0.1.0 installed. Never take one off the list.
file(STRINGS headers-0.1.0.txt headers)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
file(WRITE "${PROJECT_BINARY_DIR}/headers.cpp" ${headers})
# One of them includes GMime's.
find_package(PkgConfig REQUIRED)
pkg_check_modules(own_gmime REQUIRED IMPORTED_TARGET gmime-3.0)

add_executable(old-client main.cpp "${PROJECT_BINARY_DIR}/headers.cpp")
target_compile_options(old-client PRIVATE -Wall -Werror)
target_link_libraries(old-client PRIVATE mwif::play PkgConfig::own_gmime)
# That release's other targets.
foreach(target audit base charts crypto game games journal mail mailbox platform post record_log report
               rulebook rules settings skirmish)
  target_link_libraries(old-client PRIVATE mwif::${target})
endforeach()

add_executable(whose-move new/whose_move.cpp)
target_link_libraries(whose-move PRIVATE mwif::api)
