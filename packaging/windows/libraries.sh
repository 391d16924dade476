#!/usr/bin/env bash
# Builds the libraries for Windows from Debian's source packages, as static archives.
# Usage: packaging/windows/libraries.sh CACHE [LIBRARY...]
# CACHE gets prefix/ with the libraries, sources/ with the packages as Debian gives them, and
# licences/. A library is built again when its recipe changes. For Debian's fixes, delete CACHE.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache=$1
shift
prefix=$cache/prefix
host=x86_64-w64-mingw32
jobs=$(nproc)
export MWIF_WINDOWS_PREFIX=$prefix PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig
export CFLAGS="-O2 -fstack-protector-strong" CXXFLAGS="-O2 -fstack-protector-strong"
mkdir -p "$prefix"/{include,lib/pkgconfig} "$cache"/{apt/lists/partial,built,licences,sources}

apt_options=(-o "Dir::Etc::SourceList=$cache/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$cache/apt/lists" -o "Dir::Cache=$cache/apt")

# The source packages of the mirrors that this machine has its own packages from.
list_sources() {
  # shellcheck disable=SC2016  # apt fills these in.
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' |
    sort -u >"$cache/apt/sources.list"
  apt-get "${apt_options[@]}" update
}

# The newest version that the mirror has. Its index can be ahead of its files.
fetch() {
  local version
  [[ $cache/apt/sources.list -nt /proc/$$ ]] || list_sources
  for version in $(apt-cache "${apt_options[@]}" showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -ruV); do
    rm -rf "$cache/sources/$1" && mkdir "$cache/sources/$1"
    if (cd "$cache/sources/$1" && apt-get "${apt_options[@]}" source --download-only --only-source "$1=$version"); then
      return
    fi
    echo "  The mirror lacks $1 $version, so an older one is tried." >&3
  done
  return 1
}

with_cmake() {
  cmake -B cross -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
  cmake --build cross --target install
}

with_configure() {
  ./configure --host=$host CC=$host-gcc-posix --prefix="$prefix" --disable-shared "$@"
}

