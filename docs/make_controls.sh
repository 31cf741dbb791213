#!/usr/bin/env bash
# Draws each main control at a low and a high value, for its tooltip, and writes controls.md.
# make_images.sh runs it with the program's path.
set -euo pipefail
program=$1
cd "$(dirname "$(realpath "$0")")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
"$program" parameters --json >"$scratch/parameters.json"

# The words of a table's row, and the picture that is named after the parameter's key.
pair() {
  local label=$1 key=$2 low=$3 high=$4 plant view
  read -ra plant <<<"$5"
  read -ra view <<<"${6:-}"
  # The camera that frames the high value shows the low one too.
  local seen eye target
  seen=$("$program" render "${plant[@]}" "${view[@]}" --set "$key=$high" --size 440x440 --stats -o "$scratch/high.png" 2>&1 | grep '^Seen from')
  read -r _ _ eye _ target <<<"$seen"
  "$program" render "${plant[@]}" --set "$key=$low" --size 440x440 --eye "$eye" --target "$target" -o "$scratch/low.png" >/dev/null
  convert "$scratch"/{low,high}.png -resize 220x220 +append -quality 82 -strip "../data/controls/$key.jpg"
  # shellcheck disable=SC2016 # The backquotes are Markdown.
  printf '| **%s**<br>%s<br>`%s` | ![%s, low and high](../data/controls/%s.jpg) |\n' "$label" \
    "$(jq -r --arg key "$key" '.[] | select(.key == $key).help' "$scratch/parameters.json")" "$key" "$label" "$key"
}

section() {
  printf '\n## %s\n\n%s\n\n| Control | Low and high |\n|---|---|\n' "$1" "$2"
}

{
  cat <<'END'
# What the controls do

Each pair shows one plant with a control low, on the left, and high, on the right. In the editor, rest the pointer on a
control's name to see the same pair. [Parameters](parameters.md) lists every other control. `docs/make_controls.sh` writes this page.
END
  section "A tree's shape" 'These are on the Essentials page. Only grown trees have Age and Leader.'
  pair Age growth.age 15 90 grown_oak
  pair 'Crown width' crown.width 0.55 1.35 black_oak
  pair 'Bare trunk' crown.lift -0.8 0.8 black_oak
  pair Leader crown.spire -0.9 0.9 'sugar_maple' '--zoom 0.88'
  pair Density crown.density 0.25 1.6 black_oak
  pair Gnarl wood.elbows 0 3 'black_oak --no-leaves' '--zoom 1.5'
  pair Droop crown.droop -0.9 0.9 silver_birch
  pair Thickness weber_penn.ratio 0.008 0.05 'black_oak --no-leaves'
  pair 'Thickness, of a grown tree' growth.generation_radius 0.003 0.02 'grown_oak --no-leaves'
  pair Lean lean.angle 0 25 scots_pine '--zoom 0.85'
  pair Wear wood.age 0 1 'black_oak --no-leaves' '--target 0,2.4,0 --zoom 3.2'
  pair Season season 0.15 0.75 sugar_maple

  section "A tree's wood" 'These are on the Wood page.'
  foot='--target 0,1,0 --elevation 14 --zoom 6'
  pair Buttresses wood.buttress 0 1.5 'black_oak --no-leaves' "$foot"
  pair Roots wood.roots 0 12 'black_oak --no-leaves' "$foot"
  pair Hollow wood.hollow 0 0.6 'black_oak --no-leaves' "$foot"
  pair Moss wood.moss 0 1 'black_oak --no-leaves' "$foot"

  section 'A plant with no trunk' 'These are on the Essentials page of a shrub, a flower or a succulent.'
  pair Stems trunkless.stems 5 30 hydrangea
  pair Spread trunkless.spread 0.4 1.8 hydrangea
  pair Arch trunkless.arch -0.5 0.45 'hazel --no-leaves' '--zoom 0.8'
  pair Openness trunkless.openness 0.45 1.3 agave
  pair Leaves trunkless.leaves 0.25 1.8 rose
  pair Flowers trunkless.flowers 0.2 1.6 hydrangea

  section 'A climber' 'These are on the Essentials page of an ivy or a wisteria.'
  pair Age climber.age 2 7 wall_ivy
  pair Density climber.cover 0.1 1 wall_ivy
  pair Gnarl climber.kinks 0 1 'wall_ivy --no-leaves --set climber.girth=0.004 --set scene.sun_azimuth=20' '--target 0,0.7,0 --zoom 9'
  pair Hanging climber.hanging 0 1 wisteria
  pair Thickness climber.girth 0.001 0.012 'wisteria --no-leaves' '--target 0,1.5,0 --zoom 2.2'

  section 'An L-system' 'These are on the Essentials page of a plant that is grown from a grammar.'
  pair Iterations lsystem.iterations 8 22 monopodial_tree
  pair Spread lsystem.angle 12 40 lsystem_plant
  pair Thickness lsystem.thickness 0.005 0.05 'monopodial_tree --no-leaves'
  pair 'Leaf size' lsystem.leaf_size 0.15 0.9 monopodial_tree
  pair Bend lsystem.elasticity -0.2 0.2 'monopodial_tree' '--zoom 0.85'
} >"$scratch/controls.md"
cp "$scratch/controls.md" controls.md
