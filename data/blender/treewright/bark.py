"""The nodes by which one bark gives way to the next, and lichen and moss grow on both.

They follow data/shaders/surface/bark.glsl. Most are in two groups that all materials share.
"""
from collections.abc import Callable
from typing import Any

import bpy

from .nodes import Graph, Input, Value, add_socket

# A .blend may hold the groups of an earlier release, which have other sockets.
EDITION = 2
# A bark's own height map has its smooth surface at this grey.
LEVEL = 0.6
THICKEST_MOSS = 0.72


def clamped(value: Value) -> Value:
    return value.graph.add("ShaderNodeClamp", {0: value})


def split(vector: Value) -> Value:
    return vector.graph.add("ShaderNodeSeparateXYZ", {0: vector})


def mixed(own: Value, other: Input, share: Input) -> Value:
    """The first comes first in the nodes too, as Blender's exporters take that texture."""
    return own - (own - other) * share


def past_half(amount: Value, ragged: Value, softness: Input) -> Value:
    return clamped((amount - ragged * amount * (amount - 1.0) * 4.0 - 0.5) / softness + 0.5)


def share_of_older(graph: Graph, given: Value) -> Value:
    age = graph.add("ShaderNodeAttribute", attribute_name="bark_age")["Fac"]
    age = clamped(age - given["First age"])
    older = past_half(age, (given["Patches"] - 0.5) * 0.8 - (given["Height"] - LEVEL) * 0.45,
                      given["Softness"])
    return mixed(older, graph.math("MAXIMUM", older, age), given["Softness"] * 1.3)


def overgrown(graph: Graph, given: Value) -> Value:
    darkening = split(graph.add("ShaderNodeAttribute", attribute_name="weathering")["Vector"])
    moss, lichen = darkening["Y"], darkening["Z"]
    rosette = split(given["Noises"])
    grit, cushion, crest = rosette["Y"] - 0.5, rosette["Z"] - 0.5, given["Height"] - LEVEL
    crust = clamped((rosette + lichen * 0.75 + crest * 0.35 + grit * 0.2 - 0.95) * 16.0)
    patches = given["Patches"] - 0.5
    mottle = (cushion * 1.3 + patches * 0.9 + grit * 0.8) * (given["Older"] * -1.0 + 1.0) + 1.0
    colour = mixed(given["Colour"] * mottle, given["Lichen"] * (grit + 1.0),
                   crust * clamped(lichen * 8.0) * 0.62)
    colour = mixed(colour, colour * (0.76, 0.82, 0.6), clamped(moss * 2.5))
    green = mixed(given["Moss"], given["Moss"] * (0.95, 0.68, 0.75), clamped(patches * -4.0 + 0.3))
    tufts = graph.math("MAXIMUM", grit * 2.2 + cushion * 1.6 + crest * 0.7 + 1.0, 0.2)
    colour = mixed(colour, green * tufts,
                   past_half(graph.math("MINIMUM", moss, THICKEST_MOSS),
                             cushion + grit * 0.6 + patches * 0.5 + crest * 0.3, 0.12))
    return colour - colour * darkening


def call(graph: Graph, name: str, formula: Callable[[Graph, Value], Value], kind: str,
         inputs: dict[str, tuple[str, Input]]) -> Value:
    """Adds a node of the group that holds the formula. `kind` is that of its result."""
    mark = f"{name} {EDITION}"
    group = next((own for own in bpy.data.node_groups if own.get("treewright_bark") == mark), None)
    if not group:
        group = bpy.data.node_groups.new(f"Treewright bark {name}", "ShaderNodeTree")
        group["treewright_bark"] = mark
        for socket, (socket_kind, _) in inputs.items():
            add_socket(group, socket, f"NodeSocket{socket_kind}")
        add_socket(group, "Result", f"NodeSocket{kind}", is_output=True)
        inner = Graph(group)
        inner.add("NodeGroupOutput", {0: formula(inner, inner.add("NodeGroupInput"))})
        inner.arrange()
    return graph.add("ShaderNodeGroup", {socket: item for socket, (_, item) in inputs.items()},
                     node_tree=group)


def weathered(graph: Graph, bark: dict[str, Any], maps: dict[str, Value]) -> dict[str, Value]:
    """Returns the maps, with the colour and the normal that the surface is to have."""
    graph.part = "Age"
    older = call(graph, "age", share_of_older, "Float", {
        "Height": ("Float", maps["older_height"]), "Patches": ("Float", maps["growth"]["Alpha"]),
        "First age": ("Float", bark["first_age"]), "Softness": ("Float", bark["softness"])})
    share = older if bark["is_older"] else graph.math("SUBTRACT", 1.0, older)
    normal = mixed(maps["normal"], maps["other_normal"], share)
    colour = call(graph, "growth", overgrown, "Vector", {
        "Colour": ("Vector", mixed(maps["colour"], maps["other_colour"], share)),
        "Height": ("Float", maps["older_height"]), "Noises": ("Vector", maps["growth"]),
        "Patches": ("Float", maps["growth"]["Alpha"]), "Older": ("Float", older),
        "Lichen": ("Vector", tuple(bark["lichen"])), "Moss": ("Vector", tuple(bark["moss"]))})
    graph.part = "Dust"
    dust = split((maps["dust"] - 0.5) * bark["corkiness"])
    grit = graph.add("ShaderNodeCombineXYZ", {0: dust["Z"], 1: dust["Y"]})
    return maps | {"colour": colour * (dust["Y"] * 1.1 + dust["Z"] * 0.8 + 1.0),
                   "normal": normal + grit * 0.55}
