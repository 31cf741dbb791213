"""Has Blender's glTF exporter write each tree's level on view, with its foliage."""
from collections.abc import Iterable
from typing import Any

import bpy

from . import levels, stand_ins

is_on = False  # The exporter also calls a copy of the add-on that has given way to another.


def with_instanced(items: Iterable[bpy.types.Object]) -> set[bpy.types.Object]:
    found = set(items)
    for collection in {item.instance_collection for item in found if item.is_instancer} - {None}:
        found |= with_instanced(collection.all_objects)
    return found


def begin(settings: dict[str, Any]) -> None:
    if is_on:
        items = bpy.context.view_layer.objects.selected if settings["gltf_selected"] else (
            item for scene in bpy.data.scenes for item in scene.objects)
        stand_ins.exported.update(stand_ins.on_view(with_instanced(items)))
        stand_ins.guard()
        bpy.context.view_layer.update()


def end(*_: object) -> None:
    if stand_ins.exported:
        stand_ins.exported.clear()
        stand_ins.guard()


class Hooks:
    def gather_tree_filter_tag_hook(self, tree: Any, _: object) -> None:
        """The other levels would arrive in the same place, and all be drawn."""
        for node in tree.nodes.values():
            item = node.blender_object
            if isinstance(item, bpy.types.Object) and levels.is_hidden_level(item.original):
                node.keep_tag = False

    def gather_material_hook(self, exported: Any, material: bpy.types.Material, _: object) -> None:
        """Blended leaves sort wrongly. Those of the first release would be solid cards."""
        if "treewright_role" in material and material.node_tree and any(
                node.type == "BSDF_TRANSPARENT" for node in material.node_tree.nodes):
            exported.alpha_mode = "MASK"
