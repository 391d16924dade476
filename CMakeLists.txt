cmake_minimum_required(VERSION 3.25)
project(mwif-pbem VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

option(MWIF_TESTS "Build the tests" OFF)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()

find_package(CLI11 REQUIRED)
find_package(CURL REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Poco REQUIRED Foundation Net)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(GMime REQUIRED IMPORTED_TARGET gmime-3.0)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wpedantic)
# Both programs read strangers' input: a bad index or empty optional must stop them, not mislead.
add_compile_definitions(_GLIBCXX_ASSERTIONS)

# mwif_library(NAME FOLDER LIBRARIES...): a folder's sources as one library.
function(mwif_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  target_link_libraries(${name} ${ARGN})
endfunction()

add_subdirectory(common)
add_subdirectory(emwif_daemon)
add_subdirectory(mwif_pbem)

include(cmake/install.cmake)
include(cmake/library.cmake)
include(cmake/deb.cmake)

if(MWIF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
