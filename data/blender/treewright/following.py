"""Remembers which object each sent shape came from, and sends it again when that has moved.

The records are in the tree's "sources", by the name of each shape's file. One counts only while
the recipe has that file, so an undo or a failed rebuild needs no care.
"""
import json
from pathlib import PurePosixPath
from typing import Any

import bpy
import numpy

from . import shapes

NO_MOVE = 1e-4


def name_of(file: str) -> str:
    return PurePosixPath(file).stem


def places_of(item: bpy.types.Object, root: bpy.types.Object) -> list[float]:
    return list(numpy.array([item.matrix_world, root.matrix_world]).ravel().tolist())


def matrices_of(root: bpy.types.Object, source: Any) -> Any:
    """The object's and the tree's when it was sent, and then both as they are now."""
    return numpy.reshape([*source["places"], *places_of(source["object"], root)], (4, 4, 4))


def send(item: bpy.types.Object, root: bpy.types.Object) -> str:
    """Gives the shape's file."""
    file, kept = shapes.file_of(item, root), root["treewright"]
    sources = {name: source.to_dict() for name, source in kept.get("sources", {}).items()
               if name in kept["recipe"]}
    kept["sources"] = sources | {name_of(file): {"object": item, "places": places_of(item, root)}}
    return file


def linked_shapes(root: bpy.types.Object, document: Any) -> list[tuple[dict[str, Any], Any]]:
    """Each with its record. One whose object was deleted stays as it was last sent."""
    sources = root["treewright"].get("sources", {})
    pairs = [(shape, sources.get(name_of(shape.get("mesh", ""))))
             for shape in document.get("shapes", [])]
    return [(shape, source.to_dict()) for shape, source in pairs
            if source and source.get("object") and source["object"].users_collection]


def has_moved(root: bpy.types.Object, shape: dict[str, Any], source: Any) -> bool:
    """A tree that is carried away takes its crown and its obstacles along, but not its ground."""
    item_then, root_then, item, tree = matrices_of(root, source)
    if not shapes.is_touched(shape) and numpy.allclose(item, item_then, atol=NO_MOVE):
        return False
    return not numpy.allclose(numpy.linalg.pinv(tree) @ item,
                              numpy.linalg.pinv(root_then) @ item_then, atol=NO_MOVE)


def is_behind(root: bpy.types.Object) -> bool:
    return bool(root["treewright"].get("sources")) and any(
        has_moved(root, *pair)
        for pair in linked_shapes(root, json.loads(root["treewright"]["recipe"])))


def carried_spot(root: bpy.types.Object, spot: list[float], source: Any) -> list[float]:
    """The same place on an object that has moved under a tree that has not."""
    item_then, root_then, item, tree = matrices_of(root, source)
    if not numpy.allclose(tree, root_then, atol=NO_MOVE):
        return spot
    x, y, z, _ = (numpy.linalg.pinv(tree) @ item @ numpy.linalg.pinv(item_then) @ tree
                  @ (spot[0], -spot[2], spot[1], 1)).tolist()
    return [x, z if spot[1] else 0, -y]  # A height of 0 stands for the top of the ground.


def caught_up(root: bpy.types.Object, recipe: str, all_of_them: bool) -> str:
    """With the objects as they are now. An object's edits show only if all are asked for."""
    document = json.loads(recipe)
    pairs = linked_shapes(root, document)
    touched = [pair for pair in pairs if shapes.is_touched(pair[0])]
    if touched and all(has_moved(root, *pair) for pair in touched):
        direction = document.setdefault("direction", {})
        direction["spot"] = carried_spot(root, direction.get("spot", [0, 0, 0]), touched[0][1])
    stale = [(shape, source) for shape, source in pairs
             if has_moved(root, shape, source) or (all_of_them and shapes.is_touched(shape))]
    for shape, source in stale:
        shape["mesh"] = send(source["object"], root)
    return json.dumps(document) if stale else recipe
