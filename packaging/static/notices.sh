#!/usr/bin/env bash
# Puts the notices of all that a static build holds into a folder: notices.sh FOLDER [PACKAGE...]
# The packages are those of its compiler's own libraries.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
folder=$1
shift

mkdir -p "$folder/licences"
# docs/third-party.md names each library's package, which is a source package if it is built here.
# shellcheck disable=SC2016 # The backticks are Markdown's.
for package in $(sed -n 's/^|[^|]*| `\([^`]*\)`.*/\1/p' "$root/docs/third-party.md") "$@"; do
  notice=$root/build/sources/$package/debian/copyright
  [[ -f $notice ]] || notice=/usr/share/doc/$package/copyright
  cp "$notice" "$folder/$package.txt"
done
# Debian's notices refer to these instead of repeating them.
for licence in Apache-2.0 CC0-1.0 GPL-2 GPL-3 LGPL-2 LGPL-2.1; do
  cp "/usr/share/common-licenses/$licence" "$folder/licences/$licence.txt"
done
# Its licence asks that its source goes with it.
mkdir -p "$folder/libexif-source"
cp "$root"/build/sources/archives/libexif_* "$folder/libexif-source"
