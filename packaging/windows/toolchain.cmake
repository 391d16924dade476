# Cross-builds for 64-bit Windows 10 with Debian's MinGW-w64. MWIF_WINDOWS_PREFIX, in the
# environment, is where libraries.sh has put the libraries.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

if(DEFINED ENV{MWIF_WINDOWS_PREFIX})
  set(MWIF_WINDOWS_PREFIX "$ENV{MWIF_WINDOWS_PREFIX}" CACHE PATH "The libraries for Windows")
endif()
set(CMAKE_FIND_ROOT_PATH "${MWIF_WINDOWS_PREFIX}" /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${MWIF_WINDOWS_PREFIX}/lib/pkgconfig")
set(PKG_CONFIG_ARGN --static)

# The programs need no DLL but Windows' own.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
