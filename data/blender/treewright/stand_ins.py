"""Holds a real mesh in a level's place while particles or an exporter use it.

Those see no instances. The level keeps its own mesh and modifier, and takes them up afterwards.
"""
import dataclasses
from collections.abc import Iterable

import bpy

from . import levels, modifier, real, reports

SOURCE = "treewright_source"
exported: set[bpy.types.Object] = set()  # Only during an export.
last_seen: tuple[int, set[str]] | None = None  # The number of objects, and those that were wanted.


def forget() -> None:
    global last_seen
    last_seen = None
    exported.clear()


def is_held(item: bpy.types.Object) -> bool:
    return item.get(SOURCE) is not None


def hold(items: Iterable[bpy.types.Object]) -> None:
    """They stand in no wind, so that those that are alike can share a mesh."""
    meshes: dict[bpy.types.Mesh, bpy.types.Mesh] = {}
    for item in items:
        wind = modifier.of(item)
        if not wind or is_held(item) or item.mode != "OBJECT":
            continue
        pose = real.pose_of(item)
        if pose.mesh not in meshes:
            still = dataclasses.replace(pose, inputs=pose.inputs | {"Strength": 0})
            meshes[pose.mesh] = real.mesh_of(still, pose.mesh.name)
        item[SOURCE], item.data = pose.mesh, meshes[pose.mesh]
        wind.show_viewport = wind.show_render = False


def release(item: bpy.types.Object) -> None:
    """One that has since been converted to a mesh stays real."""
    source, wind = item.get(SOURCE), modifier.of(item)
    if source and wind:
        for slot, material in zip(range(len(source.materials)), item.data.materials):
            if source.materials[slot] != material:
                source.materials[slot] = material
        real.replace_mesh(item, source)
        wind.show_viewport = wind.show_render = True
    if SOURCE in item:
        del item[SOURCE]


def on_view(items: Iterable[bpy.types.Object]) -> set[bpy.types.Object]:
    return {item for item in items if modifier.of(item) and not levels.is_hidden_level(item)}


def used_by_particles() -> set[bpy.types.Object]:
    used = set()
    for settings in bpy.data.particles:
        kind = settings.render_type if settings.users else None
        if kind == "OBJECT" and settings.instance_object:
            used |= {settings.instance_object} if modifier.of(settings.instance_object) else set()
        elif kind == "COLLECTION" and settings.instance_collection:
            used |= on_view(settings.instance_collection.all_objects)
    return used


def guard() -> None:
    global last_seen
    wanted = used_by_particles() | exported
    seen = len(bpy.data.objects), {item.name for item in wanted}
    if seen != last_seen:
        for item in bpy.data.objects:
            if SOURCE in item and item not in wanted and item.mode == "OBJECT" and not item.library:
                release(item)
        for item in wanted:
            is_new = not last_seen or item.name not in last_seen[1]
            if item.library and not is_held(item) and is_new:
                reports.say(f"{item.name} is linked from another file, so particles and glTF will "
                            "lack its foliage. Choose Make Real in that file", "ERROR")
    last_seen = seen
    hold(item for item in wanted if not item.library)
