# The CMake package: mwif_play as mwif::play, with each library under it and its folder's headers.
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
  list(GET sources 0 source)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
  install(DIRECTORY "${folder}/" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/mwif-pbem/${folder}"
          FILES_MATCHING PATTERN "*.h")
endfunction()

block()
  set(found "")
  mwif_find_libraries(mwif_play)
  foreach(target IN LISTS found)
    mwif_install_library(${target})
  endforeach()

  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/mwif-pbem")
  set(version_file "${PROJECT_BINARY_DIR}/mwif-pbem-config-version.cmake")
  write_basic_package_version_file("${version_file}" COMPATIBILITY SameMajorVersion)
  install(EXPORT mwif-pbem-targets NAMESPACE mwif:: DESTINATION "${package}")
  install(FILES packaging/mwif-pbem-config.cmake "${version_file}" DESTINATION "${package}")
endblock()
