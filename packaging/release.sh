#!/usr/bin/env bash
# Makes every file of a release, with their checksums, and prints the folder that holds them.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."

zip=$(packaging/windows.sh)
archive=$(packaging/portable.sh)
package=$(packaging/package.sh)
rm -rf build/downloads
mkdir build/downloads
cp "$zip" "${zip%.zip}-setup.exe" "$archive" "$package" build/downloads
cd build/downloads
sha256sum treewright* >SHA256SUMS
pwd
