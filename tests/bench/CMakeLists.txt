file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench ${sources})
# It makes its load on the cores that the daemon needs. So it is optimised, and links the libraries
# before test_support, whose copies of inline functions are not.
target_compile_options(bench PRIVATE -O2)
target_link_libraries(bench PRIVATE mwif_play mwif_post mwif_game mwif_record_log mwif_journal mwif_rules
                      mwif_crypto mwif_base test_support OpenSSL::Crypto Poco::Net)
set_target_properties(bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# At this size its figures mean nothing. It shows that each benchmark still runs and checks its work.
add_test(NAME "bench: every benchmark runs at a small size" COMMAND bench --test-case-exclude=email,disk)
set_tests_properties("bench: every benchmark runs at a small size" PROPERTIES TIMEOUT 900
                     ENVIRONMENT MWIF_BENCH_SHRINK=50)
