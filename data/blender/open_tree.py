"""Run by Blender at start-up: brings in the trees after "--", and turns the view on them.

They are mesh files, which stand in a row, or --link RECIPE LEVEL ADDON.zip PROGRAM.
"""
import importlib
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

import bpy
import numpy
from mathutils import Euler, Vector


def import_tree(path: Path) -> list[bpy.types.Object]:
    before = set(bpy.data.objects)
    suffix = path.suffix.lower()
    if suffix == ".obj":
        bpy.ops.wm.obj_import(filepath=str(path))
    elif suffix == ".fbx":
        bpy.ops.import_scene.fbx(filepath=str(path))
    elif suffix == ".ply":
        ply = bpy.ops.wm.ply_import if bpy.app.version >= (3, 6) else bpy.ops.import_mesh.ply
        ply(filepath=str(path))
    else:
        if bpy.app.version < (3, 5):
            # Its importer uses a name that Debian 12's numpy has dropped.
            setattr(numpy, "bool", bool)
        bpy.ops.import_scene.gltf(filepath=str(path))
    return [item for item in bpy.data.objects if item not in before]


def running_addon(archive: str) -> Any:
    """The installed one. If none suits the program, ours serves until Blender closes."""
    # Under a name of its own, as an installed copy may have taken "treewright".
    package = sys.modules["treewright_on_loan"] = ModuleType("treewright_on_loan")
    package.__path__ = [archive]
    ours = importlib.import_module("treewright_on_loan.treewright")
    if getattr(ours.running_copy(), "BUNDLE_FORMAT", None) != ours.BUNDLE_FORMAT:
        ours.start()
        # The glTF exporter looks for hooks only in add-ons that are installed, as it is itself.
        for name in dir(ours) if "io_scene_gltf2" in sys.modules else ():
            if name.startswith("glTF2"):
                setattr(sys.modules["io_scene_gltf2"], name, getattr(ours, name))
    return ours.running_copy()


def link_tree(recipe: str, level: str, archive: str, program: str) -> list[bpy.types.Object]:
    addon = running_addon(archive)
    addon.program.started_by = program
    bpy.ops.treewright.add(tree=recipe)
    addon.link.join(bpy.context.view_layer.objects.active, Path(recipe))
    bpy.ops.treewright.show_level(level=int(level))
    tree = bpy.context.view_layer.objects.active
    tree.select_set(False)  # The outlines of its leaves would hide it.
    return [tree]


def box_of(items: list[bpy.types.Object]) -> tuple[Vector, Vector]:
    bpy.context.view_layer.update()
    corners = numpy.array([item.matrix_world @ Vector(corner) for item in items
                           if item.type == "MESH" for corner in item.bound_box])
    return Vector(corners.min(axis=0)), Vector(corners.max(axis=0))


def stand_beside(tree: list[bpy.types.Object], others: list[bpy.types.Object]) -> None:
    lower, upper = box_of(tree)
    step = box_of(others)[1].x - lower.x + 0.05 * (upper.x - lower.x)
    for item in tree:
        if item.parent is None:
            # Unlike the location, this is never overwritten by the wind's animation.
            item.delta_location.x += step


def import_in_a_row(names: list[str]) -> list[bpy.types.Object]:
    imported: list[bpy.types.Object] = []
    for name in names:
        newest = import_tree(Path(name))
        if imported:
            stand_beside(newest, imported)
        imported += newest
    for item in imported:
        item.select_set(False)
        if item.type == "ARMATURE":
            item.show_in_front = False
            item.data.display_type = "WIRE"
    return imported


def look_at(items: list[bpy.types.Object]) -> None:
    lower, upper = box_of(items)
    size = upper - lower
    for screen in bpy.data.screens:
        for area in screen.areas:
            if area.type == "VIEW_3D":
                view = area.spaces.active
                view.region_3d.view_location = (lower + upper) / 2
                view.region_3d.view_distance = max(0.85 * size.x, 1.6 * size.z) + size.y / 2
                view.region_3d.view_rotation = Euler((1.45, 0, 0.3)).to_quaternion()
                view.clip_end = max(view.clip_end, 10 * view.region_3d.view_distance)
                view.shading.type = "MATERIAL"


def skip_splash() -> None:
    """It would cover the tree. The preference is put back once start-up is over."""
    preferences = bpy.context.preferences
    shown, dirty = preferences.view.show_splash, preferences.is_dirty

    def restore() -> None:
        preferences.view.show_splash = shown
        preferences.is_dirty = dirty

    preferences.view.show_splash = False
    bpy.app.timers.register(restore, first_interval=0.5)


def show_later(message: str) -> None:
    """The window is not yet drawn, and an artist sees no console."""
    def show() -> None:
        manager = bpy.context.window_manager
        with bpy.context.temp_override(window=manager.windows[0]):
            manager.popup_menu(lambda menu, _: menu.layout.label(text=message),
                               title="Treewright could not open the tree", icon="ERROR")

    bpy.app.timers.register(show, first_interval=1)


skip_splash()
if "Cube" in bpy.data.objects:
    bpy.data.objects.remove(bpy.data.objects["Cube"])
arguments = sys.argv[sys.argv.index("--") + 1:]
try:
    look_at(link_tree(*arguments[1:]) if arguments[0] == "--link" else import_in_a_row(arguments))
except Exception as error:
    show_later(str(error).strip())
    raise
