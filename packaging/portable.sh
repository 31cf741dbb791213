#!/usr/bin/env bash
# Makes an archive for any Linux, with every library built in but glibc, the display's and OpenGL.
# Prints its path.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

version=$(sed -n 's/^project(Treewright VERSION \([^ ]*\).*/\1/p' CMakeLists.txt)
name=treewright-$version-linux-$(uname -m)
work=$PWD/build/portable/package
{
  packaging/install.sh run static portable
  packaging/static/fetch.sh
  cmake --preset portable
  cmake --build --preset portable --target manual_page treewright_library
  rm -rf "$work"
  umask 022
  cmake --install build/portable --prefix "$work/$name" --strip >/dev/null
  ln -s bin/treewright "$work/$name/treewright"
  tar --create --gzip --owner=0 --group=0 --file "$work/$name.tar.gz" --directory "$work" "$name"
} >&2
echo "$work/$name.tar.gz"
