#!/usr/bin/env bash
# Opens the editor by the given command, changes the tree, and saves and exports it through the
# window. prove.sh runs it under Xvfb. With --windows first, it expects that system's file dialogs.
set -euo pipefail
cd "$(mktemp -d)"

wait_for() {
  for _ in {1..120}; do
    if "$@" >/dev/null; then return; fi
    sleep 1
  done
  echo "Gave up waiting for: $*" >&2
  return 1
}
answer() { xdotool key "$1" sleep 2 key ctrl+a type "$PWD/$2" && xdotool sleep 1 key Return; }
if [[ $1 == --windows ]]; then
  shift
  answer() {
    xdotool key "$1"
    # An export's options come before its dialog.
    [[ $1 != ctrl+e ]] || xdotool sleep 2 key Return
    xdotool sleep 4 type "Z:${PWD//\//\\}\\$2" && xdotool sleep 1 key Return sleep 2
  }
fi

"$@" &
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
wait_for xdotool search --name 'Oak.*Treewright'
xdotool sleep 5 mousemove 400 300 key ctrl+r sleep 2
answer ctrl+s oak.json
wait_for test -s oak.json
answer ctrl+e oak.glb
wait_for test -s oak.glb
xdotool sleep 2 key ctrl+q
wait $!

# The mesh carries the changed tree.
[[ $("$@" info oak.glb --json) == "$("$@" info oak.json --json)" ]]
[[ $("$@" info oak.glb --json) != "$("$@" info black_oak --json)" ]]
echo "The main job works with: $*"
