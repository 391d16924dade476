# find_package(mwif-pbem) gives mwif::api, and mwif::play under it. The libraries are static, so all that they link is needed.
include(CMakeFindDependencyMacro)
find_dependency(CURL)
find_dependency(fmt)
find_dependency(nlohmann_json)
find_dependency(OpenSSL 3)
find_dependency(PkgConfig)
find_dependency(SQLite3)
find_dependency(Threads)
find_dependency(yaml-cpp)
find_dependency(ZLIB)

pkg_check_modules(GMime QUIET IMPORTED_TARGET gmime-3.0)
pkg_check_modules(Html QUIET IMPORTED_TARGET libxml-2.0)
pkg_check_modules(Unpackers QUIET IMPORTED_TARGET liblzma libzstd)
pkg_check_modules(Zip QUIET IMPORTED_TARGET minizip)
pkg_check_modules(Secret QUIET IMPORTED_TARGET libsecret-1)
if(NOT GMime_FOUND OR NOT Html_FOUND OR NOT Secret_FOUND OR NOT Unpackers_FOUND OR NOT Zip_FOUND)
  set(mwif-pbem_FOUND FALSE)
  set(mwif-pbem_NOT_FOUND_MESSAGE
      "pkg-config must find gmime-3.0, libsecret-1, libxml-2.0, liblzma, libzstd and minizip "
      "(Debian: libgmime-3.0-dev, libsecret-1-dev, libxml2-dev, liblzma-dev, libzstd-dev and libminizip-dev).")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/mwif-pbem-targets.cmake")
