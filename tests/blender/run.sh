#!/usr/bin/env bash
# Runs a script in a Blender of its own, which has the add-on installed and a display:
# run.sh PROGRAM SCRIPT.py [ARGUMENT...]
# $BPY_PYTHON may name a Python that has the bpy module, to be used in place of Blender.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
program=$(realpath "$1")
script=$(realpath "$2")
shift 2

HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME WAYLAND_DISPLAY
mkdir "$HOME/bin"
ln -s "$program" "$HOME/bin/treewright"
if [[ -n ${BPY_PYTHON:-} ]]; then
  printf '#!/bin/bash\nexec %q %q "$@"\n' "$BPY_PYTHON" "$here/as_blender.py" >"$HOME/bin/blender"
  chmod +x "$HOME/bin/blender"
fi
# Debian's Blender takes its Python library from the first python3 on the path.
export PATH=$HOME/bin:/usr/bin:/bin PYTHONDONTWRITEBYTECODE=1

treewright blender-addon -o "$HOME/treewright.zip" >/dev/null
blender --background --python-exit-code 1 --python "$here/../../data/blender/install.py" \
  -- "$HOME/treewright.zip" "" >/dev/null
# The server would reset whenever xdotool left it, and could drop an editor that was connecting.
xvfb-run -a -s '-noreset -screen 0 1440x880x24' blender --background --python-exit-code 1 \
  --python-expr "import sys; sys.path.append('''$here''')" --python "$script" -- "$@"
