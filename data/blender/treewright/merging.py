"""Carries the changes between two of our materials into one that the artist may have edited.

It is a three-way merge. Nodes are matched by name, and the artist wins where both have changed.
"""
from typing import Any

import bpy

# By node, with "" for the material itself: its "kind", and its "settings", "values" and "links".
State = dict[str, dict[str, Any]]
PLAIN_TYPES = {"BOOLEAN", "INT", "FLOAT", "ENUM", "STRING"}
# These follow what the artist looks at, and change no picture.
VIEWING = {"paint_active_slot", "preview_render_type", "use_preview_world", "use_nodes"}


def plain(value: Any) -> Any:
    return value if isinstance(value, (int, float, str)) else list(value)


def settings_of(item: Any, base: Any) -> dict[str, Any]:
    skipped = VIEWING.union(base.bl_rna.properties.keys()) - {"mute"}
    return {name: plain(getattr(item, name)) for name, about in item.bl_rna.properties.items()
            if about.type in PLAIN_TYPES and not about.is_readonly and name not in skipped}


def state_of(material: bpy.types.Material) -> State:
    settings = settings_of(material, bpy.types.ID)
    if bpy.app.version < (4, 1) and hasattr(material, "cycles"):
        settings["cycles"] = settings_of(material.cycles, bpy.types.PropertyGroup)
    state: State = {"": {"kind": "", "settings": settings, "values": {}, "links": {}}}
    for node in material.node_tree.nodes if material.node_tree else ():
        state[node.name] = {
            "kind": node.bl_idname, "settings": settings_of(node, bpy.types.Node), "links": {},
            "values": {socket.identifier: plain(socket.default_value) for socket in node.inputs
                       if socket.type in ("VALUE", "VECTOR", "RGBA")}}
    for link in material.node_tree.links if material.node_tree else ():
        state[link.to_node.name]["links"][link.to_socket.identifier] = [
            link.from_node.name, link.from_socket.identifier]
    return state


def socket_of(sockets: Any, identifier: str) -> Any:
    return next((socket for socket in sockets if socket.identifier == identifier), None)


def relink(tree: bpy.types.NodeTree, socket: Any, source: list[str] | None) -> None:
    if source is None:
        tree.links.remove(socket.links[0])
    elif source[0] in tree.nodes:
        tree.links.new(socket_of(tree.nodes[source[0]].outputs, source[1]), socket)


def merge(material: bpy.types.Material, before: State, fresh: bpy.types.Material) -> None:
    """`before` is what the material was when we made it."""
    tree, after = material.node_tree, state_of(fresh)
    added = [name for name in after if name not in before and name not in tree.nodes]
    for name in added:
        node, model = tree.nodes.new(after[name]["kind"]), fresh.node_tree.nodes[name]
        node.name, node.location = name, model.location
        if node.type == "TEX_IMAGE":
            node.image = model.image
        if node.type == "GROUP":
            node.node_tree = model.node_tree
    own = state_of(material)
    before = before | {name: own[name] for name in added}
    for name in after.keys() & before.keys() & own.keys():
        item = tree.nodes[name] if name else material
        for part in ("settings", "values", "links"):
            was, has, wanted = before[name][part], own[name][part], after[name][part]
            # Only links may come and go. Anything else that is new came with a newer Blender.
            keys = was.keys() | wanted.keys() if part == "links" else was.keys() & wanted.keys()
            for key in keys:
                if not has.get(key) == was.get(key) != wanted.get(key):
                    continue
                if part == "settings":
                    setattr(item, key, wanted[key])
                elif part == "values":
                    socket_of(item.inputs, key).default_value = wanted[key]
                else:
                    relink(tree, socket_of(item.inputs, key), wanted.get(key))
    remove_unlinked(tree, before.keys() - after.keys())


def remove_unlinked(tree: bpy.types.NodeTree, names: set[str]) -> None:
    """Those of them that feed nothing. The rest feed the artist's nodes."""
    while idle := [node for node in tree.nodes if node.name in names
                   and not any(socket.is_linked for socket in node.outputs)]:
        for node in idle:
            tree.nodes.remove(node)
