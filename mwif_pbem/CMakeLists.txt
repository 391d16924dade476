# Each uses only those above it. Another program links mwif_play, and can do all that cli/ does.
mwif_library(mwif_record_log record_log PUBLIC mwif_journal)
mwif_library(mwif_rulebook rulebook PUBLIC mwif_record_log PRIVATE yaml-cpp)
mwif_library(mwif_skirmish games/skirmish PUBLIC mwif_rulebook mwif_platform)
mwif_library(mwif_games games PUBLIC mwif_skirmish)
mwif_library(mwif_settings settings PUBLIC mwif_games mwif_mail)
mwif_library(mwif_vassal vassal PUBLIC mwif_record_log mwif_mail PRIVATE PkgConfig::GMime PkgConfig::Unpackers)
# GCC needs this to work on many bytes at a time.
target_compile_options(mwif_vassal PRIVATE $<$<CONFIG:Release>:-O3>)
mwif_library(mwif_game "folder;link" PUBLIC mwif_settings mwif_vassal PRIVATE CURL::libcurl)
mwif_library(mwif_mailbox mailbox PUBLIC mwif_mail PRIVATE PkgConfig::GMime)
mwif_library(mwif_post "post;post/in;post/out" PUBLIC mwif_game mwif_mailbox)
mwif_library(mwif_report report PUBLIC mwif_game mwif_charts)
mwif_library(mwif_audit audit PUBLIC mwif_report)
mwif_library(mwif_play "play/session;play/turn;play/changes;play/review;play/mail;play/start;released"
             PUBLIC mwif_post mwif_audit)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(mwif-pbem ${cli_sources})
target_link_libraries(mwif-pbem PRIVATE mwif_play CLI11::CLI11)
target_compile_definitions(mwif-pbem PRIVATE MWIF_VERSION="${PROJECT_VERSION}")

# The games' data is compiled in.
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS games/*.yaml games/*.map games/*.armies)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${data_files})
foreach(file IN LISTS data_files)
  file(READ "${file}" content)
  cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/games")
  string(APPEND shipped_files "      {\"${file}\", R\"data(${content})data\"},\n")
endforeach()
configure_file(rulebook/shipped.cpp.in shipped.cpp @ONLY)
target_sources(mwif_rulebook PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/shipped.cpp")
