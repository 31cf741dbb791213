#!/usr/bin/env bash
# Tries the Windows build under Wine: the tests, every preset against Linux's, the installer, and the
# main job in the real window. Name any of "tests", "trees" and "window" to do only those.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/../.."
[[ -n ${IN_XVFB:-} ]] || {
  tests/install.sh
  packaging/install.sh wine
  IN_XVFB=1 exec xvfb-run -a -s '-noreset -screen 0 1440x900x24' tests/windows/run.sh "$@"
}

zip=$(packaging/windows.sh)
export WINEPREFIX=$PWD/build/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8
wineboot --init 2>/dev/null
wine winecfg -v win10
trap 'wineserver -k || true' EXIT

# Each suite has a process to itself, two at a time.
tests() {
  packaging/static/fetch.sh tests
  cmake --preset windows -DTREEWRIGHT_TESTS=ON >/dev/null
  cmake --build --preset windows --target treewright_tests
  # Linux's programs must be able to read what the tests write.
  wine reg add 'HKCU\Environment' /f /v TMP /d 'Z:\tmp' >/dev/null
  wineserver -w
  wine build/windows/treewright_tests.exe --gtest_list_tests | sed -n 's/^\([^ ]*\.\)\r\?$/--gtest_filter=\1*/p' |
    RC_PARAMS=seed=1 xargs -P "$(nproc)" -n 1 wine build/windows/treewright_tests.exe --gtest_brief=1 | cat
}

trees() { tests/same_trees.sh wine "$PWD/build/windows/treewright.com"; }

window() {
  local user
  user=$WINEPREFIX/drive_c/users/$(id -un)
  local folder=$user/AppData/Local/Programs/Treewright
  local shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Treewright.lnk"
  wine "${zip%.zip}-setup.exe" /S
  [[ -f $shortcut && -f $folder/treewright.dll ]]
  wine reg query 'HKCU\Software\Classes\.lsys' | grep Treewright.Tree >/dev/null
  packaging/main_job.sh --windows wine "$folder/treewright.exe"
  echo mine >"$folder/mine.txt"
  wine "$folder/uninstall.exe" /S
  wineserver -w
  [[ $(ls "$folder") == mine.txt && ! -e $shortcut ]]
  if wine reg query 'HKCU\Software\Classes\Treewright.Tree' &>/dev/null; then return 1; fi
  rm -r "$folder"
  echo "The installer and its uninstaller work."
}

(($# > 0)) || set -- tests trees window
for part in "$@"; do
  case $part in
  tests) tests ;;
  trees) trees ;;
  window) window ;;
  *) echo "There is no part named $part." >&2 && exit 2 ;;
  esac
done
