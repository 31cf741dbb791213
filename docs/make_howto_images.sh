#!/usr/bin/env bash
# Draws the picture strips of the guides. TREEWRIGHT names the program.
set -euo pipefail
docs=$(dirname "$(realpath "$0")")
program=$(realpath "$(command -v "${TREEWRIGHT:-$docs/../build/release/treewright}")")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

draw() {
  local name=$1
  shift
  "$program" render "$@" -o "$name.png" >/dev/null
}

join_stages() {
  convert "$1"[1-4].png -bordercolor white -border 2x0 +append +repage -shave 2x0 \
    -quality 85 -strip "$docs/images/$1.jpg"
}

shape=(--essential "Crown width=65" --essential "Bare trunk=62" --essential Gnarl=70
  --essential Thickness=75 --essential Height=11 --set wood.age=0.75)
wood=(--set wood.root_reach=4 --set wood.buttress=1.1 --set wood.hollow=0.3 --set wood.moss=0.05
  --set wood.texture_size=4096)
view=(--set scene.sun_elevation=18 --azimuth 20)
draw hero1 black_oak "${view[@]}" --zoom 1.08 --size 420x480
draw hero2 black_oak "${shape[@]}" "${view[@]}" --zoom 1.08 --size 420x480
draw hero3 black_oak "${shape[@]}" "${wood[@]}" "${view[@]}" --target 0,1.6,0 --elevation 2 --zoom 3.2 --size 420x480
# This zoom puts the camera one metre from the target, which is beside the hollow.
draw hero4 black_oak "${shape[@]}" "${wood[@]}" "${view[@]}" --target 0.2,1.25,0.5 --elevation 6 --zoom 31 --size 420x480
join_stages hero

convert -size 800x800 xc:'#f6f1e4' -fill none -stroke '#3a3632' -strokewidth 5 -draw "
  stroke-linecap round stroke-linejoin round path 'M 205,700 C 235,660 220,570 280,475
  C 245,490 205,480 195,455 C 145,455 125,405 160,375 C 150,335 190,305 230,310
  C 225,260 270,225 315,232 C 335,180 410,160 455,185 C 500,160 570,170 595,205
  C 625,215 625,250 590,262 C 570,280 535,285 510,285 C 530,305 570,312 600,315
  C 640,300 690,315 705,345 C 750,350 765,390 730,408 C 700,440 640,440 605,425
  C 570,460 505,462 470,442 C 430,478 365,482 320,470 C 268,560 260,650 285,700 Z'" sketch.png
convert sketch.png -crop 700x700+100+100 +repage -resize 420x420 sketch1.png

"$program" export black_oak --outline sketch.png --set outline.looseness=0.4 \
  --set direction.fullness=0.7 --essential Height=9 -o outlined.json >/dev/null
# A drawn limb and a brush stroke have no options, so they go into the preset as the editor saves them.
jq '.drawn = [{key: "0000000000000001", kind: "limb", thickness: 1.4, reach: 0.45, bare: 0.45,
    path: [[0.3, 1.9, 0], [1.3, 2.4, 0], [2.4, 2.1, 0], [3.8, 2.2, 0], [5.6, 2.1, 0]]}] |
  .strokes = [{brush: "thin", radius: 1.1, strength: 0.9, eye: [3.4, 1.6, 21],
    path: [[1, 4.7, 0], [2.2, 5.4, 0], [3.4, 6, 0]]}]' outlined.json >by_hand.json
view=(--azimuth 0 --zoom 1.08 --size 420x420)
draw sketch2 black_oak --outline sketch.png "${view[@]}"
draw sketch3 outlined.json "${view[@]}"
draw sketch4 by_hand.json "${view[@]}"
join_stages sketch

bells=(--set layers.3.flower=single --set layers.3.blade_length=0.085 --set layers.3.blade_width=1.2
  --set layers.3.speckles=0 --set layers.3.lobe_depth=0 --set layers.3.colour='#f2d9a0')
head=(--set layers.3.blades=24 --set layers.3.blade_angle=85 --set layers.3.one_sided=0)
throat=(--set layers.3.flush=-0.45 --set layers.3.flush_colour='#6a1030' --set layers.3.waves=0.6)
draw flower1 foxglove --size 420x480
draw flower2 foxglove "${bells[@]}" --size 420x480
draw flower3 foxglove "${bells[@]}" "${head[@]}" --size 420x480
draw flower4 foxglove "${bells[@]}" "${head[@]}" "${throat[@]}" --target 0,0.9,0 --zoom 2.6 --size 420x480
join_stages flower

# A cottage of 5 by 4 m, whose front wall is just behind the origin.
cat >cottage.obj <<'END'
v -2.5 0 -0.1
v 2.5 0 -0.1
v 2.5 0 -4.1
v -2.5 0 -4.1
v -2.5 2.8 -0.1
v 2.5 2.8 -0.1
v 2.5 2.8 -4.1
v -2.5 2.8 -4.1
v 0 4.6 -0.1
v 0 4.6 -4.1
f 1 2 6 9 5
f 3 4 8 10 7
f 2 3 7 6
f 4 1 5 8
f 6 7 10 9
f 8 5 9 10
END
"$program" export wall_ivy --climb cottage.obj --set shapes.0.finish=brick --set climber.age=7 -o ivy.json >/dev/null
jq '.strokes = [{brush: "bar", radius: 0.55, path: [[1.1, 0, -0.1], [1.1, 1.7, -0.1]]}]' ivy.json >door.json
view=(--eye "4.5,1.8,9.5" --target "0,2.2,-0.5" --size 420x480)
draw climber1 ivy.json --set climber.age=2 "${view[@]}"
draw climber2 ivy.json "${view[@]}"
draw climber3 door.json "${view[@]}"
draw climber4 door.json --eye "0.9,1.6,1.5" --target "0,1.5,-0.1" --size 420x480
join_stages climber

# The shears are about those that the editor gives this tree.
"$program" export london_plane -o plane.json >/dev/null
jq '.shapes = [{role: "shears", form: "cylinder", position: [0, 2.1, 0], size: [3.8, 4.6, 3.8],
  cut: {age: 12.1, every: 2}, pollards: true}]' plane.json >pollard.json
view=(--eye "0,2.2,19" --target "0,4.9,0" --size 420x480)
draw pollard1 pollard.json --set growth.age=12 "${view[@]}"
draw pollard2 pollard.json --set growth.age=12.15 "${view[@]}"
draw pollard3 pollard.json --set growth.age=40 "${view[@]}"
draw pollard4 pollard.json --set growth.age=40 --set season=1 "${view[@]}"
join_stages pollard

sizes=("" 20 5 1)
for stage in 1 2 3 4; do
  size=${sizes[stage - 1]}
  "$program" export sugar_maple ${size:+--max-size "$size"} -o maple.glb >/dev/null
  PATH=/usr/bin:/bin blender --background --factory-startup --python-exit-code 1 \
    --python "$docs/cycles.py" -- "$scratch/maple.glb" "$scratch/budget$stage.png" >/dev/null
  mogrify -resize 420x420 "budget$stage.png"
done
join_stages budget
