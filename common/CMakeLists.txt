# Each uses only those above it. The first five touch no network, disk or clock.
mwif_library(mwif_base base PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
# GCC needs this to work on many bytes at a time.
target_compile_options(mwif_base PRIVATE $<$<CONFIG:Release>:-O3>)
mwif_library(mwif_crypto crypto PUBLIC mwif_base PRIVATE OpenSSL::Crypto)
mwif_library(mwif_rules rules PUBLIC mwif_base)
mwif_library(mwif_journal journal PUBLIC mwif_crypto mwif_rules)
mwif_library(mwif_charts charts PUBLIC mwif_journal)
mwif_library(mwif_platform platform PUBLIC mwif_crypto PRIVATE CURL::libcurl SQLite::SQLite3 Threads::Threads)
mwif_library(mwif_mail mail PUBLIC mwif_journal mwif_platform PRIVATE CURL::libcurl PkgConfig::GMime)
