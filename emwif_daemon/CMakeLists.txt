# Each uses only those above it. Only http links Poco, and only store libpq.
add_compile_definitions(MWIF_VERSION="${PROJECT_VERSION}")
mwif_library(emwif_monitor monitor PUBLIC mwif_platform)
if(MWIF_POSTGRES)
  mwif_library(emwif_store "store;store/postgres" PUBLIC mwif_journal mwif_platform
               PRIVATE PostgreSQL::PostgreSQL ZLIB::ZLIB)
else()
  mwif_library(emwif_store "store;store/no_postgres" PUBLIC mwif_journal mwif_platform PRIVATE ZLIB::ZLIB)
endif()
mwif_library(emwif_service service PUBLIC emwif_store emwif_monitor mwif_charts)
mwif_library(emwif_mailer mailer PUBLIC emwif_store emwif_monitor mwif_mail)
mwif_library(emwif_http http PUBLIC mwif_journal emwif_monitor PRIVATE Poco::NetSSL OpenSSL::SSL)
mwif_library(emwif_web web PUBLIC emwif_service emwif_http mwif_mail)
mwif_library(emwif_gate gate PUBLIC emwif_web)
mwif_library(emwif_admin admin PUBLIC emwif_gate)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(emwif ${cli_sources})
target_link_libraries(emwif PRIVATE emwif_admin emwif_mailer CLI11::CLI11)
