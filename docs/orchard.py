"""Run by tests/blender/run.sh: plants an orchard with the add-on, and renders it in Cycles.

Its arguments are the picture to write, its width, the number of samples, and Open Image Denoise's
shared library, as Debian's Blender has no denoiser.
"""
import json
import math
import random
import subprocess
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Vector

from support import preset_file

picture, width, samples, denoiser = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_homefile(use_empty=True)
scene = bpy.context.scene
random.seed(4)


def grown(tree: str, seed: int) -> bpy.types.Collection:
    """A tree that is kept out of sight, for the scene to hold copies of."""
    bpy.ops.treewright.add(tree=tree, seed=seed)
    root = bpy.context.view_layer.objects.active
    scene.collection.children.unlink(bpy.data.collections[root.name])
    return root.users_collection[0]


def plant(tree: bpy.types.Collection, x: float, y: float, size: float = 1) -> None:
    copy = bpy.data.objects.new(tree.name, None)
    copy.instance_type, copy.instance_collection = "COLLECTION", tree
    copy.location, copy.rotation_euler.z = (x, y, 0), random.uniform(0, math.tau)
    copy.scale *= size * random.uniform(0.88, 1.12)
    scene.collection.objects.link(copy)


apples = [grown("apple", seed) for seed in range(1, 6)]
for row in range(-3, 4):
    for place in range(9):
        plant(random.choice(apples), 8 * row - 3.6 + random.uniform(-0.4, 0.4),
              7 * place + 3.5 * (row % 2) + random.uniform(-0.4, 0.4))
shelter = [grown(tree, 1) for tree in ("lombardy_poplar", "european_beech", "silver_birch")]
for place in range(-40, 30):
    plant(random.choice(shelter), 1.4 * place, 92 + random.uniform(-14, 14), 0.6)

# A tussock without its seed heads and thatch. Further off, fewer and wider ones look the same.
tussock = Path(preset_file("grass", "grass_clump", "leaf.colour=#4a6a1e", "leaf.gloss=0.2"))
recipe = json.loads(tussock.read_text())
recipe["layers"] = recipe["layers"][:1]
recipe["weber_penn"]["levels"][0]["branches"] = 14
tussock.write_text(json.dumps(recipe))
grass = [grown(str(tussock), seed) for seed in range(1, 4)]
eye = Vector((1.5, -3.2, 1.3))
for _ in range(7000):
    distance, bearing = 2.2 + 85 * random.random() ** 2.6, random.uniform(-0.75, 0.55)
    plant(random.choice(grass), eye.x + distance * math.sin(bearing),
          eye.y + distance * math.cos(bearing), random.uniform(0.3, 0.7))
    scene.collection.objects[-1].scale.xy *= 1 + distance / 10
bpy.ops.mesh.primitive_plane_add(size=2000)
soil = bpy.data.materials.new("soil")
soil.diffuse_color, soil.specular_intensity = (0.05, 0.07, 0.015, 1), 0
bpy.context.object.data.materials.append(soil)

scene.world = bpy.data.worlds.new("sky")
scene.world.use_nodes = True
nodes = scene.world.node_tree.nodes
sky = nodes.new("ShaderNodeTexSky")
sky.sun_elevation, sky.sun_rotation, sky.sun_intensity = math.radians(22), math.radians(62), 0.6
scene.world.node_tree.links.new(sky.outputs[0], nodes["Background"].inputs[0])

bpy.ops.object.camera_add(location=eye, rotation=(math.radians(93), 0, math.radians(7)))
scene.camera = bpy.context.object
scene.camera.data.lens = 32
scene.render.engine = "CYCLES"
scene.cycles.samples, scene.cycles.use_denoising = int(samples), False
scene.view_settings.look, scene.view_settings.exposure = "Medium High Contrast", -1.3
scene.render.resolution_x, scene.render.resolution_y = int(width), int(width) * 9 // 16
scene.cycles.diffuse_bounces = scene.cycles.transmission_bounces = 3

# The denoiser is guided by the surfaces' colours and normals.
bpy.context.view_layer.cycles.denoising_store_passes = True
scene.use_nodes = True
PASSES = {"color": "Image", "albedo": "Denoising Albedo", "normal": "Denoising Normal"}
files = scene.node_tree.nodes.new("CompositorNodeOutputFile")
files.base_path, files.format.file_format = str(Path.home()), "OPEN_EXR"
for name, source in PASSES.items():
    scene.node_tree.links.new(scene.node_tree.nodes["Render Layers"].outputs[source],
                              files.file_slots.new(name))
bpy.ops.render.render()
images = {name: bpy.data.images.load(str(Path.home() / f"{name}0001.exr")) for name in PASSES}
noisy, clean = Path.home() / "noisy.npz", Path.home() / "clean.npy"
numpy.savez(noisy, **{name: numpy.array(image.pixels, dtype="f4").reshape(-1, int(width), 4)
                      for name, image in images.items()})
subprocess.run(["python3", Path(__file__).with_name("denoise.py"), denoiser, noisy, clean],
               check=True)
images["color"].pixels.foreach_set(numpy.load(clean).ravel())
images["color"].save_render(picture)
