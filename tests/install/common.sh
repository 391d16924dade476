# shellcheck shell=bash
# Each test starts in an empty folder, $work, which is removed at its end.
set -euo pipefail
shopt -s inherit_errexit

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
work=$(mktemp -d)
server=
clean_up() {
  [[ -z $server ]] || kill "$server" 2>/dev/null || true
  rm -rf "$work"
}
trap clean_up EXIT
cd "$work"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# same WHAT FOUND WANTED
same() { [[ $2 == "$3" ]] || fail "$1 is \"$2\", and not \"$3\""; }

# holds WHAT TEXT PART
holds() { [[ $2 == *"$3"* ]] || fail "$1 lacks \"$3\":"$'\n'"$2"; }

# Debug information names the sources, as it should, so a Debug build is searched without it.
check_names_no_checkout() {
  local file
  cp -a "$1" searched
  find searched -type f \( -name '*.a' -o -path '*/bin/*' \) -exec strip --strip-debug {} +
  find searched -name '*.gz' -exec gunzip {} +
  file=$(grep -rlF -e "$MWIF_SOURCE/" -e "$MWIF_BUILD/" -e "$MWIF_SOURCE\"" -e "$MWIF_BUILD\"" \
    searched || true)
  same "the list of files that name the checkout" "$file" ""
  same "the list of links that leave the package" "$(find searched -lname '/*')" ""
  rm -r searched
}

# Runs use.sh on a prefix. Where namespaces are allowed, empty folders cover the checkout meanwhile.
use_without_checkout() {
  cp -R "$here" scripts
  if [[ $work/ != "$MWIF_SOURCE"/* && $work/ != "$MWIF_BUILD"/* ]] &&
    unshare --map-root-user --mount mount -t tmpfs none "$MWIF_SOURCE" 2>/dev/null; then
    # shellcheck disable=SC2016
    unshare --map-root-user --mount sh -ec '
      mount -t tmpfs none "$MWIF_BUILD"
      mount -t tmpfs none "$MWIF_SOURCE"
      echo "The checkout is hidden."
      exec scripts/use.sh "$1"' sh "$1"
  else
    echo "The checkout cannot be hidden here."
    scripts/use.sh "$1"
  fi
}
