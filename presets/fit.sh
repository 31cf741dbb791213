#!/usr/bin/env bash
# Fits the species to the figures of real trees, in place: presets/fit.sh [ID...].
# With MEASURE=1 it changes nothing, and only prints their figures. docs/growth.md gives the method.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")"
program=${TREEWRIGHT:-../build/release/treewright}

grown="growth.branching growth.shade growth.sprouts growth.clearance growth.widest_at"
needled="growth.branching growth.shade growth.clearance"
direct="weber_penn.levels.1.branches weber_penn.levels.2.branches weber_penn.levels.2.length wood.shedding wood.forking"
foliage="layers.0.density"

# The most sky is that of photographs, and the least keeps a crown open within. The most leaf area is twice the 95th percentile of the genus,
# at that height, in the USDA Urban Tree Database. The limit on nodes keeps the sliders quick.
while read -r id kind sky leaf_area unknowns; do
  (($# == 0)) || [[ " $* " == *" $id "* ]] || continue
  options=(--figure "sky=$sky" --figure "leaf_area=1..$leaf_area" --figure nodes=1..30000)
  if [[ $kind == broadleaf ]]; then options+=(--as-scanned); else options+=(--figure nodes=1..22000); fi
  if [[ -z ${MEASURE:-} ]]; then
    options+=(-o "${OUT:-.}/$id.json")
    for key in $unknowns; do options+=(--vary "$key"); done
  fi
  echo "$id"
  "$program" fit "$id.json" "${options[@]}"
done <<SPECIES
apple broadleaf 0.04..0.13 370 $grown $foliage
baobab broadleaf 0..0.13 1000 $direct $foliage
black_oak broadleaf 0.04..0.13 2500 $direct $foliage
black_tupelo broadleaf 0.04..0.13 2000 $direct $foliage
cherry_blossom broadleaf 0.04..0.13 275 $grown $foliage
eucalyptus broadleaf 0.04..0.13 2290 $grown $foliage
european_ash broadleaf 0.025..0.06 3600 $grown $foliage
european_beech broadleaf 0.025..0.06 3080 growth.branching growth.shade growth.sprouts growth.clearance $foliage
ginkgo broadleaf 0.04..0.13 1380 $grown $foliage growth.roundness
grown_oak broadleaf 0.025..0.06 5000 $grown $foliage
grown_weeping_birch broadleaf 0.04..0.13 1310 $grown $foliage
horse_chestnut broadleaf 0.025..0.06 1450 $grown $foliage
japanese_maple broadleaf 0.04..0.13 480 $grown $foliage
lombardy_poplar broadleaf 0..0.13 2120 $grown $foliage growth.roundness
london_plane broadleaf 0.04..0.13 3690 $grown $foliage
olive broadleaf 0.04..0.13 465 $grown $foliage
quaking_aspen broadleaf 0.04..0.13 2120 $grown $foliage
silver_birch broadleaf 0.04..0.13 1310 $grown $foliage
small_leaved_lime broadleaf 0.025..0.06 3640 $grown $foliage growth.roundness
sugar_maple broadleaf 0.04..0.13 3010 $grown $foliage
umbrella_acacia broadleaf 0.04..0.13 820 $grown $foliage
veteran_oak broadleaf 0.04..0.13 2580 $direct $foliage
weeping_willow broadleaf 0..0.13 2000 $direct $foliage
cedar_of_lebanon conifer 0..0.3 2200 $needled $foliage
coast_redwood conifer 0..0.13 3600 $needled $foliage
douglas_fir conifer 0..0.13 4600 $needled $foliage
grown_fir conifer 0..0.13 2500 $needled $foliage
norway_spruce conifer 0..0.13 1880 $needled $foliage
scots_pine conifer 0..0.25 2250 $needled $foliage
stone_pine conifer 0..0.18 1650 $needled $foliage
SPECIES
