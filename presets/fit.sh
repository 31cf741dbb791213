#!/usr/bin/env bash
# Fits the broadleaves to the figures of real trees, in place: presets/fit.sh [ID...].
# With MEASURE=1 it changes nothing, and only prints their figures. docs/growth.md gives the method.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")"
program=${TREEWRIGHT:-../build/release/treewright}

grown="growth.branching growth.shade growth.shade_tolerance growth.sprouts growth.clearance growth.widest_at"
direct="weber_penn.levels.1.branches weber_penn.levels.2.branches weber_penn.levels.2.length wood.shedding wood.forking"
foliage="layers.0.density layers.0.least_light layers.0.blades"

# The most sky is that of photographs. The most leaf area is twice the 95th percentile of the genus,
# at that height, in the USDA Urban Tree Database. The limit on nodes keeps the sliders quick.
while read -r id sky leaf_area unknowns; do
  (($# == 0)) || [[ " $* " == *" $id "* ]] || continue
  options=(--as-scanned --figure "sky=0..$sky" --figure "leaf_area=1..$leaf_area" --figure nodes=1..32000)
  if [[ -z ${MEASURE:-} ]]; then
    options+=(-o "${OUT:-.}/$id.json")
    for key in $unknowns; do options+=(--vary "$key"); done
  fi
  echo "$id"
  "$program" fit "$id.json" "${options[@]}"
done <<SPECIES
apple 0.13 175 $grown $foliage
baobab 0.13 1000 $direct $foliage
black_oak 0.13 2580 $direct $foliage
black_tupelo 0.13 2000 $direct $foliage
cherry_blossom 0.13 275 $grown $foliage
eucalyptus 0.13 2290 $grown $foliage
european_ash 0.06 3600 $grown $foliage growth.crown_width
european_beech 0.06 3080 $grown $foliage growth.crown_width
ginkgo 0.13 1380 $grown $foliage growth.roundness
grown_oak 0.06 5000 $grown $foliage
grown_weeping_birch 0.13 1310 $grown $foliage
horse_chestnut 0.06 1450 $grown $foliage
japanese_maple 0.13 480 $grown $foliage
lombardy_poplar 0.13 2120 $grown $foliage growth.roundness
london_plane 0.13 3690 $grown $foliage
olive 0.13 465 $grown $foliage
quaking_aspen 0.13 2120 $grown $foliage
silver_birch 0.13 1310 $grown $foliage
small_leaved_lime 0.06 3640 $grown $foliage growth.roundness
sugar_maple 0.13 3010 $grown $foliage
umbrella_acacia 0.13 1100 $direct $foliage
veteran_oak 0.13 1380 $direct $foliage
weeping_willow 0.13 2000 $direct $foliage
SPECIES
