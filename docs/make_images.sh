#!/usr/bin/env bash
# Draws the manual's pictures and writes the species gallery.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")"

../packaging/install.sh docs test
../packaging/run.sh --version >/dev/null
program=$PWD/../build/release/treewright
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
mkdir -p images/tutorial

draw() {
  local name=$1
  shift
  "$program" render "$@" -o "$scratch/picture.png" >/dev/null
  convert "$scratch/picture.png" -quality 85 -strip "images/$name.jpg"
}

{
  cat <<'END'
# Species

These are the presets at their own seeds, as the editor's gallery shows them. `docs/make_images.sh` writes this page.

| | | | |
|---|---|---|---|
END
  count=0
  while read -r id name; do
    "$program" render "$id" --size 560x560 -o "$scratch/picture.png" >/dev/null
    convert "$scratch/picture.png" -resize 280x280 -quality 85 -strip "../data/thumbnails/$id.jpg"
    # shellcheck disable=SC2016 # The backquotes are Markdown.
    printf '| ![%s](../data/thumbnails/%s.jpg)<br>%s<br>`%s` ' "$name" "$id" "$name" "$id"
    ((++count % 4 != 0)) || echo '|'
  done < <("$program" presets)
  ((count % 4 == 0)) || echo '|'
} >"$scratch/species.md"
cp "$scratch/species.md" species.md

./make_controls.sh "$program"
./make_howto_images.sh

rsvg-convert --width 128 ../data/icon.svg -o ../data/icon.png
draw lods black_oak --lod all --size 1800x1200
for season in 0.12 0.54 1; do
  "$program" render apple --set season="$season" --size 480x400 -o "$scratch/apple$season.png" >/dev/null
done
convert "$scratch"/apple{0.12,0.54,1}.png +append -quality 85 -strip images/layers.jpg

"$program" export hawthorn -o "$scratch/model.csv" >/dev/null
scanned() { "$program" render "${@:2}" --scan "$scratch/model.csv" --size 480x460 -o "$scratch/scan$1.png" >/dev/null; }
scanned 0 dead_tree --set scan.twigs=0
scanned 1 black_oak
scanned 2 sugar_maple --set season=0.75
convert "$scratch"/scan{0,1,2}.png +append -quality 85 -strip images/scans.jpg

"$program" render veteran_oak --target 0,1.5,0 --elevation 0 --zoom 3 --size 700x700 -o "$scratch/wood0.png" >/dev/null
"$program" render silver_birch --target 0,0.85,0 --elevation 14 --zoom 8 --size 370x700 -o "$scratch/wood1.png" >/dev/null
"$program" render scots_pine --target 0,0.85,0 --elevation 14 --zoom 8 --size 370x700 -o "$scratch/wood2.png" >/dev/null
convert "$scratch"/wood[012].png +append -quality 85 -strip images/wood.jpg

for lod in 0 1; do
  "$program" render veteran_oak --triangles 40000 --lod "$lod" --target 0,2.4,0 --elevation -8 --azimuth 20 --zoom 4.5 \
    --size 720x720 -o "$scratch/close$lod.png" >/dev/null
done
convert "$scratch"/close[01].png +append -quality 85 -strip images/close_lod.jpg

"$program" render stylised_tree --size 480x480 -o "$scratch/style0.png" >/dev/null
"$program" render stylised_tree --set style.foliage=blobs --set style.flat=true --set season=0.7 --size 480x480 -o "$scratch/style1.png" >/dev/null
"$program" render low_poly_conifer --size 480x480 -o "$scratch/style2.png" >/dev/null
convert "$scratch"/style[012].png +append -quality 85 -strip images/stylised.jpg

for age in 4 15 60 180; do
  "$program" render grown_oak --set growth.age="$age" --size 360x400 -o "$scratch/age$age.png" >/dev/null
done
convert "$scratch"/age{4,15,60,180}.png +append -quality 85 -strip images/ages.jpg

"$program" render pollard_plane --size 360x400 -o "$scratch/cut0.png" >/dev/null
"$program" render pollard_plane --set season=1 --size 360x400 -o "$scratch/cut1.png" >/dev/null
"$program" render pollard_plane --set shapes.0.size=2,0.3,2 --set shapes.0.position=0,0.13,0 \
  --set shapes.0.cut.age=8.1 --set shapes.0.cut.every=4 --size 360x400 -o "$scratch/cut2.png" >/dev/null
"$program" render pollard_plane --set shapes.0.form=box --set shapes.0.pollards=off \
  --set shapes.0.size=3,2.4,1.5 --set shapes.0.position=0,1.1,0 --set shapes.0.cut.age=1.8 \
  --set shapes.0.cut.every=1 --set growth.age=16 --size 360x400 -o "$scratch/cut3.png" >/dev/null
convert "$scratch"/cut[0123].png +append -quality 85 -strip images/cuts.jpg

for sky in fair overcast low_sun; do
  "$program" render london_plane --set scene.sky="$sky" --size 480x480 -o "$scratch/$sky.png" >/dev/null
done
convert "$scratch"/{fair,overcast,low_sun}.png +append -quality 85 -strip images/skies.jpg

for id in bonsai espalier box_hedge; do
  "$program" render "$id" --azimuth 22 --elevation 6 --size 480x420 -o "$scratch/$id.png" >/dev/null
done
convert "$scratch"/{bonsai,espalier,box_hedge}.png +append -quality 85 -strip images/direction.jpg

for id in cliff_pine wall_ivy wisteria; do
  "$program" render "$id" --azimuth 22 --elevation 4 --size 480x420 -o "$scratch/$id.png" >/dev/null
done
convert "$scratch"/{cliff_pine,wall_ivy,wisteria}.png +append -quality 85 -strip images/sets.jpg

plants=(rose hydrangea lavender banana agave tree_fern)
for index in "${!plants[@]}"; do
  "$program" render "${plants[index]}" --zoom 1.2 --size 480x420 -o "$scratch/plant$index.png" >/dev/null
done
convert \( "$scratch"/plant[012].png +append \) \( "$scratch"/plant[345].png +append \) -append -quality 85 -strip images/plants.jpg

cmake --build ../build/release >/dev/null
cmake --install ../build/release --prefix "$scratch/usr" >/dev/null
cmake -S examples -B "$scratch/examples" -DCMAKE_PREFIX_PATH="$scratch/usr" >/dev/null
cmake --build "$scratch/examples" >/dev/null
SDL_VIDEODRIVER=offscreen "$scratch/examples/forest" "$scratch/forest.bmp"
convert "$scratch/forest.bmp" -quality 85 -strip images/library.jpg

"$program" export black_oak -o "$scratch/oak.glb" >/dev/null
"$program" render black_oak --size 800x800 -o "$scratch/viewport.png" >/dev/null
PATH=/usr/bin:/bin blender --background --factory-startup --python-exit-code 1 \
  --python cycles.py -- "$scratch/oak.glb" "$scratch/cycles.png" >/dev/null
convert "$scratch/viewport.png" "$scratch/cycles.png" +append -quality 88 -strip images/cycles.jpg

mkdir "$scratch/home"
cd "$scratch/home"
HOME=$PWD xvfb-run -a -s '-screen 0 1280x720x24' \
  "$OLDPWD/make_screenshots.sh" "$program" "$OLDPWD/images"
