# The unit tests and those of the Windows half, as one program. scripts/windows runs it under Wine.
find_package(doctest REQUIRED)

set(tests "${PROJECT_SOURCE_DIR}/tests")
file(GLOB sources CONFIGURE_DEPENDS *.cpp "${tests}/unit/*.cpp")
file(GLOB model CONFIGURE_DEPENDS "${tests}/vassal_model/*.cpp")
set(support arena_map casts check log_bench main test_files)
list(TRANSFORM support REPLACE ".+" "${tests}/support/\\0.cpp")
set_source_files_properties("${tests}/support/main.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB own *.cpp)
set_source_files_properties(${own} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(windows_support OBJECT ${support} ${model})
target_link_libraries(windows_support PUBLIC mwif_cli emwif_admin emwif_mailer doctest::doctest PkgConfig::Unpackers)
target_compile_definitions(windows_support PRIVATE MWIF_SOURCE="Z:${PROJECT_SOURCE_DIR}"
  MWIF_AGE_VECTORS="Z:${MWIF_AGE_VECTORS}" MWIF_VASSAL_FILES="Z:${MWIF_VASSAL_FILES}")

add_executable(test_unit ${sources})
target_compile_options(test_unit PRIVATE -O0)
target_include_directories(test_unit BEFORE PRIVATE stand_ins)
target_link_libraries(test_unit PRIVATE windows_support mwif_resources)

# A program that writes down how it was started.
add_executable(witness witness/main.cpp)
target_link_libraries(witness PRIVATE mwif_platform)
add_dependencies(test_unit witness)
set_target_properties(test_unit witness PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
