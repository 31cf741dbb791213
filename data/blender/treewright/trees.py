"""Puts a bundle into the scene, as a new tree or in place of an old one.

All that a tree needs later is in its first level's "treewright" property, which docs/blender.md
describes. Its sliders are plain custom properties beside that.
"""
import json
from typing import Any

import bpy

from . import levels, materials, meshes, modifier
from .bundle import Bundle

FORMAT = 1
CLEAR_LAYERS = 64  # Cycles draws black once a ray has passed more than it allows.


def controls_of(root: bpy.types.Object) -> list[dict[str, Any]]:
    """The sliders, with the values that the recipe has."""
    return list(json.loads(root["treewright"].get("controls", "[]")))


def set_controls(root: bpy.types.Object, controls: list[dict[str, Any]]) -> None:
    for key in {old["key"] for old in controls_of(root)} - {new["key"] for new in controls}:
        root.pop(key, None)
    for control in controls:
        kind = type(control["value"])
        least, most, first, last = (kind(max(min(end, 2**31 - 1), 1 - 2**31))
                                    for end in control["range"] + control["slider"])
        root[control["key"]] = control["value"]
        root.id_properties_ui(control["key"]).update(
            min=least, max=most, soft_min=first, soft_max=last,
            description=control["help"].rstrip("."))
    root["treewright"]["controls"] = json.dumps(controls)


def worn_materials(root: bpy.types.Object) -> dict[str, bpy.types.Material]:
    """By role. It also notes the artist's own, which outlast a season without that role."""
    worn: dict[str, bpy.types.Material] = {}
    own = root["treewright"]["materials"]
    for item in reversed(levels.objects_of(root)):
        for role, slot in zip(item.data.get("treewright_roles", "").split(), item.material_slots):
            if slot.material and (role not in worn or materials.is_ours(worn[role])):
                worn[role] = slot.material
    for role, material in worn.items():
        if materials.is_ours(material):
            own.pop(role, None)
        else:
            own[role] = material
    return worn


def dress(root: bpy.types.Object, bundle: Bundle) -> list[bpy.types.Material]:
    """One for each of the bundle's materials."""
    worn = worn_materials(root)
    others = {slot.material for item in bpy.data.objects if levels.root_of(item) != root
              for slot in item.material_slots}
    dressed = []
    for spec in bundle.header["materials"]:
        own = root["treewright"]["materials"].get(spec["role"])
        if own and own not in others:
            materials.repaint(own, bundle, spec)
        dressed.append(own or materials.material_for(bundle, spec, worn.get(spec["role"])))
    return dressed


def update(root: bpy.types.Object, bundle: Bundle) -> None:
    """Objects stay as they are, so their places, modifiers and children do too."""
    header, kept = bundle.header, root["treewright"]
    levels.family_of(root)
    dressed = dress(root, bundle)
    weather = json.loads(kept.get("weather", "{}"))
    changed = {name: now for name, now in header["weather"].items() if weather.get(name) != now}
    before = {item.data for item in levels.objects_of(root)}
    for index, level in enumerate(header["levels"]):
        mesh = meshes.mesh_for(f"{header['name']} {level['name']}", bundle, level,
                               [dressed[material] for material in level["materials"]])
        item = levels.object_for(root, index, level["name"], mesh)
        item.data = mesh
        for slot in item.material_slots:
            slot.link = "DATA"
        is_new = modifier.of(item) is None
        inputs = header["weather"] | modifier.inputs_of(root) if is_new else {}
        modifier.fit(item, level["prototypes"], header["wind_constants"])
        modifier.set_inputs(item, inputs | changed)
    if header["is_finished"]:
        levels.remove_from(root, len(header["levels"]))
    for mesh in before:
        if mesh.users == 0:
            bpy.data.meshes.remove(mesh)
    materials.remove_unused()
    set_controls(root, header["controls"])
    kept["recipe"], kept["is_finished"] = header["recipe"], header["is_finished"]
    kept["weather"], kept["warnings"] = json.dumps(header["weather"]), "\n".join(header["warnings"])


def add(bundle: Bundle) -> bpy.types.Object:
    """At the 3D cursor, and selected."""
    name, context = bundle.header["name"], bpy.context
    root = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    root["treewright"] = {"format": FORMAT, "materials": {}, "shapes": {}}
    root.location = context.scene.cursor.location
    holder = context.view_layer.active_layer_collection.collection
    if levels.LEVEL in holder:
        holder = levels.holder_of(levels.holder_of(holder))
    holder.objects.link(root)
    update(root, bundle)
    select(root)
    return root


def select(item: bpy.types.Object) -> None:
    objects = bpy.context.view_layer.objects
    for other in objects.selected[:]:
        other.select_set(False)
    item.select_set(True)
    objects.active = item


def suit_renderer(scene: bpy.types.Scene) -> str:
    """Says what it changed, if anything."""
    cycles = getattr(scene, "cycles", None)
    if cycles is None or cycles.transparent_max_bounces >= CLEAR_LAYERS:
        return ""
    cycles.transparent_max_bounces = CLEAR_LAYERS
    return f"Cycles' transparent bounces were raised to {CLEAR_LAYERS}, or crowns would go black"
