find_program(MWIF_NODE node REQUIRED)
find_program(MWIF_CHROMIUM chromium REQUIRED)

add_executable(write_logs write_logs.cpp)
target_link_libraries(write_logs PRIVATE vassal_model)
add_executable(write_briefing briefing/write_briefing.cpp) # The linter takes a folder as one program.
target_link_libraries(write_briefing PRIVATE mwif_api)
set_target_properties(write_logs write_briefing PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB tests CONFIGURE_DEPENDS *_test.js)
foreach(file IN LISTS tests)
  cmake_path(GET file STEM name)
  string(REPLACE "_test" "" name ${name})
  add_test(NAME "app: ${name}" COMMAND "${MWIF_NODE}" "${file}")
  set_tests_properties("app: ${name}" PROPERTIES TIMEOUT 900
                       ENVIRONMENT "MWIF_BUILD=${PROJECT_BINARY_DIR};MWIF_CHROMIUM=${MWIF_CHROMIUM}")
endforeach()
