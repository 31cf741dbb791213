#!/usr/bin/env bash
# Runs the add-on's tests in Blender 4.5 and in the newest Blender 5, as their bpy modules:
# bpy.sh [PROGRAM]
# It needs micromamba, and installs about 2 GB under build/bpy from conda-forge and PyPI.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
build=$(realpath -m "$here/../../build")
program=${1:-$build/release/treewright}

# Each Blender is built for one version of Python.
for pair in 4.5:3.11 5:3.13; do
  blender=${pair%:*}
  export BPY_PYTHON=$build/bpy/$blender/bin/python
  [[ -x $BPY_PYTHON ]] || micromamba create --quiet --yes --prefix "$build/bpy/$blender" \
    --override-channels --channel conda-forge "python=${pair#*:}" pip
  "$BPY_PYTHON" -m pip install --quiet --root-user-action=ignore --upgrade "bpy==$blender.*"
  "$BPY_PYTHON" -c 'import bpy; print("Blender", bpy.app.version_string)'
  for script in "$here"/*_test.py; do "$here/run.sh" "$program" "$script"; done
done
echo "The add-on passed in both."
