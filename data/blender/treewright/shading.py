"""The nodes of a material: bark with its displacement, or leaves that let light through."""
from typing import Any

import bpy

from .nodes import Graph, Input, Value

# As data/shaders/surface has them.
GLOW_TINT = (1.4, 1.25, 0.4)
GREYING_BENEATH, GAIN_BENEATH = 0.2, 0.25
YOUNG_SHOOT = (0.3, 0.22, 0.04)
# The mesh and the normal map already have most of the relief.
SHARE_OF_RELIEF = 0.25


def add_textures(graph: Graph, spec: dict[str, Any],
                 images: dict[str, bpy.types.Image]) -> dict[str, Value]:
    # Each shoot wears one of its texture's four colourings. Elsewhere this is zero.
    corner = graph.add("ShaderNodeAttribute", attribute_type="INSTANCER",
                       attribute_name="colouring")["Vector"]
    place = graph.add("ShaderNodeTexCoord")["UV"] + corner
    return {name: graph.add("ShaderNodeTexImage", {"Vector": place}, name=name, image=image,
                            extension="REPEAT" if spec["repeats"] else "EXTEND")
            for name, image in images.items()}


def leaf_colour(graph: Graph, colour: Value, underside: float) -> Value:
    """Paler beneath, and a little yellower on some shoots than on others."""
    beneath = graph.add("ShaderNodeNewGeometry")["Backfacing"] * underside
    grey = graph.math("DOT_PRODUCT", colour, (0, 1, 0))
    colour = colour + (grey - colour) * (beneath * GREYING_BENEATH)
    youth = graph.add("ShaderNodeAttribute", attribute_type="INSTANCER",
                      attribute_name="youth")["Fac"]
    return colour * (youth * YOUNG_SHOOT + (beneath * GAIN_BENEATH + 1))


def in_crowns_shade(graph: Graph, surface: Value) -> Value:
    """Eevee lets the sky shine through everything, so the tree brings its own shade."""
    own, shoots = (graph.add("ShaderNodeAttribute", attribute_type=kind, attribute_name="shade")
                   for kind in ("GEOMETRY", "INSTANCER"))
    return graph.add("ShaderNodeMixShader", {0: own["Fac"] + shoots["Fac"], 1: surface})


def shade(material: bpy.types.Material, spec: dict[str, Any],
          images: dict[str, bpy.types.Image]) -> None:
    material.use_nodes = True
    material.node_tree.nodes.clear()
    graph = Graph(material.node_tree)
    maps = add_textures(graph, spec, images)
    is_leaf = spec["translucency"] > 0
    colour = leaf_colour(graph, maps["colour"], spec["underside"]) if is_leaf else maps["colour"]
    bumps: dict[str, Input] = {}
    if "normal" in maps:
        bumps["Normal"] = graph.add("ShaderNodeNormalMap", {"Color": maps["normal"]})
    specular = "Specular IOR Level" if bpy.app.version >= (4, 0) else "Specular"
    surface = graph.add("ShaderNodeBsdfPrincipled", bumps | {
        "Base Color": colour, "Roughness": maps.get("roughness", spec["roughness"]),
        specular: 0.5 * spec["specular"]})
    if is_leaf:
        glow = colour * tuple(spec["translucency"] * tint for tint in GLOW_TINT)
        surface = graph.add("ShaderNodeAddShader", {
            0: surface, 1: graph.add("ShaderNodeBsdfTranslucent", bumps | {"Color": glow})})
    outputs: dict[str, Input] = {}
    if "height" in maps:
        outputs["Displacement"] = graph.add("ShaderNodeDisplacement", {
            "Height": maps["height"], "Scale": SHARE_OF_RELIEF * spec["relief"]})
    for target, shader in (("ALL", surface), ("EEVEE", in_crowns_shade(graph, surface))):
        if spec["is_cut_out"]:
            shader = graph.add("ShaderNodeMixShader", {
                0: maps["colour"]["Alpha"], 1: graph.add("ShaderNodeBsdfTransparent"), 2: shader})
        graph.add("ShaderNodeOutputMaterial", outputs | {"Surface": shader}, target=target)
    if spec["is_cut_out"] and bpy.app.version < (4, 2):
        # A cutoff would thin a distant crown, whose alpha Eevee has averaged.
        material.blend_method = material.shadow_method = "HASHED"
    graph.tree.nodes.active = maps["colour"].socket.node
    graph.arrange()
