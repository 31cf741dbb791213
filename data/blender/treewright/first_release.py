"""Finds the files of a tree that the first release saved, which packed none of them."""
import json
import os
from pathlib import PurePosixPath
from typing import Any

import bpy

from . import files, materials

MAPS = ("colour", "normal", "roughness", "height")


def with_shapes(root: bpy.types.Object, document: Any) -> Any:
    """It kept those that were sent from Blender as text."""
    texts, shapes = root["treewright"].get("shapes", {}), []
    for shape in document.get("shapes", []):
        name = PurePosixPath(shape.get("mesh", "")).name
        if name in texts and not os.path.isfile(shape["mesh"]):
            shape = shape | {"mesh": files.write_out({shape["mesh"]: texts[name].encode()})}
        shapes.append(shape)
    return document | {"shapes": shapes} if shapes else document


def with_bark(root: bpy.types.Object, document: Any) -> Any:
    """The bark's packed textures are the artist's own pictures, so they can stand in for those."""
    bark, was = document["bark"], json.loads(root["treewright"]["recipe"])["bark"]
    paths = [bark["image"], bark["bump_image"]]
    material = materials.worn_by(root).get("bark")
    if (paths != [was["image"], was["bump_image"]] or not material or not material.node_tree
            or all(files.is_there(path) for path in paths if path)):
        return document
    nodes = material.node_tree.nodes
    maps = {name: getattr(nodes.get(name), "image", None) for name in MAPS}
    pngs = {f"/bark_{name}.png": bytes(image.packed_file.data) for name, image in maps.items()
            if image and image.packed_file and "treewright_key" in image}
    if "/bark_colour.png" not in pngs:
        return document
    return document | {"format": max(document["format"], 2), "bark": bark | {
        "image": files.write_out(pngs), "bump_image": "", "whole_set": True}}


def restored(root: bpy.types.Object, document: Any) -> Any:
    """As files.restored()."""
    return with_bark(root, with_shapes(root, document))
