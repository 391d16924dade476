# Each uses only those above it. Another program links mwif_play, and can do all that cli/ does.
mwif_library(mwif_record_log record_log PUBLIC mwif_journal)
mwif_library(mwif_rulebook rulebook PUBLIC mwif_record_log PRIVATE yaml-cpp)
mwif_library(mwif_settings settings PUBLIC mwif_rulebook mwif_platform)
mwif_library(mwif_game game PUBLIC mwif_settings PRIVATE CURL::libcurl)
mwif_library(mwif_post post PUBLIC mwif_game mwif_mail)
mwif_library(mwif_report report PUBLIC mwif_game)
mwif_library(mwif_play play PUBLIC mwif_post mwif_report)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(mwif-pbem ${cli_sources})
target_link_libraries(mwif-pbem PRIVATE mwif_play CLI11::CLI11)
target_compile_definitions(mwif-pbem PRIVATE MWIF_VERSION="${PROJECT_VERSION}")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS games/wif/wif.yaml games/wif/catalog.yaml)
file(READ games/wif/wif.yaml wif_rules)
file(READ games/wif/catalog.yaml wif_catalog)
configure_file(games/wif/wif.cpp.in wif.cpp @ONLY)
target_sources(mwif_rulebook PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/wif.cpp")
