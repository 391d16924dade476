# Types each line of the standard input, and a tab, into an interactive zsh. Prints "LINE: WORD...".
# Usage: zsh -f complete.zsh FOLDER-OF-COMPLETIONS
zmodload zsh/zpty
export COMPLETIONS=$1 OFFERED=$HOME/offered-by-zsh TERM=dumb

cat >$HOME/zsh-set-up <<'END'
fpath=($COMPLETIONS $fpath)
autoload compinit && compinit -u -D
# Notes what a completion offers, unless it is only asking what would match.
compadd() {
  local -a matches
  if [[ " ${@[1,(i)(-|--)]} " != *' -'[OAD]' '* ]]; then
    builtin compadd -O matches "$@"
    print -rn -- " $matches" >>$OFFERED
  fi
  builtin compadd "$@"
}
unsetopt auto_list
# Not Ctrl-U, which the terminal itself would obey if it came before the prompt.
bindkey -e && bindkey % kill-whole-line
END

zpty shell zsh -f -i
zpty -w shell 'source $HOME/zsh-set-up; echo ready$?'
zpty -r shell reply '*ready0*'
while IFS= read -r line; do
  : >$OFFERED
  zpty -w shell "$line"$'\t''%echo ready$((0))'
  zpty -r shell reply '*ready0*'
  print -r -- "$line:$(<$OFFERED) "
done
zpty -d shell
