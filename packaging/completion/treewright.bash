# shellcheck shell=bash
# Completion for Bash. The program itself says what may follow.
_treewright() {
  # shellcheck disable=SC2034 # _init_completion sets them all.
  local cur prev words cword found
  _init_completion -n = || return
  while read -r found; do
    if [[ $found == :files ]]; then
      _filedir
    elif [[ $cur == *=* ]]; then
      COMPREPLY+=("${found#*=}") # Bash starts a new word at an equals sign.
    else
      COMPREPLY+=("$found")
    fi
  done < <(treewright --complete "${words[@]:1:cword}")
  [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}
complete -F _treewright treewright
