#!/usr/bin/env bash
# Proves the last commit on a fresh Debian, as root: prove.sh bookworm|trixie [MIRROR]
# One new system clones it and runs the README's two commands. A second gets only the package.
# With "-portable" after the release, one new system gets only a display, OpenGL and the archive.
# It then gets that release's Blender, and runs the add-on's tests.
set -euo pipefail
root=$(dirname "$(dirname "$(realpath "$0")")")
suite=${1:?name a Debian release: bookworm is 12, and trixie 13}
mirror=${2:-}

"$root/packaging/install.sh" prove
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT

# The mounts are made in a namespace of their own, so they end with the command. The shell stays
# as its first process, in whose place xvfb-run would never hear from its server.
# shellcheck disable=SC2016 # The inner shell expands them.
inside() {
  unshare --mount --pid --fork sh -ec '
    mount -t proc proc "$1/proc"
    mount --rbind /dev "$1/dev"
    chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
      bash -euo pipefail -c "$2"
    exit' sh "$work/$1" "$2"
}

main_job() {
  cp "$root/packaging/main_job.sh" "$work/$1/root"
  inside "$1" "apt-get install -y -qq --no-install-recommends xvfb xauth xdotool >/dev/null
    xvfb-run -a -s '-screen 0 1280x720x24' /root/main_job.sh $2"
}

debootstrap --variant=minbase "${suite%-portable}" "$work/source" ${mirror:+"$mirror"} >/dev/null
# Downloads are to take the same way, and be trusted as far, as on this machine.
cp /etc/hosts "$work/source/etc"
cp /etc/ssl/certs/ca-certificates.crt "$work/source/root"
echo cafile=/root/ca-certificates.crt >"$work/source/root/.npmrc"
if [[ $suite == *-portable ]]; then
  tar --extract --file "$("$root/packaging/portable.sh")" --directory "$work/source/opt" --strip-components 1
  inside source '/opt/treewright export apple -o /tmp/apple.glb
    apt-get install -y -qq --no-install-recommends libgl1 libegl1 libgl1-mesa-dri >/dev/null
    /opt/treewright render black_oak --lod all -o /tmp/lods.png'
  main_job source /opt/treewright
  git -C "$root" archive HEAD tests data/blender | tar --extract --directory "$work/source/root"
  # shellcheck disable=SC2016 # The inner shell expands it.
  inside source 'apt-get install -y -qq --no-install-recommends blender python3-numpy >/dev/null
    blender --version
    for script in /root/tests/blender/*_test.py; do /root/tests/blender/run.sh /opt/treewright "$script"; done'
  echo "Proved on $suite."
  exit
fi
cp -a "$work/source" "$work/package"

git clone --quiet "file://$root" "$work/source/root/treewright"
inside source 'cd /tmp && /root/treewright/packaging/run.sh render black_oak -o oak.png'
main_job source /root/treewright/packaging/run.sh
inside source '/root/treewright/tests/run.sh'
inside source '/root/treewright/packaging/package.sh'

cp "$work"/source/root/treewright/build/package/*.deb "$work/package/tmp"
inside package 'apt-get update -qq
  apt-get install -y -qq --no-install-recommends /tmp/*.deb >/dev/null
  cd /tmp && treewright render black_oak --lod all -o lods.png'
main_job package treewright
inside package 'apt-get purge -y -qq treewright >/dev/null && ! test -e /usr/share/doc/treewright'
echo "Proved on $suite."
