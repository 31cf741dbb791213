"""Mends Make Instances Real, which puts a copy of the whole tree in the place of every shoot.

It must be done before Blender evaluates the copies, as thousands of trees would fill the memory.
"""
import bpy
from mathutils import Vector, kdtree

from . import modifier, real, reports

TOLERANCE = 1e-3  # Metres, for a tree of its own size near the origin.
PRECISION = 1e-6  # Of a float, for one that is far from it.
known: set[int] | None = None  # The addresses of the objects that were there at the last update.


def take_stock(*_: object) -> None:
    global known
    known = {item.as_pointer() for item in bpy.data.objects}


def shoot_places(tree: bpy.types.Object) -> list[Vector]:
    """As the tree sees them."""
    with real.staged(real.pose_of(tree)) as (item, layer):
        layer.update()
        to_tree = item.matrix_world.inverted_safe()
        return [to_tree @ one.matrix_world.translation
                for one in layer.depsgraph.object_instances if one.is_instance]


def copies_at(host: bpy.types.Object, places: list[Vector], copies: list[bpy.types.Object],
              index: kdtree.KDTree) -> set[bpy.types.Object]:
    """Those that stand at the host's shoots, or none unless every shoot has one."""
    found = set()
    for place in places:
        spot = host.matrix_world @ place
        reach = TOLERANCE * max(host.scale) + PRECISION * spot.length
        if not (near := index.find_range(spot, reach)):
            return set()
        found |= {copies[number] for _, number, _ in near}
    found.discard(host)
    return found if len(found) >= len(places) else set()


def mend(copies: list[bpy.types.Object], trees: list[bpy.types.Object]) -> None:
    """All share a mesh. A copy is a host itself if the tree was in an instanced collection."""
    roles = trees[0].data.attributes.get("role")
    if not roles:
        return
    shoots = (real.values_of(roles.data, "value", kind="i4") == modifier.PLACEMENT).sum()
    if not 0 < shoots <= len(copies):
        return
    index = kdtree.KDTree(len(copies))
    for number, copy in enumerate(copies):
        index.insert(copy.matrix_world.translation, number)
    index.balance()
    wrong: set[bpy.types.Object] = set()
    asked = []
    for tree in trees:
        places = shoot_places(tree)
        for host in [tree, *copies]:
            found = copies_at(host, places, copies, index)
            wrong |= found
            if found and host == tree:
                asked.append(tree)
    bpy.data.batch_remove(wrong)
    for tree in asked:
        real.make_real(tree)
        tree.select_set(True)
        reports.say(f"Blender would have made each shoot of {tree.name} a whole tree, so it has "
                    "been made one real mesh instead", "INFO")


def guard() -> None:
    if known is not None and len(bpy.data.objects) > len(known):
        by_mesh: dict[bpy.types.Mesh, tuple[list[bpy.types.Object], list[bpy.types.Object]]] = {}
        for item in bpy.data.objects:
            if item.type == "MESH" and "treewright_key" in item.data and modifier.of(item):
                by_mesh.setdefault(item.data, ([], []))[item.as_pointer() in known].append(item)
        for copies, trees in by_mesh.values():
            if copies and trees:
                mend(copies, trees)
    if known is None or len(bpy.data.objects) != len(known):
        take_stock()
