"""Shares materials between trees, and keeps what the artist has done to them."""
import hashlib
import json
from typing import Any

import bpy

from . import images, levels, merging, shading
from .bundle import Bundle


def is_ours(material: bpy.types.Material | None) -> bool:
    """One that the artist has copied or renamed is theirs."""
    return material is not None and material.get("treewright_name") == material.name


def as_made(material: bpy.types.Material) -> merging.State:
    """Empty for one from the first release, which kept no record."""
    return dict(json.loads(material.get("treewright_made", "{}")))


def is_untouched(material: bpy.types.Material) -> bool:
    return (is_ours(material) and merging.state_of(material) == as_made(material)
            and not material.animation_data and not material.node_tree.animation_data
            and all(images.is_ours(node.image) for node in material.node_tree.nodes
                    if node.type == "TEX_IMAGE"))


def repaint(material: bpy.types.Material, bundle: Bundle, spec: dict[str, Any]) -> None:
    """Gives the image nodes that we made their new pictures."""
    for node in material.node_tree.nodes if material.node_tree else ():
        if node.name in spec["maps"] and images.is_ours(getattr(node, "image", None)):
            node.image = images.images_for(bundle, spec)[node.name]


def name_uniquely(material: bpy.types.Material) -> None:
    """Blender's own numbers would hide the last word, by which bark is told from leaves."""
    name, role = material["treewright_wanted_name"], material["treewright_role"]
    number = 1
    while bpy.data.materials.get(name, material) != material:
        number += 1
        name = f"{material['treewright_wanted_name'].removesuffix(role)}{number}_{role}"
    material.name = name
    material["treewright_name"] = material.name


def material_for(bundle: Bundle, spec: dict[str, Any], earlier: bpy.types.Material | None,
                 is_shared: bool) -> bpy.types.Material:
    """`earlier` had this role on the same tree, and passes on its edits."""
    key = hashlib.sha1(json.dumps(spec | {"name": ""}, sort_keys=True).encode()).hexdigest()[:16]
    if earlier and earlier.get("treewright_key") == key:
        return earlier
    for material in bpy.data.materials:
        if (material.get("treewright_key") == key and is_untouched(material)
                and (not earlier or is_untouched(earlier))):
            return material
    material = fresh = bpy.data.materials.new(spec["name"])
    shading.shade(fresh, spec, images.images_for(bundle, spec))
    made = json.dumps(merging.state_of(fresh))
    if earlier:
        material = earlier.copy() if is_shared or earlier.library else earlier
        repaint(material, bundle, spec)
        if before := as_made(material):
            merging.merge(material, before, fresh)
        else:
            made = "{}"
        bpy.data.materials.remove(fresh)
    material["treewright_key"], material["treewright_made"] = key, made
    material["treewright_wanted_name"], material["treewright_role"] = spec["name"], spec["role"]
    name_uniquely(material)
    return material


def worn_by(root: bpy.types.Object) -> dict[str, bpy.types.Material | None]:
    """By role. None where the artist has emptied a slot, which asks for a new material."""
    slots: dict[str, list[bpy.types.Material | None]] = {}
    for item in levels.objects_of(root):
        for role, slot in zip(item.data.get("treewright_roles", "").split(), item.material_slots):
            slots.setdefault(role, []).append(slot.material)
    return {role: next((material for material in worn if not is_ours(material)), worn[0])
            for role, worn in slots.items()}


def dress(root: bpy.types.Object, bundle: Bundle) -> list[bpy.types.Material]:
    """One for each of the bundle's materials."""
    kept = root["treewright"]["materials"]
    earlier = dict(kept.items()) | worn_by(root)
    others = {slot.material for item in bpy.data.objects if levels.root_of(item) != root
              for slot in item.material_slots}
    dressed: list[bpy.types.Material] = []
    for spec in bundle.header["materials"]:
        material = earlier.pop(spec["role"], None)
        if not material or is_ours(material):
            material = material_for(bundle, spec, material, material in others
                                    or material in [*earlier.values(), *dressed])
        elif material not in others:
            repaint(material, bundle, spec)
        dressed.append(material)
    # The artist's work on leaves must outlast a season that has none.
    root["treewright"]["materials"] = {role: material for role, material in earlier.items()
                                       if material and not is_untouched(material)}
    return dressed


def remove_unused() -> None:
    for material in bpy.data.materials[:]:
        if material.users == 0 and is_ours(material):
            bpy.data.materials.remove(material)
    for material in [material for material in bpy.data.materials if is_ours(material)]:
        if material["treewright_wanted_name"] not in bpy.data.materials:
            name_uniquely(material)
