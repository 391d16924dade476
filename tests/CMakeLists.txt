find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
include(doctest)

set(MWIF_AGE_VECTORS "${PROJECT_SOURCE_DIR}/../shared/age-vectors" CACHE PATH
    "The age test vectors of C2SP/CCTV. Their test is skipped where the folder is absent.")

# The tests' own code gains nothing from optimisation, and compiles much faster without.
add_compile_options(-O0)

mwif_library(test_support support
             PUBLIC mwif_play emwif_service emwif_mailer emwif_http doctest::doctest)
target_compile_definitions(test_support PRIVATE
  MWIF_PLAYER="$<TARGET_FILE:mwif-pbem>" MWIF_SERVER="$<TARGET_FILE:emwif>"
  MWIF_SOURCE="${PROJECT_SOURCE_DIR}" MWIF_AGE_VECTORS="${MWIF_AGE_VECTORS}")
add_dependencies(test_support mwif-pbem emwif)

# unit/ calls the libraries. games/, cheats/ and mail/ run the real programs on loopback.
foreach(suite unit games cheats mail)
  file(GLOB sources CONFIGURE_DEPENDS "${suite}/*.cpp")
  add_executable(test_${suite} ${sources})
  target_link_libraries(test_${suite} PRIVATE test_support rapidcheck)
  set_target_properties(test_${suite} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  doctest_discover_tests(test_${suite} TEST_PREFIX "${suite}: " ADD_LABELS 0
                         PROPERTIES TIMEOUT 900 SKIP_REGULAR_EXPRESSION "SKIPPED:")
endforeach()

add_subdirectory(install)
