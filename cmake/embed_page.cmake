# Writes BUNDLE/page_files.cpp, which defines the functions of mwif_pbem/app/page_files.h.
set(source "#include \"mwif_pbem/app/page_files.h\"\n\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n")
set(names html script style icon)
set(files "${PAGE}/index.html" "${BUNDLE}/main.js" "${BUNDLE}/main.css" "${PAGE}/icon.svg")
foreach(name file IN ZIP_LISTS names files)
  file(READ "${file}" content)
  string(APPEND source "\nstd::string_view mwif::app::page_${name}() { return R\"page_file(${content})page_file\"; }\n")
endforeach()
file(WRITE "${BUNDLE}/page_files.cpp" "${source}")
