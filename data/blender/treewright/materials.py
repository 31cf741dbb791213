"""Shares materials and images between trees, and keeps what the artist has done to them."""
import hashlib
import json
from typing import Any

import bpy

from . import shading
from .bundle import Bundle


def key_of(*things: Any) -> str:
    return hashlib.sha1(json.dumps(things, sort_keys=True).encode()).hexdigest()[:16]


def is_ours(material: bpy.types.Material | None) -> bool:
    """One that the artist has copied or renamed is theirs."""
    return material is not None and material.get("treewright_name") == material.name


def image_for(bundle: Bundle, key: str, name: str, is_colour: bool) -> bpy.types.Image:
    for image in bpy.data.images:
        if image.get("treewright_key") == key:
            return image
    png = bundle.block(bundle.header["images"][key])
    image = bpy.data.images.new(name, 1, 1)
    image.pack(data=png, data_len=len(png))
    image.source = "FILE"
    image.filepath_raw = f"//textures/{name}_{key[:6]}.png"  # For if it is ever unpacked.
    image.colorspace_settings.name = "sRGB" if is_colour else "Non-Color"
    image.alpha_mode = "CHANNEL_PACKED"
    image["treewright_key"] = key
    return image


def images_for(bundle: Bundle, spec: dict[str, Any]) -> dict[str, bpy.types.Image]:
    return {name: image_for(bundle, key, f"{spec['name']}_{name}", name == "colour")
            for name, key in spec["maps"].items()}


def repaint(material: bpy.types.Material, bundle: Bundle, spec: dict[str, Any]) -> None:
    """Gives the image nodes that we made their new pictures."""
    for node in material.node_tree.nodes if material.node_tree else ():
        if node.name in spec["maps"] and "treewright_key" in (getattr(node, "image", None) or ()):
            node.image = images_for(bundle, spec)[node.name]


def name_uniquely(material: bpy.types.Material) -> None:
    """Blender's own numbers would hide the last word, by which bark is told from leaves."""
    name, role = material["treewright_wanted_name"], material["treewright_role"]
    number = 1
    while bpy.data.materials.get(name, material) != material:
        number += 1
        name = f"{material['treewright_wanted_name'].removesuffix(role)}{number}_{role}"
    material.name = name
    material["treewright_name"] = material.name


def material_for(bundle: Bundle, spec: dict[str, Any],
                 earlier: bpy.types.Material | None) -> bpy.types.Material:
    """`earlier` had this role on the same tree. Its edits stay if only the pictures are new."""
    settings = key_of(spec | {"name": "", "maps": sorted(spec["maps"])})
    key = key_of(settings, spec["maps"])
    for material in bpy.data.materials:
        if material.get("treewright_key") == key and is_ours(material):
            return material
    if earlier and earlier.get("treewright_settings") == settings:
        material = earlier.copy()
        repaint(material, bundle, spec)
    else:
        material = bpy.data.materials.new(spec["name"])
        shading.shade(material, spec, images_for(bundle, spec))
    material.diffuse_color = (*spec["mean_colour"], 1)
    material.roughness = 1
    material["treewright_key"], material["treewright_settings"] = key, settings
    material["treewright_wanted_name"], material["treewright_role"] = spec["name"], spec["role"]
    name_uniquely(material)
    return material


def remove_unused() -> None:
    for material in bpy.data.materials[:]:
        if material.users == 0 and is_ours(material):
            bpy.data.materials.remove(material)
    for material in [material for material in bpy.data.materials if is_ours(material)]:
        if material["treewright_wanted_name"] not in bpy.data.materials:
            name_uniquely(material)
    for image in bpy.data.images[:]:
        if image.users == 0 and "treewright_key" in image:
            bpy.data.images.remove(image)
