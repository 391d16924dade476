# What the build for Windows adds. scripts/windows runs it, with packaging/windows/toolchain.cmake.
enable_language(RC)
add_compile_definitions(_WIN32_WINNT=0x0A00 NOMINMAX NOGDI UNICODE _UNICODE CURL_STATICLIB YAML_CPP_STATIC_DEFINE)
add_compile_options(-fstack-protector-strong -Wa,-mbig-obj)
# As much stack as a thread has on Linux, since the limits on nesting count on that.
add_link_options(-fstack-protector-strong LINKER:--stack,8388608,--dynamicbase,--high-entropy-va,--nxcompat)
set_property(TARGET CURL::libcurl OpenSSL::Crypto APPEND PROPERTY INTERFACE_LINK_LIBRARIES ws2_32 crypt32 bcrypt ZLIB::ZLIB)

# Gives each program its icon, version and manifest.
function(mwif_finish_windows_programs)
  set(icon "${PROJECT_BINARY_DIR}/mwif-pbem.ico")
  set(drawing "${PROJECT_SOURCE_DIR}/mwif_pbem/page/icon.svg")
  foreach(size 16 32 48 256)
    list(APPEND commands COMMAND rsvg-convert -w ${size} -h ${size} -o icon-${size}.png "${drawing}")
  endforeach()
  add_custom_command(OUTPUT "${icon}" ${commands}
                     COMMAND icotool -c -o "${icon}" icon-16.png icon-32.png icon-48.png --raw=icon-256.png
                     DEPENDS "${drawing}" VERBATIM)
  set(manifest "${PROJECT_SOURCE_DIR}/packaging/windows/program.manifest")
  configure_file(packaging/windows/program.rc.in program.rc @ONLY)
  add_library(mwif_resources OBJECT "${PROJECT_BINARY_DIR}/program.rc" "${icon}")
  set_source_files_properties("${PROJECT_BINARY_DIR}/program.rc" PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")
  set_target_properties(mwif_resources PROPERTIES COMPILE_OPTIONS "")
  foreach(program mwif-pbem emwif mwif-pbem-app)
    if(TARGET ${program})
      target_link_libraries(${program} PRIVATE mwif_resources)
    endif()
  endforeach()
  if(MWIF_APP)
    set_target_properties(mwif-pbem-app PROPERTIES WIN32_EXECUTABLE ON)
  endif()
endfunction()