# archive NAME FLAG-OR-FILE...: compiles the files into the library NAME.
archive() {
  local name=$1
  shift
  # shellcheck disable=SC2086
  $host-gcc-posix $CFLAGS -I"$prefix/include" -c "$@"
  rm -f "$prefix/lib/lib$name.a" && $host-ar rcs "$prefix/lib/lib$name.a" ./*.o
}

# describe NAME VERSION LIBRARIES [REQUIRES [CFLAGS]]: for pkg-config.
describe() {
  printf '%s\n' "Name: $1" "Description: $1" "Version: $2" "Libs: -L$prefix/lib $3" "Requires: ${4:-}" \
    "Cflags: -I$prefix/include ${5:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

build_minizip() {
  archive minizip ioapi.c unzip.c zip.c
  install -D -t "$prefix/include/minizip" ioapi.h unzip.h zip.h
  describe minizip 1.1 -lminizip zlib
}

build_xz-utils() {
  with_configure --disable-nls --disable-threads
  make -C src/liblzma -j "$jobs" install
}

build_libzstd() {
  with_cmake -S build/cmake -DZSTD_BUILD_{SHARED,PROGRAMS}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
}

build_openssl() {
  # Its folder of settings would else be one that any user of Windows can make.
  ./Configure mingw64 CC=gcc-posix --cross-compile-prefix=$host- --prefix="$prefix" --libdir=lib \
    --openssldir='C:/Program Files/Common Files/SSL' no-{shared,module,dso,engine,legacy,tests,autoload-config} \
    no-{aria,bf,camellia,cast,cmp,cms,comp,ct,dtls,ec2m,idea,md4,mdc2,rc2,rc4,seed,sm2,sm3,sm4,srp,ts,whirlpool}
  make -j "$jobs" build_libs
  make install_dev
}

build_curl() {
  # Windows itself does the TLS, and so fetches an authority that it trusts and has not yet met.
  # Wine's handshake checks no certificate, so libcurl is made to ask Windows for the chain, as it
  # does with a ca_file, and for one that is meant for a server.
  local usage=ChainPara.RequestedUsage.Usage
  sed -i 's/use_manual_cred_validation = false/use_manual_cred_validation = true/' lib/vtls/schannel.c
  sed -i "/ChainPara.cbSize = /a { static LPSTR use = szOID_PKIX_KP_SERVER_AUTH; \
    $usage.cUsageIdentifier = 1; $usage.rgpszUsageIdentifier = \&use; }" lib/vtls/schannel_verify.c
  (($(grep -c 'use_manual_cred_validation = true' lib/vtls/schannel.c) == 3))
  grep -q 'Identifier = &use' lib/vtls/schannel_verify.c
  with_cmake -DCURL_USE_SCHANNEL=ON -DENABLE_UNICODE=ON -DBUILD_CURL_EXE=OFF -DCURL_USE_{LIBPSL,LIBSSH2}=OFF \
    -DCURL_DISABLE_{ALTSVC,COOKIES,DICT,FILE,FTP,GOPHER,HSTS,LDAP,LDAPS,MQTT,NTLM,RTSP,SMB,TELNET,TFTP}=ON
}

build_sqlite3() {
  ./configure --disable-tcl && make sqlite3.c
  archive sqlite3 -DSQLITE_OMIT_LOAD_EXTENSION sqlite3.c
  cp sqlite3.h "$prefix/include"
}

build_pcre2() { with_cmake -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF; }

build_libffi() {
  with_configure --disable-docs --disable-multi-os-directory
  make -j "$jobs" install
}

build_glib2.0() {
  archive intl "$here/stand_ins/intl.c"
  cp "$here"/stand_ins/{libintl,iconv}.h "$prefix/include"
  # GMime needs the largest part, GIO, only for one kind of stream, which is left out too.
  sed -Ei "/^subdir\('(gmodule|gio|fuzzing|tools|docs.reference)'\)/d" meson.build
  cat >cross.ini <<END
[binaries]
c = '$host-gcc-posix'
cpp = '$host-g++-posix'
ar = '$host-ar'
windres = '$host-windres'
pkgconfig = 'pkg-config'
[built-in options]
c_args = ['-I$prefix/include', '-DPCRE2_STATIC']
c_link_args = ['-L$prefix/lib', '-fstack-protector-strong']
cpp_args = ['-I$prefix/include']
cpp_link_args = ['-L$prefix/lib', '-fstack-protector-strong']
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END
  meson setup cross --cross-file cross.ini --prefix "$prefix" --libdir lib --buildtype minsize -Ddebug=false \
    --default-library static --wrap-mode nodownload -Dtests=false -Dnls=disabled -Dglib_debug=disabled
  meson install -C cross
}

# Its own build needs much that is only for its manual and its bindings.
build_gmime() {
  local part edits=()
  for part in MAJOR MINOR MICRO; do
    edits+=(-e "s/@GMIME_${part}_VERSION@/$(sed -n "s/^m4_define(\[gmime_${part,,}_version\], *\[*\([0-9]*\).*/\1/p" configure.ac)/")
  done
  sed "${edits[@]}" -e 's/@GMIME_[A-Z]*_AGE@/0/' gmime/gmime-version.h.in >gmime/gmime-version.h
  cp "$here/stand_ins/config.h" .
  rm gmime/{charset-map,gen-table,gmime-stream-gio}.c
  sed -i /stream.gio/d gmime/gmime.[ch]
  # shellcheck disable=SC2046
  archive gmime-3.0 -DHAVE_CONFIG_H -DG_DISABLE_CAST_CHECKS -I. -Igmime -Iutil $(pkg-config --cflags gobject-2.0) gmime/*.c util/*.c
  install -D -t "$prefix/include/gmime" gmime/*.h
  describe gmime-3.0 3.2 -lgmime-3.0 "gobject-2.0 zlib"
}

# Only its parser of HTML is used, which needs neither files nor the network.
build_libxml2() {
  with_cmake -DLIBXML2_WITH_{C14N,CATALOG,DEBUG,DOCB,FTP,HTTP,ICONV,LEGACY,LZMA,MODULES,PROGRAMS,PYTHON,READER}=OFF \
    -DLIBXML2_WITH_{SCHEMAS,SCHEMATRON,TESTS,WRITER,XINCLUDE,XPATH,XPTR,ZLIB}=OFF
  describe libxml-2.0 2.9 -lxml2 "" "-I$prefix/include/libxml2 -DLIBXML_STATIC"
}

build_fmtlib() { with_cmake -DFMT_{DOC,TEST}=OFF; }

build_yaml-cpp() { with_cmake -DYAML_CPP_BUILD_{TESTS,TOOLS}=OFF; }

build_poco() {
  local off=(ACTIVERECORD ACTIVERECORD_COMPILER APACHECONNECTOR DATA DATA_{MYSQL,ODBC,POSTGRESQL,SQLITE} ENCODINGS
    JSON JWT MONGODB PAGECOMPILER PAGECOMPILER_FILE2PAGE REDIS XML ZIP)
  off=("${off[@]/#/-DENABLE_}")
  # MinGW's headers have their names in small letters.
  find Foundation Net NetSSL_OpenSSL Crypto Util \( -name '*.h' -o -name '*.cpp' \) -print0 |
    xargs -0 sed -Ei 's/<(Win[A-Za-z0-9]*|Ws2tcpip|Iphlpapi|Ipexport)\.h>/\L&/'
  rm Net/src/ICMP*.cpp # Unused, and at odds with a macro of MinGW's.
  with_cmake "${off[@]/%/=OFF}" -DENABLE_{CRYPTO,NET,NETSSL,UTIL}=ON -DCMAKE_MC_COMPILER=/usr/bin/$host-windmc
  sed -Ei '/Poco(XML|JSON)/d' "$prefix/cmake/PocoUtilConfig.cmake"
  # Its own old zlib must not take the place of Debian's.
  $host-ar d "$prefix"/lib/libPocoFoundation*.a {adler32,compress,crc32,deflate,infback,inffast,inflate,inftrees,trees,zutil}.c.obj
}

build() {
  local name=$1 recipe work=$cache/work
  recipe=$({ declare -f "build_$name" && cat "$here"/stand_ins/*; } | sha256sum)
  [[ $name == glib2.0 || $name == gmime ]] || recipe=$(declare -f "build_$name" | sha256sum)
  [[ $(cat "$cache/built/$name" 2>/dev/null) != "$recipe" ]] || return 0
  echo "Building $name for Windows" >&2
  rm -rf "$work"
  set +e
  (
    set -e
    compgen -G "$cache/sources/$name/*.dsc" || fetch "$name"
    dpkg-source -x "$cache/sources/$name"/*.dsc "$work"
    cp "$work/debian/copyright" "$cache/licences/$name.txt"
    cd "$work" && "build_$name"
  ) 3>&2 >"$cache/$name.log" 2>&1
  local failed=$?
  set -e
  if ((failed)); then
    tail -n 40 "$cache/$name.log" >&2
    exit 1
  fi
  rm -rf "$work" "$cache/$name.log"
  echo "$recipe" >"$cache/built/$name"
}

# These are headers alone, and the same on every system.
cp -rp /usr/include/{CLI,doctest,nlohmann} "$prefix/include"
mkdir -p "$prefix"/{share,lib}/cmake
cp -rp /usr/share/cmake/{CLI11,nlohmann_json} "$prefix/share/cmake"
cp -rp /usr/lib/cmake/doctest "$prefix/lib/cmake"
sed -i "s|\"/usr\"|\"$prefix\"|" "$prefix/lib/cmake/doctest/doctestTargets.cmake"
# Debian builds this one for Windows itself.
cp -p /usr/$host/lib/libz.a "$prefix/lib"
cp -p /usr/$host/include/{zlib,zconf}.h "$prefix/include"
describe zlib 1.2 -lz

(($# > 0)) || set -- minizip xz-utils libzstd openssl curl sqlite3 pcre2 libffi glib2.0 gmime libxml2 fmtlib yaml-cpp poco
for name; do
  build "$name"
done
