find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
include(doctest)

find_library(MWIF_FAKETIME libfaketimeMT.so.1 PATH_SUFFIXES faketime REQUIRED)
file(GLOB postgres_folders /usr/lib/postgresql/*/bin)
find_program(MWIF_INITDB initdb PATHS ${postgres_folders} REQUIRED)

# The tests' own code gains nothing from optimisation, and compiles much faster without.
add_compile_options(-O0)

mwif_library(vassal_model vassal_model PUBLIC mwif_vassal PRIVATE PkgConfig::Unpackers)
# It writes hundreds of megabytes.
target_compile_options(vassal_model PRIVATE -O2)
mwif_library(test_support support
             PUBLIC mwif_cli vassal_model emwif_admin emwif_mailer doctest::doctest)
target_compile_definitions(test_support PRIVATE
  MWIF_PLAYER="$<TARGET_FILE:mwif-pbem>" MWIF_SERVER="$<TARGET_FILE:emwif>"
  MWIF_FAKETIME="${MWIF_FAKETIME}" MWIF_INITDB="${MWIF_INITDB}"
  MWIF_SOURCE="${PROJECT_SOURCE_DIR}" MWIF_AGE_VECTORS="${MWIF_AGE_VECTORS}"
  MWIF_VASSAL_FILES="${MWIF_VASSAL_FILES}")
add_dependencies(test_support mwif-pbem emwif)
# The linker keeps the first copy of an inline function that it meets. The tests' copies are not
# optimised, and would halve the speed of the libraries. So these come first.
set(optimised mwif_base mwif_rules mwif_journal mwif_record_log mwif_game)
list(TRANSFORM optimised REPLACE ".+" "$<TARGET_FILE:\\0>")
list(JOIN optimised "," optimised)
target_link_options(test_support INTERFACE "LINKER:--whole-archive,${optimised},--no-whole-archive")
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Those about the disk are not run on a RAM disk, and the fixtures all need one address.
set(faults_properties ENVIRONMENT_MODIFICATION TMPDIR=unset:)
set(compat_properties RESOURCE_LOCK fixtures_address)

# unit/ calls the libraries. The others run the real programs on loopback.
foreach(suite unit api games cheats mail hosting faults compat)
  file(GLOB sources CONFIGURE_DEPENDS "${suite}/*.cpp")
  add_executable(test_${suite} ${sources})
  target_link_libraries(test_${suite} PRIVATE test_support rapidcheck)
  set_target_properties(test_${suite} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  doctest_discover_tests(test_${suite} TEST_PREFIX "${suite}: " ADD_LABELS 0
                         PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION "SKIPPED:" ${${suite}_properties})
endforeach()

# The shim is loaded into the programs, whichever sanitizer they were built with.
add_library(fault_shim MODULE shim/shim.cpp)
target_compile_options(fault_shim PRIVATE -fno-sanitize=all)
target_link_options(fault_shim PRIVATE -fno-sanitize=all)
target_link_libraries(fault_shim PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(test_faults PRIVATE MWIF_SHIM="$<TARGET_FILE:fault_shim>")
add_dependencies(test_faults fault_shim)

# Those that lean on the server's store run again with PostgreSQL.
foreach(file hosting/admin hosting/archive hosting/consent hosting/limits hosting/pages hosting/store cheats/peek cheats/reroll
             cheats/seat games/orders games/recovery games/secrets games/teams games/healing games/moving games/tables
             games/delivery)
  cmake_path(GET file PARENT_PATH suite)
  add_test(NAME "PostgreSQL:${file}" COMMAND test_${suite} "--source-file=*/${file}_test.cpp")
  set_tests_properties("PostgreSQL:${file}" PROPERTIES TIMEOUT 900 ENVIRONMENT MWIF_TEST_POSTGRES=1
                       FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()

# Besides hosting/, these keep the daemon's threads busy, or the audit's.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  foreach(file games/bad_input games/delivery games/healing games/moving games/recovery games/tables games/teams mail/server
               unit/threads cheats/secret api/client api/rpc)
    cmake_path(GET file PARENT_PATH suite)
    add_test(NAME "threads:${file}" COMMAND test_${suite} "--source-file=*/${file}_test.cpp")
    set_tests_properties("threads:${file}" PROPERTIES TIMEOUT 900 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endif()

if(MWIF_APP)
  add_subdirectory(app)
endif()
add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(install)
