"""Gives a tree its foliage back after Apply Modifier or Convert to Mesh, which drop instances.

Blender gives no warning of either, and overwrites the level's mesh with its wood. So each selected
level has a spare mesh. It has no users, and is therefore not saved.
"""
import json
from collections.abc import Iterable

import bpy
import numpy

from . import files, levels, modifier, real, reports

PREFIX = ".Treewright spare "
NOTE = "treewright_spare"  # On the object, so that a converted copy of it has the note too.
made: set[str] = set()
retired: set[str] = set()


def name_for(mesh: bpy.types.Mesh) -> str:
    return PREFIX + files.key_of(mesh.name.encode())


def retire(name: str) -> None:
    """A handler may run inside Convert to Mesh, which skips the tree if any data is removed."""
    if spare := bpy.data.meshes.get(name):
        spare.name = PREFIX + "retired"
        retired.add(spare.name)
    made.discard(name)


def remove(names: Iterable[str]) -> None:
    for name in list(names):
        retired.discard(name)
        if (spare := bpy.data.meshes.get(name)) and spare.users == 0:
            bpy.data.meshes.remove(spare)


def remove_retired() -> None:
    remove(retired)


def remove_all() -> None:
    remove(name for name in bpy.data.meshes.keys() if name.startswith(PREFIX))


def is_level(item: bpy.types.Object | None) -> bool:
    return (item is not None and item.type == "MESH" and item.mode == "OBJECT" and not item.library
            and "treewright_key" in item.data and levels.root_of(item) is not None)


def is_only_wood(mesh: bpy.types.Mesh) -> bool:
    """A whole level has a point for the ground, if for no other stem."""
    roles = mesh.attributes.get("role")
    return roles is not None and modifier.STEM not in real.values_of(roles.data, "value", kind="i4")


def is_stale(spare: bpy.types.Mesh, mesh: bpy.types.Mesh) -> bool:
    return spare.materials[:] != mesh.materials[:] or not numpy.array_equal(
        *(real.values_of(one.vertices, "co", 3) for one in (spare, mesh)))


def keep(item: bpy.types.Object) -> str:
    pose, name = real.pose_of(item), name_for(item.data)
    if name not in bpy.data.meshes:
        spare = pose.mesh.copy()
        spare.name, spare.use_fake_user = name, False
        spare["treewright_spare_key"] = spare.pop("treewright_key")  # No tree may share it.
    made.add(name)
    note = json.dumps([name, pose.group.name, pose.inputs])
    if item.get(NOTE) != note:
        item[NOTE] = note
    return name


def mend(item: bpy.types.Object) -> None:
    wood = item.data
    name, group, inputs = json.loads(item.pop(NOTE, '["", "", {}]'))
    spare = bpy.data.meshes.get(name)
    if not spare or group not in bpy.data.node_groups:
        del wood["treewright_key"]
        wood["treewright_real"] = True
        reports.say(f"Blender has dropped any foliage that {item.name} had. Undo and choose Make "
                    "Real, or choose Grow Again", "ERROR")
        return
    pose = real.Pose(spare, bpy.data.node_groups[group], inputs, item.matrix_world.copy())
    mesh, whole = real.mesh_of(pose, wood.name, wood), None
    for user in [user for user in bpy.data.objects if user.data == wood]:
        # Blender 3.4 converts a mesh even though other trees share it.
        if modifier.of(user) and not whole:
            whole = spare.copy()
            whole.name, whole["treewright_key"] = wood.name, whole.pop("treewright_spare_key")
        real.replace_mesh(user, whole if modifier.of(user) else mesh)


def guard(depsgraph: bpy.types.Depsgraph) -> None:
    updated = [update.id.original for update in depsgraph.updates]
    meshes = {mesh.name for mesh in updated if isinstance(mesh, bpy.types.Mesh)}
    for item in [item for item in updated if isinstance(item, bpy.types.Object)]:
        if is_level(item) and not modifier.of(item) and is_only_wood(item.data):
            mend(item)
    for mesh in [bpy.data.meshes[name] for name in meshes if name in bpy.data.meshes]:
        if (spare := bpy.data.meshes.get(name_for(mesh))) and is_stale(spare, mesh):
            retire(spare.name)
    objects = bpy.context.view_layer.objects
    watched = {objects.active, getattr(bpy.context, "object", None), *objects.selected}
    wanted = {keep(item) for item in watched if is_level(item) and modifier.of(item)}
    for name in made - wanted:
        retire(name)
