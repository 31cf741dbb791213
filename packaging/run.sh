#!/usr/bin/env bash
# Installs what is missing, builds, and starts treewright with the given arguments.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")

"$root/packaging/install.sh" run
# Standard output belongs to the program, and relative paths to the caller's folder.
(
  cd "$root"
  [[ -f build/release/build.ninja ]] || cmake --preset release
  cmake --build --preset release --target treewright
) >&2
exec "$root/build/release/treewright" "$@"
