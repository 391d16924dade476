#!/usr/bin/env bash
# Plays the start of a game with what is under a prefix, then plays on from programs built
# against its CMake package. Usage: use.sh PREFIX
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

prefix=$1
examples=$prefix/share/doc/mwif-pbem/ini_examples

# The service's own settings, but for the two that name this machine's folders and ports.
: >server.log
"$prefix/bin/emwif" serve --config "$prefix/share/mwif-pbem/emwif.ini" --data server \
  --listen 127.0.0.1:0 >server.log &
server=$!
until url=$(sed -n 's/^listening on //p' server.log) && [[ -n $url ]]; do
  kill -0 "$server" || fail "the server did not start"
  sleep 0.05
done

# With no display the app prints its link, and serves its page from itself.
: >app.log
DISPLAY='' WAYLAND_DISPLAY='' "$prefix/bin/mwif-pbem" --home newcomer app >app.log &
app=$!
until link=$(sed -n 's/^The app is at \(.*\)#.*/\1/p' app.log) && [[ -n $link ]]; do
  kill -0 "$app" || fail "the app did not start"
  sleep 0.05
done
page=$(curl --silent --noproxy '*' "${link}main.js" || true)
kill "$app"
[[ $page == *"My games"* ]] || fail "the app does not serve its page"

player() { "$prefix/bin/mwif-pbem" --home "$1" "${@:2}"; }
anna() { player anna -C anna/war "$@"; }
boris() { player boris -C boris/war "$@"; }

# Release 0.1.0's client gets its emails as files.
sed "s|^url = .*|url = $url|; /^delivery/d" "$examples/game.ini" >game.ini
player anna init --name Anna --email anna@example.org
player boris init --name Boris --email boris@example.org
player anna new game.ini anna/war
player boris join anna/war/outbox/invitation-P2-boris.eml boris/war
anna fetch
anna orders set "$examples/orders-axis.yaml"
anna add "Note, Italy is set up"
total=$(anna --json roll free --for luck --dice 1d100 | grep -o '"total":[0-9]*')
anna "done"

cmake -S "$here/outside" -B outside -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
holds "the package's folder" "$(grep '^mwif-pbem_DIR' outside/CMakeCache.txt)" "=$prefix/"
cmake --build outside
same "the player who is due" "$(outside/whose-move anna anna/war)" Boris

seen=$(outside/old-client boris boris/war anna/war/outbox/*.eml)
for part in "mwif-pbem resend --to P2" "received: applied" "next: done" "doubt: You have added nothing" \
  "hint: Add --for TEXT." "combat: no-combat" "notice: " "finished: done" "saved: outside" \
  "note: Italy is set up" "note: by 0.1.0" "faults: 0"; do
  holds "what release 0.1.0's client sees" "$seen" "$part"
done
holds "Boris's log" "$(boris log --code Roll)" "gave ${total#*:}"

# Whatever an installed header includes of this project must be installed too.
headers=$prefix/include/mwif-pbem
while read -r header; do
  [[ -f $headers/$header ]] || fail "$header is not installed"
done < <(grep -rhoP '^#include "\K[^"]*' "$headers" | sort -u)
[[ ! -e $headers/mwif_pbem/cli && ! -e $headers/mwif_pbem/api/calls && ! -e $headers/emwif_daemon ]] ||
  fail "the programs' own headers are installed"

kill -TERM "$server"
wait "$server" || fail "SIGTERM gave exit code $?, which systemd takes for a failure"
server=
