# The CMake package: mwif_api as mwif::api, with each library under it and its folders' headers.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Adds `target` and every library of this project that it links to the list `found`.
function(mwif_find_libraries target)
  if(NOT TARGET ${target} OR target IN_LIST found)
    return()
  endif()
  get_target_property(imported ${target} IMPORTED)
  if(imported)
    return()
  endif()
  list(APPEND found ${target})
  get_target_property(links ${target} LINK_LIBRARIES)
  foreach(link IN LISTS links)
    mwif_find_libraries(${link})
  endforeach()
  return(PROPAGATE found)
endfunction()

function(mwif_install_library target)
  string(REGEX REPLACE "^mwif_" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(${target} INTERFACE cxx_std_20)
  # Without it the linker could keep a caller's unchecked copy of an inline function.
  target_compile_definitions(${target} INTERFACE $<INSTALL_INTERFACE:_GLIBCXX_ASSERTIONS>)
  install(TARGETS ${target} EXPORT mwif-pbem-targets
          ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/mwif-pbem"
          INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/mwif-pbem")

  get_target_property(sources ${target} SOURCES)
  list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  get_target_property(named ${target} MWIF_HEADER_FOLDERS)
  if(named)
    set(folders "${named}")
  endif()
  foreach(folder IN LISTS folders)
    file(GLOB headers CONFIGURE_DEPENDS "${folder}/*.h")
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
    if(headers)
      install(FILES ${headers} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/mwif-pbem/${folder}")
    endif()
  endforeach()
endfunction()

function(mwif_install_forwarding_headers)
  set(table "${PROJECT_SOURCE_DIR}/cmake/moved_headers.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${table}")
  file(STRINGS "${table}" moves REGEX "^[^#]")
  foreach(move IN LISTS moves)
    separate_arguments(move)
    list(POP_FRONT move old new)
    file(CONFIGURE OUTPUT "forwarding/mwif_pbem/${old}" @ONLY CONTENT [[
#pragma once

// This header has moved. It is kept for programs that were written against an earlier release.

#include "mwif_pbem/@new@"
#include "mwif_pbem/released/released.h"
]])
  endforeach()
  install(DIRECTORY "${PROJECT_BINARY_DIR}/forwarding/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/mwif-pbem")
endfunction()

block()
  set(found "")
  mwif_find_libraries(mwif_api)
  foreach(target IN LISTS found)
    mwif_install_library(${target})
  endforeach()
  mwif_install_forwarding_headers()

  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/mwif-pbem")
  set(version_file "${PROJECT_BINARY_DIR}/mwif-pbem-config-version.cmake")
  write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion)
  install(EXPORT mwif-pbem-targets NAMESPACE mwif:: DESTINATION "${package}")
  install(FILES packaging/mwif-pbem-config.cmake "${version_file}" DESTINATION "${package}")
endblock()
