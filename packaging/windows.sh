#!/usr/bin/env bash
# Cross-builds for Windows, and makes a zip with an installer beside it. Prints the zip's path.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

version=$(sed -n 's/^project(Treewright VERSION \([^ ]*\).*/\1/p' CMakeLists.txt)
name=treewright-$version-windows-x86_64
work=$PWD/build/windows/package
{
  packaging/install.sh run static windows
  packaging/static/fetch.sh
  cmake --preset windows
  cmake --build --preset windows --target treewright treewright_console treewright_library
  rm -rf "$work"
  cmake --install build/windows --prefix "$work/$name" --strip >/dev/null
  cmake -E chdir "$work" cmake -E tar cf "$name.zip" --format=zip "$name"

  # shellcheck disable=SC2016 # The installer expands it.
  find "$work/$name" -depth \( -type d -printf 'RMDir' -o -printf 'Delete' \) -printf ' "$INSTDIR/%P"\n' |
    tr / "\\\\" >"$work/removals.nsh"
  makensis -V2 -WX -DVERSION="$version" -DFILES="$work/$name" -DREMOVALS="$work/removals.nsh" \
    -DICON="$PWD/build/windows/app/treewright.ico" -DOUTPUT="$work/$name-setup.exe" \
    packaging/windows/installer.nsi
} >&2
echo "$work/$name.zip"
