#!/usr/bin/env bash
# Installs the missing Debian packages of the named groups in packages.txt: install.sh run test
set -euo pipefail

# A package also counts if another one provides it, as some builds of Node.js provide npm.
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides} \n' | grep '^installed ' | tr ',\n' '  ')
missing=()
while read -r group packages; do
  [[ " $* " == *" $group "* ]] || continue
  for package in $packages; do
    [[ $installed == *" $package "* ]] || missing+=("$package")
  done
done <"$(dirname "$0")/packages.txt"
((${#missing[@]} > 0)) || exit 0

echo "Installing: ${missing[*]}" >&2
as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
