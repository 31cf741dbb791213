"""A tree's LODs. Each is an object in a collection of its own, and the first is their parent."""
from typing import Any

import bpy
from mathutils import Matrix

LEVEL = "treewright_level"


def root_of(item: bpy.types.Object | None) -> bpy.types.Object | None:
    """The first level, which holds the recipe. None if the object is no tree."""
    if item is not None and item.get(LEVEL, 0) > 0:
        item = item.parent
    return item if item is not None and "treewright" in item else None


def objects_of(root: bpy.types.Object) -> list[bpy.types.Object]:
    lower = {child[LEVEL]: child for child in reversed(root.children) if child.get(LEVEL, 0) > 0}
    return [root] + [lower[level] for level in sorted(lower)]


def collection_of(item: bpy.types.Object) -> bpy.types.Collection | None:
    return next((holder for holder in item.users_collection if LEVEL in holder), None)


def holder_of(collection: bpy.types.Collection) -> bpy.types.Collection:
    return next((holder for holder in bpy.data.collections if collection in holder.children[:]),
                bpy.context.scene.collection)


def move_copies_out(root: bpy.types.Object) -> None:
    """A duplicate lands in its original's collection, and would be hidden with that."""
    if not (collection := collection_of(root)):
        return
    trees = [item for item in collection.objects if "treewright" in item]
    for copy in sorted(trees, key=lambda tree: not tree.children)[1:]:
        holder_of(holder_of(collection)).objects.link(copy)
        collection.objects.unlink(copy)


def add_collection(item: bpy.types.Object, family: bpy.types.Collection, name: str) -> None:
    collection = bpy.data.collections.new(name)
    collection[LEVEL] = item.get(LEVEL, 0)
    collection.hide_viewport = collection.hide_render = collection[LEVEL] > 0
    family.children.link(collection)
    for holder in item.users_collection:
        holder.objects.unlink(item)
    collection.objects.link(item)


def family_of(root: bpy.types.Object) -> bpy.types.Collection:
    """The collection that holds those of its levels. It is made if need be."""
    move_copies_out(root)
    for item in objects_of(root):
        if collection := collection_of(item):
            return holder_of(collection)
    family = bpy.data.collections.new(root.name)
    root.users_collection[0].children.link(family)
    add_collection(root, family, f"{root.name} LOD 0")
    return family


def object_for(root: bpy.types.Object, level: int, label: str,
               mesh: bpy.types.Mesh) -> bpy.types.Object:
    for item in objects_of(root):
        if item.get(LEVEL, 0) == level:
            return item
    item = bpy.data.objects.new(f"{root.name} {label}", mesh)
    item[LEVEL] = level
    item.parent = root
    add_collection(item, family_of(root), item.name)
    return item


def remove_from(root: bpy.types.Object, first: int) -> None:
    for item in objects_of(root):
        if item.get(LEVEL, 0) < first:
            continue
        if item == shown(root):
            show(root, 0)
        collection = collection_of(item)
        bpy.data.objects.remove(item)
        if collection and not collection.all_objects:
            bpy.data.collections.remove(collection)


def remove_all(root: bpy.types.Object) -> None:
    family = family_of(root)
    bpy.data.batch_remove([*objects_of(root), *family.children, family])


def switch_of(item: bpy.types.Object) -> Any:
    """What hides it: its collection, unless the artist has taken it out of that."""
    return collection_of(item) or item


def is_hidden_level(item: bpy.types.Object) -> bool:
    """Whether another level of its tree is on view in its place."""
    root = root_of(item)
    return root is not None and bool(switch_of(item).hide_viewport) and item != shown(root)


def shown(root: bpy.types.Object) -> bpy.types.Object:
    return next((item for item in objects_of(root) if not switch_of(item).hide_viewport), root)


def show(root: bpy.types.Object, level: int) -> bpy.types.Object:
    """The whole tree goes to wherever the level that was on view has been moved."""
    move_copies_out(root)
    if (before := shown(root)) != root:
        root.matrix_basis = root.matrix_basis @ before.matrix_basis
        before.matrix_basis = Matrix()
    items = objects_of(root)
    wanted = next((item for item in items if item.get(LEVEL, 0) >= level), items[-1])
    for item in items:
        switch_of(item).hide_viewport = switch_of(item).hide_render = item != wanted
    return wanted
