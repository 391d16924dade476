#!/usr/bin/env bash
# Compares the rendered man pages, and what each shell completes, with the programs' --help.
# shellcheck source=tests/install/common.sh
source "$(dirname "$0")/common.sh"

manuals=$MWIF_BUILD/manuals
export HOME=$work LC_ALL=C.UTF-8
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
mkdir -p files/war .local/share/fish/generated_completions
touch files/war.eml

# Each of these reads command lines, and prints for each "LINE: WORD WORD ".
in_bash() (
  # shellcheck source=/dev/null
  source "$manuals/mwif-pbem.bash" && source "$manuals/emwif.bash"
  # Only a terminal's bash has compopt, after which it lists files by itself.
  # shellcheck disable=SC2317
  compopt() { mapfile -t COMPREPLY < <(compgen -o "$2" -- "${COMP_WORDS[-1]}"); }
  while IFS= read -r line; do
    read -ra COMP_WORDS <<<"${line//=/ = }"
    [[ $line != *' ' ]] || COMP_WORDS+=('')
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    "$(complete -p "${COMP_WORDS[0]}" | cut -d ' ' -f 3)"
    echo "$line: ${COMPREPLY[*]} "
  done
)

in_fish() {
  # shellcheck disable=SC2016
  fish --no-config -c '
    source $argv[1]/mwif-pbem.fish; source $argv[1]/emwif.fish
    while read -l line
      echo "$line:" (complete -C "$line" | string replace -r "/?(\t.*)?\$" "" |
        string replace -r "^--.*=" "") ""
    end' "$manuals"
}

in_zsh() { zsh -f "$here/complete.zsh" "$manuals"; }

# expect LINE WORD...: each shell must offer just these words.
expect() { echo "$1: ${*:2} " >>expected; }

# Prints each line's words in order, and once.
sorted() {
  local line words
  while IFS= read -r line; do
    read -ra words <<<"${line#*:}"
    echo "${line%%:*}: $(printf '%s\n' "${words[@]}" | sort -u | paste -sd ' ')"
  done
}

# walk PROGRAM [COMMAND...]
walk() {
  local help flags commands word entry
  help=$("$MWIF_BUILD/bin/$1" "${@:2}" --help)
  flags=$(grep -oP '^  \K-[^ ]+' <<<"$help" | tr , '\n')
  commands=$(sed -n '/^Subcommands:/,/^$/s/^  \([a-z][a-z0-9-]*\).*/\1/p' <<<"$help")
  if (($# == 1)); then
    [[ -n $commands ]] || fail "$1 --help lists no commands"
    inherited=$(grep -v -e --version <<<"$flags")
    entry=$(sed -n '/^OPTIONS/,/^COMMANDS/p' "$1.txt")
  else
    entry=$(sed -n '/^COMMANDS/,/^EXIT/p' "$1.txt" |
      awk -v name="       ${*:2} " '/^ ? ? ? ? ? ? ?[^ ]/ { on = !seen && index($0 " ", name) == 1; seen += on } on')
    holds "the entry for \"$*\"" "$entry" "$(head -n 1 <<<"$help" | tr -d '`')"
  fi
  for word in $flags; do
    [[ $word == -h || $word == --help ]] || grep -qE -e "^ +(-[a-z-]+, )*$word( |,|$)" <<<"$entry" ||
      fail "the entry for \"$*\" lacks $word"
  done
  expect "$* -" "${flags//$'\n'/ }" "${inherited//$'\n'/ }"
  [[ -z $commands ]] || expect "$* " "${commands//$'\n'/ }"
  for word in $commands; do
    walk "$@" "$word"
  done
}

for program in mwif-pbem emwif; do
  groff -man -ww -Tascii -P-cbou -rLL=500n "$manuals/$program.1" >$program.txt 2>warnings
  same "what groff says of $program.1" "$(<warnings)" ""
  walk $program
done

expect "mwif-pbem --home plan -C log --json stat" status
expect "mwif-pbem plan -C war rev" review
expect "mwif-pbem roll --secret " me side
expect "mwif-pbem roll --secret=s" side
expect "mwif-pbem roll --secret=me --di" --dice
expect "mwif-pbem roll --for "
expect "mwif-pbem receive w" war war.eml
expect "mwif-pbem -C w" war
expect "emwif serve --config w" war war.eml

for shell in bash zsh fish; do
  cut -d : -f 1 expected | (cd files && in_$shell) | sorted >offered
  diff <(sorted <expected) offered || fail "$shell offers other words (>) than it should (<)"
done
