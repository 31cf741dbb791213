"""Compares the viewport's light with Cycles', under the same sun and sky and at one exposure.

    tests/blender/run.sh build/release/treewright tests/blender/light.py [FOLDER [PRESET...]]

It draws three views of three species, and fails if the mean brightness of the tree differs by more
than 15% in any. FOLDER gets each pair of pictures, with the viewport's on the left.
"""
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy
from mathutils import Vector

from support import add, addon, clear, pixels_of, shoots

SIDE, SAMPLES, MOST_DIFFERENCE = 240, 24, 0.15
STOPS = {"whole": 0, "shoot": 0, "under": 1}
LIGHTS = numpy.geomspace(1e-4, 4, 500)
LUMINANCE = (0.2126, 0.7152, 0.0722)


def set_up_daylight() -> None:
    """The default of core/scene/daylight.cpp."""
    scene = bpy.context.scene
    bpy.ops.object.light_add(type="SUN", rotation=(math.radians(50), 0, math.radians(52)))
    bpy.context.object.data.energy = 3.1 * math.pi
    bpy.context.object.data.color = (0.965, 0.9, 0.785)
    bpy.context.object.data.angle = math.radians(0.53)
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (0.5, 0.63, 0.86)
    bpy.ops.mesh.primitive_plane_add(size=4000)
    meadow = bpy.data.materials.new("meadow")
    meadow.diffuse_color, meadow.specular_intensity = (0.15, 0.155, 0.08, 1), 0
    bpy.context.object.data.materials.append(meadow)
    bpy.context.object.visible_camera = False
    bpy.ops.object.camera_add()
    scene.camera = bpy.context.object
    scene.camera.data.angle, scene.camera.data.clip_start = math.radians(35), 0.02
    scene.render.engine, scene.render.film_transparent = "CYCLES", True
    scene.cycles.samples, scene.cycles.use_denoising = SAMPLES, False
    scene.render.use_persistent_data = True
    scene.render.resolution_x = scene.render.resolution_y = SIDE
    scene.render.image_settings.file_format = "OPEN_EXR"


def read(file: Path) -> Any:
    image = bpy.data.images.load(str(file))
    return pixels_of(image).reshape(SIDE, SIDE, 4)


def in_viewport(tree: str, options: list[str], file: Path) -> tuple[Any, list[Vector]]:
    """Returns the picture in linear light, and the eye and target with Z up."""
    said = subprocess.run(["treewright", "render", tree, "--transparent", "--stats", *options,
                           f"--size={SIDE}x{SIDE}", "-o", file],
                          check=True, capture_output=True, text=True).stderr
    places = (map(float, place.split(","))
              for place in re.findall(r"Seen from (\S+) towards (\S+)", said)[0])
    picture = read(file)
    picture[..., :3] = numpy.interp(picture[..., :3], as_shown(LIGHTS), LIGHTS)
    return picture, [Vector((x, -z, y)) for x, y, z in places]


def as_shown(light: Any) -> Any:
    """In sRGB, after the tone curve of data/shaders/tones.glsl."""
    light = (light * (2.3 * light + 0.05) / (light * (2.25 * light + 0.36) + 0.19)).clip(max=1)
    return numpy.where(light < 0.0031308, 12.92 * light, 1.055 * light**(1 / 2.4) - 0.055)


def in_cycles(eye: Vector, target: Vector, stops: int, file: Path) -> Any:
    scene = bpy.context.scene
    scene.camera.location = eye
    scene.camera.rotation_euler = (target - eye).to_track_quat("-Z", "Y").to_euler()
    scene.render.filepath = str(file)
    bpy.ops.render.render(write_still=True)
    picture = read(file)
    picture[..., :3] *= 2**stops / numpy.maximum(picture[..., 3:], 1e-3)
    return picture


def brightness(picture: Any) -> float:
    return float(numpy.average(picture[..., :3] @ LUMINANCE, weights=picture[..., 3]))


def views_of(distance: float) -> dict[str, list[str]]:
    """`distance` is the default camera's."""
    places = shoots()[:, :3, 3]
    height = places[:, 2].max()
    middle = places[abs(places[:, 2] / height - 0.5) < 0.17]
    x, y, z = middle[numpy.argsort(middle[:, 1])[len(middle) // 200]]
    below = (height / 2 - 1.7) / math.sin(math.radians(55))
    return {"whole": [],
            "shoot": [f"--target={x},{z},{-y}", "--elevation=10", f"--zoom={distance / 1.5}"],
            "under": [f"--target=0,{height / 2},0", "--elevation=-55",
                      f"--zoom={distance / below}"]}


def compare(tree: str, folder: Path) -> bool:
    clear()
    addon.modifier.set_inputs(add(tree), {"Strength": 0})
    set_up_daylight()
    eye, target = in_viewport(tree, [], folder / "probe.png")[1]
    passes = True
    for view, options in views_of((eye - target).length).items():
        options += ["--set", f"scene.exposure={STOPS[view]}", "--set", "render.lens_clearance=0"]
        options += ["--set", "render.depth_of_field=0"]
        ours, (eye, target) = in_viewport(tree, options, folder / f"{tree}_{view}.png")
        theirs = in_cycles(eye, target, STOPS[view], folder / f"{tree}_{view}.exr")
        ratio = brightness(ours) / brightness(theirs)
        print(f"{tree}, {view}: the viewport is {ratio:.2f} times as bright as Cycles", flush=True)
        passes &= abs(ratio - 1) <= MOST_DIFFERENCE
        pair = bpy.data.images.new("pair", 2 * SIDE, SIDE, alpha=True)
        both = numpy.hstack([ours, theirs]).astype("f4")
        both[..., :3] = as_shown(both[..., :3])
        pair.pixels.foreach_set(both.ravel())
        pair.filepath_raw, pair.file_format = str(folder / f"{tree}_{view}_pair.png"), "PNG"
        pair.save()
    return passes


with tempfile.TemporaryDirectory() as scratch:
    kept, *trees = sys.argv[sys.argv.index("--") + 1:] or [scratch]
    results = [compare(tree, Path(kept))
               for tree in trees or ("black_oak", "silver_birch", "scots_pine")]
sys.exit(0 if all(results) else 1)
