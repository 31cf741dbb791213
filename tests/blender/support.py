"""What the add-on's tests and benchmarks share. They run inside Blender, by run.sh."""
import json
import os
import subprocess
import sys
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
import numpy

# As an extension it has a longer name.
addon: Any = next(sys.modules[name] for name in bpy.context.preferences.addons.keys()
                  if name.rpartition(".")[2] == "treewright")
SOURCES = Path(__file__).parents[2]
SMALL = ("bark.resolution=64", "leaf.resolution=64", "lod.texture_size=256",
         "lod.budgets=600,200", "lod.billboard_size=32")


def treewright(*arguments: str | Path) -> str:
    return subprocess.run(["treewright", *arguments], check=True, stdout=subprocess.PIPE,
                          text=True).stdout


def preset_file(name: str, tree: str, *settings: str) -> str:
    file = Path.home() / f"{name}.json"
    treewright("export", tree, "-o", file, *(f"--set={one}" for one in (*SMALL, *settings)))
    return str(file)


def sapling(*settings: str) -> str:
    """A leafy tree that builds in a moment."""
    return preset_file("sapling é", "black_oak", "Scale=3", "1Branches=6", "2Branches=4",
                       "3Branches=3", *settings)


def seedling(*settings: str) -> str:
    """A coarser one, whose wood is not fused, which builds several times as quickly."""
    return sapling("wood.fused=false", "mesh.detail=0.2", "1Branches=4", "2Branches=3",
                   "3Branches=2", "lod.budgets=200", "lod.texture_size=128", *settings)


def clear() -> None:
    bpy.ops.wm.read_homefile(use_empty=True)


def add(tree: str, **options: int) -> bpy.types.Object:
    bpy.ops.treewright.add(tree=tree, **options)
    return bpy.context.view_layer.objects.active


def recipe_of(root: bpy.types.Object) -> Any:
    return json.loads(root["treewright"]["recipe"])


def material_of(root: bpy.types.Object, role: str) -> bpy.types.Material:
    return root.data.materials[root.data["treewright_roles"].split().index(role)]


def pixels_of(image: bpy.types.Image) -> Any:
    return numpy.array(image.pixels[:]).reshape(-1, 4)


def rebuild(root: bpy.types.Object, **sliders: object) -> None:
    for name, value in sliders.items():
        root[name] = value
    bpy.context.view_layer.objects.active = root
    bpy.ops.treewright.rebuild()


def set_up_picture() -> None:
    """A small one in Cycles, of a sapling at the origin."""
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(0, -7, 1.8), rotation=(1.57, 0, 0))
    scene.camera = bpy.context.object
    bpy.ops.object.light_add(type="SUN", rotation=(1, 0, 0))
    bpy.context.object.data.energy = 6
    scene.render.engine, scene.render.film_transparent = "CYCLES", True
    scene.render.resolution_x = scene.render.resolution_y = 64
    scene.cycles.samples, scene.cycles.use_denoising = 8, False


def in_another_blender(script: str, *arguments: str | Path, **environment: str | Path) -> Any:
    """Gives the script's variable `result`."""
    said = subprocess.run(
        ["blender", "--background", "--python-exit-code", "1", "--python-expr",
         f"import bpy, json\n{script}\nprint('result:', json.dumps(result))", "--", *arguments],
        env=os.environ | environment, check=True, stdout=subprocess.PIPE, text=True).stdout
    return json.loads(said.split("result:")[1].splitlines()[0])


def wait_for(what: str, is_done: Callable[[], object]) -> None:
    """Blender runs no timers while a script runs, so this stands in for the add-on's."""
    deadline = time.monotonic() + 120
    while not is_done():
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(addon.tick())


def surface_of(item: bpy.types.Object) -> Any:
    """The points of its wood, after the modifiers."""
    mesh = item.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    points = numpy.empty(3 * len(mesh.vertices), dtype="f4")
    mesh.vertices.foreach_get("co", points)
    return points.reshape(-1, 3)


def shoots() -> Any:
    """The matrices of all the instances on view."""
    return numpy.array([numpy.array(one.matrix_world) for one in
                        bpy.context.evaluated_depsgraph_get().object_instances if one.is_instance])


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], stdout=subprocess.PIPE, text=True).stdout


def open_editor() -> None:
    bpy.ops.treewright.edit()
    wait_for("the editor", lambda: xdotool("search", "--name", " Treewright$"))
    xdotool("mousemove", "900", "400")


def close_editor() -> None:
    for process in xdotool("search", "--name", " Treewright$", "getwindowpid", "%@").split():
        subprocess.run(["sh", "-c", 'kill -9 "$0"', process], check=True)
    wait_for("the editor's end", lambda: not xdotool("search", "--name", " Treewright$"))


def run_tests() -> None:
    result = unittest.main(argv=sys.argv[sys.argv.index("--"):], exit=False).result
    sys.exit(0 if result.wasSuccessful() and result.testsRun else 1)
