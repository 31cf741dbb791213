#!/usr/bin/env bash
# Checks that another build gives every preset exactly the wood that this system's own does:
# same_trees.sh COMMAND...
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

own=$root/build/release/treewright
"$root/packaging/run.sh" presets >presets.txt
status=0
while read -r preset _ <&3; do
  options=(export "$preset" --seed 7 --set bark.resolution=64 --set leaf.resolution=64 --skeleton)
  "$own" "${options[@]}" -o ours.obj >/dev/null
  "$@" "${options[@]}" -o theirs.obj >/dev/null
  if ! cmp -s <(grep '^[vl] ' ours.obj) <(grep '^[vl] ' theirs.obj) ||
    [[ $("$own" info "$preset" --json) != "$("$@" info "$preset" --json)" ]]; then
    echo "$preset differs." >&2
    status=1
  fi
done 3<presets.txt
((status == 0)) && echo "Every preset is the same with: $*"
