# mwif-pbem-app, with its page compiled in.
find_program(NPM npm)
if(NOT NPM)
  message(FATAL_ERROR "The app's page needs Node.js 18 or later, with npm. -DMWIF_APP=OFF builds all else.")
endif()

set(page "${PROJECT_SOURCE_DIR}/mwif_pbem/page")
set(bundle "${PROJECT_BINARY_DIR}/page")
set(modules "${PROJECT_SOURCE_DIR}/node_modules")

add_custom_command(
  OUTPUT "${bundle}/packages.stamp"
  COMMAND "${NPM}" ci --no-audit --no-fund --prefer-offline --loglevel=error
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${bundle}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${bundle}/packages.stamp"
  DEPENDS package-lock.json
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Installing the page's packages"
  VERBATIM)

file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS "${page}/*")
add_custom_command(
  OUTPUT "${bundle}/page_files.cpp"
  COMMAND "${modules}/.bin/esbuild" "${page}/main.tsx" --bundle --minify --target=es2022
          --log-level=warning "--outdir=${bundle}"
  COMMAND "${CMAKE_COMMAND}" "-DPAGE=${page}" "-DBUNDLE=${bundle}" -P cmake/embed_page.cmake
  DEPENDS "${bundle}/packages.stamp" ${page_sources} tsconfig.json cmake/embed_page.cmake
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Bundling the app's page"
  VERBATIM)

file(GLOB app_sources CONFIGURE_DEPENDS mwif_pbem/app/*.cpp)
add_executable(mwif-pbem-app ${app_sources} "${bundle}/page_files.cpp")
set_source_files_properties(mwif_pbem/app/main.cpp "${bundle}/page_files.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(mwif-pbem-app PRIVATE MWIF_VERSION="${PROJECT_VERSION}")
target_link_libraries(mwif-pbem-app PRIVATE mwif_rpc emwif_http CLI11::CLI11)

include(GNUInstallDirs)
install(TARGETS mwif-pbem-app)
install(FILES packaging/desktop/mwif-pbem.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES packaging/desktop/mwif-pbem.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages")
install(FILES "${page}/icon.svg" RENAME mwif-pbem.svg
        DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
