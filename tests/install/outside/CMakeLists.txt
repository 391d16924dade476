# Somebody else's project, written against release 0.1.0. It knows only the installed package.
cmake_minimum_required(VERSION 3.25)
project(whose-move LANGUAGES CXX)

find_package(mwif-pbem 0.1 REQUIRED)

# Every header that the release installed. Never take one off the list.
file(STRINGS headers-0.1.0.txt headers)
list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
file(WRITE "${PROJECT_BINARY_DIR}/headers.cpp" ${headers})
# One of them includes GMime's.
find_package(PkgConfig REQUIRED)
pkg_check_modules(own_gmime REQUIRED IMPORTED_TARGET gmime-3.0)

add_executable(whose-move main.cpp "${PROJECT_BINARY_DIR}/headers.cpp")
target_link_libraries(whose-move PRIVATE mwif::play PkgConfig::own_gmime)
