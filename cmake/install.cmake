# What `cmake --install` gives, apart from the library. All of it goes under the prefix.
include(GNUInstallDirs)

set(packaging "${PROJECT_SOURCE_DIR}/packaging")
set(manuals "${PROJECT_BINARY_DIR}/manuals")

add_custom_target(manuals ALL)
foreach(program mwif-pbem emwif)
  if(NOT TARGET ${program})
    continue()
  endif()
  add_custom_command(
    OUTPUT "${manuals}/${program}.1" "${manuals}/${program}.bash" "${manuals}/_${program}"
           "${manuals}/${program}.fish"
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${program}>" "-DVERSION=${PROJECT_VERSION}"
            "-DOUT=${manuals}" -P "${CMAKE_CURRENT_LIST_DIR}/write_manuals.cmake"
    DEPENDS ${program} cmake/write_manuals.cmake cmake/read_help.cmake packaging/man/${program}.1.in
            packaging/completion/bash.in packaging/completion/zsh.in packaging/completion/fish.in
    COMMENT "Writing the man page and completions of ${program}"
    VERBATIM)
  target_sources(manuals PRIVATE "${manuals}/${program}.1")

  install(TARGETS ${program})
  install(FILES "${manuals}/${program}.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${manuals}/${program}.bash" RENAME ${program}
          DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
  install(FILES "${manuals}/_${program}" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
  install(FILES "${manuals}/${program}.fish"
          DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
endforeach()

# These keep the checkout's layout, so that the links between them hold.
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs ini_examples TYPE DOC)
install(PROGRAMS examples/impulse.py DESTINATION "${CMAKE_INSTALL_DOCDIR}/examples")
install(DIRECTORY mwif_pbem/games DESTINATION "${CMAKE_INSTALL_DOCDIR}/mwif_pbem"
        FILES_MATCHING PATTERN "*.yaml" PATTERN "*.map" PATTERN "*.armies")

if(NOT MWIF_SERVER)
  return()
endif()

install(FILES packaging/emwif.ini DESTINATION "${CMAKE_INSTALL_DATADIR}/mwif-pbem")
install(FILES packaging/systemd/emwif.sysusers RENAME emwif.conf DESTINATION lib/sysusers.d)

# The unit names the program by its full path, which --prefix and CPack settle only at install time.
install(CODE "set(bindir [[${CMAKE_INSTALL_BINDIR}]])
  set(unit_template [[${packaging}/systemd/emwif.service.in]])")
install(CODE [=[
  get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
  get_filename_component(bindir "${bindir}" ABSOLUTE BASE_DIR "${prefix}")
  get_filename_component(unit lib/systemd/system/emwif.service ABSOLUTE BASE_DIR "${prefix}")
  file(READ "${unit_template}" unit_text)
  string(REPLACE [[@bindir@]] "${bindir}" unit_text "${unit_text}")
  message(STATUS "Installing: $ENV{DESTDIR}${unit}")
  file(WRITE "$ENV{DESTDIR}${unit}" "${unit_text}")
  file(CHMOD "$ENV{DESTDIR}${unit}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${unit}")
]=])
