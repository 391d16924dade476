add_library(fuzz_targets STATIC age.cpp bench.cpp bundles.cpp entries.cpp games.cpp handbacks.cpp http.cpp
            mutator.cpp orders.cpp requests.cpp rpc.cpp rulesets.cpp target.cpp texts.cpp vassal.cpp)
target_link_libraries(fuzz_targets PUBLIC mwif_rpc vassal_model emwif_admin Poco::Net)
target_compile_definitions(fuzz_targets PRIVATE MWIF_SOURCE="${PROJECT_SOURCE_DIR}")

add_executable(test_fuzz findings_test.cpp mutation_test.cpp)
target_link_libraries(test_fuzz PRIVATE fuzz_targets test_support)
set_target_properties(test_fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
doctest_discover_tests(test_fuzz TEST_PREFIX "fuzz: " ADD_LABELS 0 PROPERTIES TIMEOUT 900)

# Every build compiles libFuzzer's entry points. Only that of scripts/fuzz can link them.
add_library(fuzz_entry OBJECT libfuzzer.cpp)
target_link_libraries(fuzz_entry PUBLIC fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  # The mutator needs speed, and its coverage would only mislead.
  target_compile_options(fuzz_targets PRIVATE -O1 -fno-sanitize=fuzzer-no-link)
  add_executable(fuzzer ../support/scripted_server.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
