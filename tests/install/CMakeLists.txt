# These install into temporary folders, and never into the system.
function(install_test name script)
  add_test(NAME "install: ${name}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties("install: ${name}" PROPERTIES TIMEOUT 300 ENVIRONMENT
    "MWIF_SOURCE=${PROJECT_SOURCE_DIR};MWIF_BUILD=${PROJECT_BINARY_DIR};CXX=${CMAKE_CXX_COMPILER}")
endfunction()

install_test("a prefix that is moved works without the checkout" prefix.sh)
install_test("the unpacked .deb works without the checkout" deb.sh)
install_test("the package never starts the server or deletes its data" maintainer_scripts.sh)
install_test("man pages and completions have every command and flag" manuals.sh)

# Both write the build folder's install manifest.
set_tests_properties("install: a prefix that is moved works without the checkout"
                     "install: the unpacked .deb works without the checkout"
                     PROPERTIES RESOURCE_LOCK install_manifest)

# The tests build these against the installed package. Here they only get their flags for clang-tidy.
add_library(test_outside OBJECT EXCLUDE_FROM_ALL outside/main.cpp outside/new/whose_move.cpp)
target_link_libraries(test_outside PRIVATE mwif_api)
target_compile_options(test_outside PRIVATE -UMWIF_OWN_BUILD)
target_include_directories(test_outside PRIVATE "${PROJECT_BINARY_DIR}/forwarding")
