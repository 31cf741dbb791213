#!/usr/bin/env bash
# Follows the tutorial in the real window, and photographs each step. The places are those of a
# 1280x720 screen. make_images.sh runs it under Xvfb.
set -euo pipefail
program=$1
images=$2

click() { xdotool mousemove "$1" "$2" sleep 0.5 click 1 sleep 1; }
press() { xdotool key "$1" sleep 1; }
enter() {
  click "$1" "$2"
  xdotool type "$3"
  press Return
}
# The picture is refined once the pointer rests.
photograph() {
  xdotool mousemove 30 710 sleep "${2:-8}"
  import -window root -quality 88 -strip "$images/$1.jpg"
}

"$program" &
trap 'kill $(jobs -p); xdotool search --name Blender windowkill' EXIT
xdotool search --sync --name Treewright >/dev/null
photograph editor 12
press ctrl+g
photograph tutorial/gallery 20
press Escape
press ctrl+d
photograph tutorial/variations 15
press Escape

press l
click 885 512
photograph tutorial/branch
press Delete
press l

press ctrl+e
click 996 265
click 996 319
enter 996 281 15000
sleep 6 # The dialog moves when it has found the size.
enter 996 530 3
sleep 4
click 922 561
photograph tutorial/export
click 1045 644
xdotool search --sync --name '^Blender' >/dev/null
photograph tutorial/blender 60
