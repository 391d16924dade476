# CPack runs this between installing and packing. It does what only Debian wants.
set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(share "${root}/usr/share")

file(COPY "${share}/mwif-pbem/emwif.ini" DESTINATION "${root}/etc/emwif")

# Debian's zsh does not look in /usr/share/zsh/site-functions.
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")

file(COPY_FILE "${share}/doc/mwif-pbem/LICENSE" "${share}/doc/mwif-pbem/copyright")

file(GLOB pages "${share}/man/man1/*.1")
execute_process(COMMAND gzip -9n ${pages} COMMAND_ERROR_IS_FATAL ANY)

# The builder's umask must not reach the package. postinst gives the conffile its group.
execute_process(COMMAND chmod -R u=rwX,go=rX "${root}" COMMAND_ERROR_IS_FATAL ANY)
file(CHMOD "${root}/etc/emwif/emwif.ini" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ)
