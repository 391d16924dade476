#!/usr/bin/env bash
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

# The strictest umask, which must not show in the package.
(umask 077 && cpack --config "$MWIF_BUILD/CPackConfig.cmake" -B "$work/packed")
deb=$(echo packed/*.deb)
dpkg-deb --raw-extract "$deb" root
listing=$(dpkg-deb --contents "$deb")

depends=$(dpkg-deb --field "$deb" Depends)
for package in adduser libc6 libcurl4 libgmime libpoco libsqlite3 libssl libxml2; do
  holds Depends "$depends" $package
done
same "the list of conffiles" "$(<root/DEBIAN/conffiles)" /etc/emwif/emwif.ini
same "the list of files with unusual modes or owners" \
  "$(grep -vE '^([-d]rwxr-xr-x|-rw-r--r--) root/root ' <<<"$listing" | awk '{print $1, $2, $6}')" \
  "-rw-r----- root/root ./etc/emwif/emwif.ini"
same "the list of paths that dpkg must not own" "$(grep -E ' \./var|\.wants' <<<"$listing" || true)" ""
same "the service's settings" "$(grep -E '^(data|listen) ' root/etc/emwif/emwif.ini | xargs)" \
  "data = /var/lib/emwif listen = 127.0.0.1:8750"
holds "the unit" "$(<root/usr/lib/systemd/system/emwif.service)" \
  'ExecStart="/usr/bin/emwif" serve --config /etc/emwif/emwif.ini'
holds copyright "$(<root/usr/share/doc/mwif-pbem/copyright)" "MIT License"
for script in postinst prerm postrm; do
  [[ -x root/DEBIAN/$script ]] || fail "$script is missing"
done
for program in mwif-pbem emwif; do
  holds $program "$(file "root/usr/bin/$program")" ", stripped"
  gzip --test "root/usr/share/man/man1/$program.1.gz"
  [[ -s root/usr/share/zsh/vendor-completions/_$program ]] || fail "zsh cannot complete $program"
done
menu=root/usr/share/applications/mwif-pbem.desktop
desktop-file-validate $menu
holds "the menu entry" "$(<$menu)" "Exec=mwif-pbem app %f"
opened=$(sed -n 's/^MimeType=\(.*\);$/\1/p' $menu)
holds "the file type" "$(tr -d ' \n' <root/usr/share/mime/packages/mwif-pbem.xml)" "type=\"$opened\">"
[[ -s root/usr/share/icons/hicolor/scalable/apps/mwif-pbem.svg ]] || fail "the icon is missing"
(cd root && md5sum --check --quiet DEBIAN/md5sums)

check_names_no_checkout root
use_without_checkout "$work/root/usr"
