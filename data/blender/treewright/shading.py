"""The nodes of a material: bark with its displacement, or leaves that let light through."""
from typing import Any

import bpy

from .bark import weathered
from .nodes import Graph, Input, Value

# As data/shaders/surface has them.
ROUGHNESS_BENEATH, SHEEN_OF_WAX = 0.75, 0.7
YOUNG_SHOOT = (0.3, 0.22, 0.04)
# The mesh and the normal map already have most of the relief.
SHARE_OF_RELIEF = 0.25


def add_textures(graph: Graph, spec: dict[str, Any],
                 images: dict[str, bpy.types.Image]) -> dict[str, Value]:
    graph.part = "Texture"
    # Each shoot wears one of its texture's four colourings. Elsewhere this is zero.
    corner = graph.add("ShaderNodeAttribute", attribute_type="INSTANCER",
                       attribute_name="colouring")["Vector"]
    place = graph.add("ShaderNodeTexCoord")["UV"] + corner
    scales = spec.get("bark", {}).get("scales", {})
    if "growth" in images:
        images = images | {"dust": images["growth"]}
    return {name: graph.add("ShaderNodeTexImage",
                            {"Vector": place * tuple(scales[name]) if name in scales else place},
                            name=name, image=image,
                            extension="REPEAT" if spec["repeats"] else "EXTEND")
            for name, image in images.items()}


def on_shoot(graph: Graph, name: str) -> Value:
    """An instance has it, or else the mesh itself, where that is wood or has been made real."""
    own, shoots = (graph.add("ShaderNodeAttribute", attribute_type=kind, attribute_name=name)
                   for kind in ("GEOMETRY", "INSTANCER"))
    return own["Fac"] + shoots["Fac"]


def leaf_colour(graph: Graph, colour: Value) -> Value:
    """Of its upper side. It is a little yellower on some shoots than on others."""
    graph.part = "Leaf"
    return colour * (on_shoot(graph, "youth") * YOUNG_SHOOT + 1)


def in_crowns_shade(graph: Graph, surface: Value, alpha: Value | None) -> Value:
    """Eevee lets the sky shine through everything, so the tree brings its own shade."""
    graph.part = "Shade"
    inputs: dict[int, Input] = {0: on_shoot(graph, "shade"), 1: surface}
    if alpha:
        graph.part = "Gaps"
        inputs[2] = graph.add("ShaderNodeMixShader",
                              {0: alpha, 1: graph.add("ShaderNodeBsdfTransparent")})
    graph.part = "Shade"
    return graph.add("ShaderNodeMixShader", inputs)


def add_surface(graph: Graph, spec: dict[str, Any], maps: dict[str, Value],
                alpha: Value | None) -> Value:
    """The alpha goes into the Principled BSDF, which is where Blender's exporters look for it."""
    is_leaf = spec["translucency"] > 0
    colour = upper = leaf_colour(graph, maps["colour"]) if is_leaf else maps["colour"]
    roughness = maps.get("roughness", spec["roughness"])
    if is_leaf:
        beneath = graph.add("ShaderNodeNewGeometry")["Backfacing"]
        colour = upper * (beneath * tuple(gain - 1 for gain in spec["gain_beneath"]) + 1)
        roughness = graph.math("MAXIMUM", beneath * ROUGHNESS_BENEATH, roughness)
    graph.part = "Surface"
    bumps: dict[str, Input] = {}
    if "normal" in maps:
        bumps["Normal"] = graph.add("ShaderNodeNormalMap", {"Color": maps["normal"]})
    specular = "Specular IOR Level" if bpy.app.version >= (4, 0) else "Specular"
    surface = graph.add("ShaderNodeBsdfPrincipled", bumps | {
        "Base Color": colour, "Roughness": roughness,
        specular: 0.5 * (SHEEN_OF_WAX if is_leaf else spec["specular"]),
        "Alpha": alpha or 1.0}, name="Principled BSDF")
    if not is_leaf:
        return surface
    graph.part = "Glow"
    glow = upper * tuple(spec["glow"])
    if "veining" in maps:
        glow = glow * maps["veining"]
    return graph.add("ShaderNodeAddShader", {0: surface, 1: graph.add(
        "ShaderNodeBsdfTranslucent", bumps | {"Color": glow * alpha if alpha else glow})})


def shade(material: bpy.types.Material, spec: dict[str, Any],
          images: dict[str, bpy.types.Image]) -> None:
    """A node that does the same job has the same name in every material, as merging.py needs."""
    if bpy.app.version < (5, 0):
        material.use_nodes = True
    material.diffuse_color, material.roughness = (*spec["mean_colour"], 1), 1
    material.node_tree.nodes.clear()
    graph = Graph(material.node_tree)
    maps = add_textures(graph, spec, images)
    alpha = maps["colour"]["Alpha"] if spec["is_cut_out"] else None
    worn = weathered(graph, spec["bark"], maps) if "bark" in spec else maps
    surface = add_surface(graph, spec, worn, alpha)
    shaded = in_crowns_shade(graph, surface, alpha)
    graph.part = "Output"
    outputs: dict[str, Input] = {}
    if "height" in maps:
        outputs["Displacement"] = graph.add("ShaderNodeDisplacement", {
            "Height": maps["height"], "Scale": SHARE_OF_RELIEF * spec["relief"]})
    for target, shader in (("ALL", surface), ("EEVEE", shaded)):
        graph.add("ShaderNodeOutputMaterial", outputs | {"Surface": shader}, target=target)
    if alpha and bpy.app.version < (4, 2):
        # A cutoff would thin a distant crown, whose alpha Eevee has averaged.
        material.blend_method = material.shadow_method = "HASHED"
    graph.tree.nodes.active = maps["colour"].socket.node
    graph.arrange()
