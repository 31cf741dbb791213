"""Blender's objects as a plant's ground, support, obstacles or crown."""
import json
import re
from collections.abc import Container
from typing import Any

import bpy
import numpy

from . import files, program
from .reports import Fault

MOST_TRIANGLES = 2_000_000
CROWN_ROLES = ("crown", "trellis", "pad")  # As SceneShape::holds_crown() has them.
TOUCHED_ROLES = ("ground", "support")


def as_obj(item: bpy.types.Object, root: bpy.types.Object) -> str:
    """With its modifiers applied, as the tree sees it: from its foot, with Y up."""
    posed = item.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = posed.to_mesh()
    try:
        mesh.calc_loop_triangles()
        if not 0 < len(mesh.loop_triangles) <= MOST_TRIANGLES:
            raise Fault(f"{item.name} has {len(mesh.loop_triangles):,} triangles, and a "
                        f"shape needs from 1 to {MOST_TRIANGLES:,}")
        to_tree = root.matrix_world.inverted_safe() @ posed.matrix_world
        mesh.transform(to_tree)
        points = numpy.empty(3 * len(mesh.vertices), dtype="f4")
        mesh.vertices.foreach_get("co", points)
        corners = numpy.empty(3 * len(mesh.loop_triangles), dtype="i4")
        mesh.loop_triangles.foreach_get("vertices", corners)
    finally:
        posed.to_mesh_clear()
    faces = (corners + 1).reshape(-1, 3)[:, ::-1 if to_tree.is_negative else 1]
    places = points.reshape(-1, 3)[:, (0, 2, 1)] * (1, 1, -1)
    return ("v %.5f %.5f %.5f\n" * len(places) % tuple(places.ravel().tolist())
            + "f %d %d %d\n" * len(faces) % tuple(faces.ravel().tolist()))


def file_of(item: bpy.types.Object, root: bpy.types.Object) -> str:
    data = as_obj(item, root).encode()
    file = program.folder("shapes") / f"{files.key_of(data)}.obj"
    program.write_whole(file, data)
    return file.as_posix()


def was_sent(shape: dict[str, Any]) -> bool:
    return re.search(r"/[0-9a-f]{16}\.obj$", shape.get("mesh", "")) is not None


def holds_crown(shape: dict[str, Any]) -> bool:
    return shape.get("role", "crown") in CROWN_ROLES


def sent_crown(document: Any) -> dict[str, Any] | None:
    return next((shape for shape in document.get("shapes", [])
                 if was_sent(shape) and holds_crown(shape)), None)


def scaled(shape: dict[str, Any], factor: float) -> dict[str, Any]:
    """As the Height slider does to the shapes of a crown."""
    return shape | {key: numpy.multiply(shape[key], factor).tolist()
                    for key in ("position", "size", "scale" if shape.get("mesh") else "")
                    if key in shape}


def without_sent(document: Any, roles: Container[str]) -> Any:
    """The tree's own stay."""
    return document | {"shapes": [shape for shape in document.get("shapes", [])
                                  if shape.get("role") not in roles or not was_sent(shape)]}


def is_touched(shape: dict[str, Any]) -> bool:
    return shape.get("role") in TOUCHED_ROLES


def with_own_set(root: bpy.types.Object, document: Any) -> Any:
    """As it stood before a ground or a support was sent, which may have made it a climber."""
    if not any(is_touched(shape) and was_sent(shape) for shape in document.get("shapes", [])):
        return document
    own = json.loads(root["treewright"].get("own_set", "{}"))
    if own.get("generator", document["generator"]) != document["generator"]:
        return own | {key: document[key] for key in ("seed", "season") if key in document}
    document = without_sent(document, TOUCHED_ROLES)
    document["shapes"] += [shape for shape in own.get("shapes", [])
                           if is_touched(shape) and shape not in document["shapes"]]
    spot = own.get("direction", {}).get("spot", [0, 0, 0])
    return document | {"direction": document.get("direction", {}) | {"spot": spot},
                       "grove": document.get("grove") or own.get("grove", [])}


def with_own_crown(root: bpy.types.Object, document: Any) -> Any:
    """In place of one that was sent, at the size that the tree now has."""
    if not (sent := sent_crown(document)):
        return document
    own = json.loads(root["treewright"].get("own_crown", "{}"))
    # A view that has no picture must not take the place of the tree's own.
    outline = {key: value for key, value in document.get("outline", {}).items() if value != ""}
    shapes = [scaled(shape, sent.get("scale", 1)) for shape in own.get("shapes", [])]
    shapes += [shape for shape in document["shapes"]
               if not (was_sent(shape) and holds_crown(shape))]
    loops = own.get("loops", []) + outline.get("loops", [])
    return document | {"shapes": shapes,
                       "outline": own.get("pictures", {}) | outline | {"loops": loops}}


def without_crown(root: bpy.types.Object, document: Any) -> tuple[Any, str]:
    """Also gives the tree's own, which with_own_crown() expects in its "own_crown"."""
    document = with_own_crown(root, document)
    shapes, outline = document.get("shapes", []), dict(document.get("outline", {}))
    own = {"shapes": [shape for shape in shapes if holds_crown(shape)],
           "loops": outline.pop("loops", []),
           "pictures": {view: outline.pop(view) for view in ("front", "side") if outline.get(view)}}
    return document | {"shapes": [shape for shape in shapes if not holds_crown(shape)],
                       "outline": outline}, json.dumps(own)
