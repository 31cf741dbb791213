"""Run by tests/blender/run.sh: plants an orchard and renders it, as staging.py describes."""
import math
import random
import sys
from pathlib import Path

import bpy

sys.path.append(str(Path(__file__).parent))
from staging import add_ground_and_sky, grown, plant, render, tussocks  # noqa: E402

apples = [grown("apple", seed) for seed in range(1, 6)]
for row in range(-3, 4):
    for place in range(9):
        plant(random.choice(apples), 8 * row - 3.6 + random.uniform(-0.4, 0.4),
              7 * place + 3.5 * (row % 2) + random.uniform(-0.4, 0.4))
shelter = [grown(tree, 1) for tree in ("lombardy_poplar", "european_beech", "silver_birch")]
for place in range(-40, 30):
    plant(random.choice(shelter), 1.4 * place, 92 + random.uniform(-14, 14), 0.6)

# Further off, fewer and wider tussocks look the same.
grass = tussocks()
eye = (1.5, -3.2, 1.3)
for _ in range(7000):
    distance, bearing = 2.2 + 85 * random.random() ** 2.6, random.uniform(-0.75, 0.55)
    tussock = plant(random.choice(grass), eye[0] + distance * math.sin(bearing),
                    eye[1] + distance * math.cos(bearing), random.uniform(0.3, 0.7))
    tussock.scale.xy *= 1 + distance / 10

add_ground_and_sky(22, 62)
bpy.ops.object.camera_add(location=eye, rotation=(math.radians(93), 0, math.radians(7)))
bpy.context.object.data.lens = 32
render(-1.3)
