#!/usr/bin/env bash
# Makes the installer, the portable zip and the archive of sources from a finished build.
# Usage: packaging/windows/package.sh CACHE BUILD
set -euo pipefail
cd "$(dirname "$0")/../.."
cache=$1
out=$2
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:.*=//p' "$out/CMakeCache.txt")
name=mwif-pbem-$version
files=$out/files/$name

rm -rf "$out/files" "$out/$name"-*
mkdir -p "$files/licences"
for program in mwif-pbem mwif-pbem-app emwif; do
  x86_64-w64-mingw32-strip -o "$files/$program.exe" "$out/bin/$program.exe"
done
cp -r README.md docs ini_examples "$files"
cp LICENSE "$files/LICENSE.txt"

cp "$cache"/licences/* "$files/licences"
for package in libcli11-dev nlohmann-json3-dev libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base; do
  cp "/usr/share/doc/$package/copyright" "$files/licences/${package%-dev}.txt"
done
cp node_modules/preact/LICENSE "$files/licences/preact.txt"
# Debian's notices refer to these, and do not repeat them.
for text in Apache-2.0 GPL-2 GPL-3 LGPL-2 LGPL-2.1; do
  cp "/usr/share/common-licenses/$text" "$files/licences/$text.txt"
done
{
  sed "s/@name@/$name/" packaging/windows/licences.txt
  for library in "$cache"/sources/*/*.dsc; do
    basename "${library%.dsc}" | sed 's/^/  /; s/_/ /'
  done
} >"$files/licences/README.txt"

# The installer removes these and nothing else, since a player may keep files of their own there.
# shellcheck disable=SC2016  # $INSTDIR is NSIS's.
(cd "$files" && find . -mindepth 1 -depth \( -type d -printf 'RMDir' -o -printf 'Delete' \) -printf ' "$INSTDIR/%P"\n') |
  tr / "\\\\" >"$out/removals.nsh"
makensis -V2 -WX "-DVERSION=$version" "-DFILES=$files" "-DBUILD=$out" packaging/windows/installer.nsi
(cd "$out/files" && zip -qr "$out/$name-portable.zip" "$name")

# With these, anyone can change GLib or GMime and link the programs again, as the LGPL asks.
git ls-files -z | tar --create --file "$out/$name-sources.tar" --transform "s|^sources/|libraries/|;s|^|$name/|" \
  --null --files-from - --directory "$cache" sources
ls -1 "$out/$name"-*
