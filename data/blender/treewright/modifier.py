"""The geometry nodes that take a level's mesh apart, sway it, and put a shoot at every place."""
import bpy

from .nodes import Graph, Value, add_socket, input_key
from .wind import Wind, attribute, with_vector

# The roles of a mesh's points, as core/export/blender/level.h gives them.
SURFACE, PLACEMENT, STEM, FIRST_PROTOTYPE = range(4)
GOLDEN_RATIO = 0.618034
LEAST_PACE = 0.3  # A whole shoot swings less far than a leaf, and more slowly.


def add_sockets(group: bpy.types.NodeTree) -> None:
    add_socket(group, "Geometry", "NodeSocketGeometry")
    add_socket(group, "Geometry", "NodeSocketGeometry", is_output=True)
    strength = add_socket(group, "Strength", "NodeSocketFloat")
    strength.default_value, strength.min_value, strength.max_value = 1, 0, 10
    strength.description = "Times the tree's own wind. At 0 the tree stands still"
    add_socket(group, "Wind", "NodeSocketVector").description = "Its direction and speed"
    add_socket(group, "Gusts", "NodeSocketFloat").description = "How uneven the wind is"
    add_socket(group, "Tempo", "NodeSocketFloat").description = "How quickly the stems swing"


def make_group(prototypes: int, constants: str) -> bpy.types.NodeTree:
    group = bpy.data.node_groups.new(f"Treewright tree of {prototypes} shoots", "GeometryNodeTree")
    group["treewright_prototypes"] = prototypes
    add_sockets(group)
    graph = Graph(group)
    inputs = graph.add("NodeGroupInput")
    wind = Wind(graph, inputs, constants)
    roles = attribute(graph, "role", "INT")

    def with_role(mesh: Value, role: int) -> Value:
        return graph.add("GeometryNodeSeparateGeometry",
                         {"Geometry": mesh, "Selection": graph.math("COMPARE", roles, role, 0.1)})

    def swayed(mesh: Value) -> Value:
        return graph.add("GeometryNodeSetPosition", {"Geometry": mesh, "Position": position})

    surfaces = with_role(inputs, SURFACE)
    placements = with_role(surfaces["Inverted"], PLACEMENT)
    stems = with_role(placements["Inverted"], STEM)
    position, turn = wind.sway(stems)

    freedom = attribute(graph, "flutter")
    random = graph.math("FRACT", graph.add("GeometryNodeInputIndex") * GOLDEN_RATIO)
    tremor = wind.flutter(random, wind.clock * (freedom * (1 - LEAST_PACE) + LEAST_PACE)) * freedom
    points = swayed(
        with_vector(graph, with_vector(graph, placements, "turn", turn), "tremor", tremor))
    shoots, blades = graph.add("GeometryNodeJoinGeometry"), wind.rippled(stems["Inverted"])
    for index in range(prototypes):
        graph.feed(shoots.socket.node.inputs[0], graph.add("GeometryNodeInstanceOnPoints", {
            "Points": points, "Instance": with_role(blades, FIRST_PROTOTYPE + index),
            "Selection": graph.math("COMPARE", attribute(graph, "prototype", "INT"), index, 0.1),
            "Rotation": attribute(graph, "turned", "FLOAT_VECTOR"),
            "Scale": attribute(graph, "size")}))
    shoots = graph.add("GeometryNodeRotateInstances", {
        "Instances": shoots, "Rotation": attribute(graph, "tremor", "FLOAT_VECTOR")})
    shoots = graph.add("GeometryNodeRotateInstances", {
        "Instances": shoots, "Rotation": attribute(graph, "turn", "FLOAT_VECTOR"),
        "Pivot Point": graph.add("GeometryNodeInputPosition"), "Local Space": False})

    tree = graph.add("GeometryNodeJoinGeometry", {0: swayed(wind.rippled(surfaces))})
    graph.feed(tree.socket.node.inputs[0], shoots)
    graph.add("NodeGroupOutput", {0: tree})
    graph.arrange()
    return group


def of(item: bpy.types.Object) -> bpy.types.Modifier | None:
    return next((modifier for modifier in item.modifiers if modifier.type == "NODES"
                 and modifier.node_group and "treewright_prototypes" in modifier.node_group), None)


def fit(item: bpy.types.Object, prototypes: int, constants: str) -> None:
    """The modifier keeps its place in the stack, and its values."""
    modifier = of(item) or item.modifiers.new("Treewright", "NODES")
    if modifier.node_group and modifier.node_group.get("treewright_prototypes") == prototypes:
        return
    made_by_blender = None if of(item) else modifier.node_group
    modifier.node_group = next(
        (group for group in bpy.data.node_groups
         if group.get("treewright_prototypes") == prototypes), None
    ) or make_group(prototypes, constants)
    if made_by_blender:
        bpy.data.node_groups.remove(made_by_blender)


def set_inputs(item: bpy.types.Object, values: dict[str, float | list[float]]) -> None:
    if modifier := of(item):
        for name, value in values.items():
            key = input_key(modifier.node_group, name)
            if isinstance(value, list):
                modifier[key][:] = value
            else:
                modifier[key] = float(value)
        item.update_tag()


def inputs_of(item: bpy.types.Object) -> dict[str, float | list[float]]:
    if not (modifier := of(item)):
        return {}
    values = {name: modifier[input_key(modifier.node_group, name)]
              for name in ("Strength", "Wind", "Gusts", "Tempo")}
    return values | {"Wind": list(values["Wind"])}
