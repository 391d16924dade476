#!/usr/bin/env bash
# Runs the .deb's scripts as dpkg would. Their paths are moved into $work, and all that they find on
# their PATH, but for rm, only notes how it was called.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

mkdir -p tools run/systemd/system etc/systemd/system/multi-user.target.wants
ln -s "$(command -v rm)" tools/rm
for tool in adduser deb-systemd-invoke dpkg-statoverride getent install systemctl; do
  cat >tools/$tool <<'END'
#!/bin/sh
case "${0##*/} $1" in
  "getent passwd" | "dpkg-statoverride --list") [ -e installed ] ;;
  *) echo "${0##*/} $*" >>calls ;;
esac
END
  chmod +x tools/$tool
done

# calls SCRIPT ARGUMENT...: prints what the script did.
calls() {
  sed -E 's# /(etc|run|var)/# ./\1/#g' "$MWIF_SOURCE/packaging/debian/$1" >script
  : >calls
  PATH=$work/tools /bin/sh script "${@:2}" || echo "exit code $?"
  cat calls
}

same "a first install" "$(calls postinst configure '')" \
  "adduser --quiet --system --group --no-create-home --home ./var/lib/emwif --gecos emwif dice server emwif
install -d -m 0700 -o emwif -g emwif ./var/lib/emwif
dpkg-statoverride --update --add root emwif 0640 ./etc/emwif/emwif.ini
systemctl daemon-reload"

enabled=etc/systemd/system/multi-user.target.wants/emwif.service
mkdir -p var/lib/emwif
touch installed var/lib/emwif/server.key $enabled

same "an upgrade" "$(calls prerm upgrade 2 && calls postrm upgrade 2 && calls postinst configure 1)" \
  "systemctl daemon-reload
deb-systemd-invoke try-restart emwif.service"
[[ -e $enabled ]] || fail "an upgrade disabled the server"

same "a removal" "$(calls prerm remove && calls postrm remove)" \
  "deb-systemd-invoke stop emwif.service
systemctl daemon-reload"

same "a purge" "$(calls postrm purge)" "dpkg-statoverride --quiet --remove ./etc/emwif/emwif.ini"
[[ ! -e $enabled ]] || fail "a purge left the server enabled"
[[ -e var/lib/emwif/server.key ]] || fail "the server's key is gone"

rm -r run
same "an upgrade without systemd" "$(calls postinst configure 1)" ""
