"""What orchard.py and garden.py share: planting with the add-on, and rendering in Cycles.

Their arguments are the picture to write, its width, the number of samples, and Open Image Denoise's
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

from support import preset_file

bpy.ops.wm.read_homefile(use_empty=True)
scene = bpy.context.scene
random.seed(4)


def grown(tree: str, seed: int) -> bpy.types.Collection:
    """A tree that is kept out of sight, for the scene to hold copies of."""
    bpy.ops.treewright.add(tree=tree, seed=seed)
    root = bpy.context.view_layer.objects.active
    scene.collection.children.unlink(bpy.data.collections[root.name])
    return root.users_collection[0]


def plant(tree: bpy.types.Collection, x: float, y: float, size: float = 1) -> bpy.types.Object:
    copy = bpy.data.objects.new(tree.name, None)
    copy.instance_type, copy.instance_collection = "COLLECTION", tree
    copy.location, copy.rotation_euler.z = (x, y, 0), random.uniform(0, math.tau)
    copy.scale *= size * random.uniform(0.88, 1.12)
    scene.collection.objects.link(copy)
    return copy


def tussocks() -> list[bpy.types.Collection]:
    """Grass without its seed heads and thatch."""
    file = Path(preset_file("grass", "grass_clump", "leaf.colour=#4a6a1e", "leaf.gloss=0.2",
                            "trunkless.stems=8"))
    recipe = json.loads(file.read_text())
    for layer in recipe["layers"]:
        layer["shown"] = layer["name"] not in ("Seed heads", "Thatch")
    file.write_text(json.dumps(recipe))
    return [grown(str(file), seed) for seed in range(1, 4)]


def add_ground_and_sky(sun_elevation: float, sun_rotation: float) -> None:
    """Both are in degrees."""
    bpy.ops.mesh.primitive_plane_add(size=2000)
    soil = bpy.data.materials.new("soil")
    soil.diffuse_color, soil.specular_intensity = (0.05, 0.07, 0.015, 1), 0
    bpy.context.object.data.materials.append(soil)

    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    nodes = scene.world.node_tree.nodes
    sky = nodes.new("ShaderNodeTexSky")
    sky.sun_elevation, sky.sun_rotation, sky.sun_intensity = (
        math.radians(sun_elevation), math.radians(sun_rotation), 0.6)
    scene.world.node_tree.links.new(sky.outputs[0], nodes["Background"].inputs[0])


def render(exposure: float) -> None:
    """From the camera that was added last."""
    picture, width, samples, denoiser = sys.argv[sys.argv.index("--") + 1:]
    scene.camera = bpy.context.object
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = int(samples), False
    scene.view_settings.look, scene.view_settings.exposure = "Medium High Contrast", exposure
    scene.render.resolution_x, scene.render.resolution_y = int(width), int(width) * 9 // 16
    scene.cycles.diffuse_bounces = scene.cycles.transmission_bounces = 3

    # The denoiser is guided by the surfaces' colours and normals.
    bpy.context.view_layer.cycles.denoising_store_passes = True
    scene.use_nodes = True
    passes = {"color": "Image", "albedo": "Denoising Albedo", "normal": "Denoising Normal"}
    files = scene.node_tree.nodes.new("CompositorNodeOutputFile")
    files.base_path, files.format.file_format = str(Path.home()), "OPEN_EXR"
    for name, source in passes.items():
        scene.node_tree.links.new(scene.node_tree.nodes["Render Layers"].outputs[source],
                                  files.file_slots.new(name))
    bpy.ops.render.render()
    images = {name: bpy.data.images.load(str(Path.home() / f"{name}0001.exr")) for name in passes}
    noisy, clean = Path.home() / "noisy.npz", Path.home() / "clean.npy"
    numpy.savez(noisy, **{name: numpy.array(image.pixels, dtype="f4").reshape(-1, int(width), 4)
                          for name, image in images.items()})
    subprocess.run(["python3", Path(__file__).with_name("denoise.py"), denoiser, noisy, clean],
                   check=True)
    images["color"].pixels.foreach_set(numpy.load(clean).ravel())
    images["color"].save_render(picture)
