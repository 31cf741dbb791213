"""Run by tests/blender/run.sh: plants a border and renders it, as staging.py describes."""
import math
import random
import sys
from pathlib import Path

import bpy

sys.path.append(str(Path(__file__).parent))
from staging import add_ground_and_sky, grown, plant, render, tussocks  # noqa: E402

# Each plant, and where its copies stand: across the picture, and away from the camera.
BORDER: dict[str, list[tuple[float, float]]] = {
    "lavender": [(-1.5, 0.5), (-0.75, 0.3), (1.9, 0.5), (2.6, 0.9)],
    "hosta": [(0.2, 0.35), (1.05, 0.3)],
    "oxeye_daisy": [(-2.2, 0.9), (-0.3, 1.1), (1.5, 1.1)],
    "agapanthus": [(-2.9, 1.7), (2.9, 2.1)],
    "male_fern": [(-2.6, 0.4), (0.7, 1.2)],
    "rose": [(-1.4, 1.8), (3.6, 3.2)],
    "hydrangea": [(1.6, 2.2), (-3.6, 3.2)],
    "foxglove": [(0.1, 2.1), (-0.5, 2.7), (0.8, 3.0), (-2.3, 3.0)],
    "rhododendron": [(-2.0, 4.8), (5.2, 6.0)],
    "pampas_grass": [(2.6, 5.4)],
    "lilac": [(0.2, 6.6), (-5.2, 6.4)],
    "hazel": [(-3.2, 10), (4.6, 10.5), (8.2, 11), (-8, 11)],
    "magnolia": [(1.5, 15)],
    "silver_birch": [(-9, 26), (-4, 34), (11, 30), (17, 33), (-17, 30)],
}
for name, places in BORDER.items():
    own = grown(name, 1)
    for x, y in places:
        plant(own, x, y)

lawn = tussocks()
for _ in range(2500):
    plant(random.choice(lawn), random.uniform(-4.5, 4.5), random.uniform(-1.5, 1.5), 0.2)

add_ground_and_sky(36, 100)
bpy.ops.object.camera_add(location=(0, -3.6, 1.5), rotation=(math.radians(86), 0, 0))
bpy.context.object.data.lens = 32
render(-2)
