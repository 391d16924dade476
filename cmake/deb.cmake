# The .deb: all that `cmake --install` gives, as packaging/debian/stage.cmake adapts it.
set(debian "${PROJECT_SOURCE_DIR}/packaging/debian")

# dpkg wants an address, and the project has none.
set(CPACK_PACKAGE_CONTACT "The mwif-pbem contributors <nobody@mwif-pbem.invalid>" CACHE STRING
    "The Maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "play World in Flames by email, with a dice server")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"mwif-pbem turns a player's moves and saved games into signed, encrypted
emails, and checks those of the others, in a browser or on the command line.
emwif is the dice server. Its systemd
unit is neither enabled nor started by this package.

The headers, static libraries and CMake package of the player's library are
included.")

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
# Naming the one component keeps CPack off install_manifest.txt, which a real install owns.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};Unspecified;/")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS "${debian}/stage.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS adduser)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ca-certificates, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    "${debian}/conffiles" "${debian}/postinst" "${debian}/prerm" "${debian}/postrm")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
