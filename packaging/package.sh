#!/usr/bin/env bash
# Installs what is missing, builds, and makes a Debian package. Prints the package's path.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

packaging/install.sh run deb
{
  [[ -f build/release/build.ninja ]] || cmake --preset release
  cmake --build --preset release --target manual_page treewright_library
  rm -rf build/package
  umask 022
  cpack --config build/release/CPackConfig.cmake -B build/package
} >&2
realpath build/package/*.deb
