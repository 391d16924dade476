mwif_library(emwif_store store PUBLIC mwif_journal mwif_platform)
mwif_library(emwif_service service PUBLIC emwif_store)
target_compile_definitions(emwif_service PRIVATE MWIF_VERSION="${PROJECT_VERSION}")
mwif_library(emwif_mailer mailer PUBLIC emwif_store mwif_mail)
mwif_library(emwif_http http PUBLIC mwif_journal PRIVATE Poco::Net)

add_executable(emwif cli/config.cpp cli/main.cpp cli/serve.cpp)
target_link_libraries(emwif PRIVATE emwif_service emwif_mailer emwif_http CLI11::CLI11)
target_compile_definitions(emwif PRIVATE MWIF_VERSION="${PROJECT_VERSION}")
