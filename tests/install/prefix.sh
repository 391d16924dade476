#!/usr/bin/env bash
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

# As a component, it leaves alone the manifest of a real install from this build folder.
cmake --install "$MWIF_BUILD" --prefix "$work/first place" --component Unspecified >/dev/null

unit="first place/lib/systemd/system/emwif.service"
holds "the unit" "$(<"$unit")" "ExecStart=\"$work/first place/bin/emwif\" serve"
same "what systemd says of the unit" "$(systemd-analyze verify --man=no "$unit" 2>&1)" ""
systemd-analyze security --offline=true --threshold=20 "$unit" >security.txt ||
  fail "the unit's exposure is above 2.0: $(<security.txt)"

mv "first place" moved
for program in mwif-pbem emwif; do
  for file in "man/man1/$program.1" "bash-completion/completions/$program" \
    "zsh/site-functions/_$program" "fish/vendor_completions.d/$program.fish"; do
    [[ -s moved/share/$file ]] || fail "share/$file is not installed"
  done
done
check_names_no_checkout moved
use_without_checkout "$work/moved"
