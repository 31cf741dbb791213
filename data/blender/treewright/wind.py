"""Treewright's wind as geometry nodes, so that it plays without the add-on.

The equations are those of core/structure/wind/wind_model.h, and the bundle brings their constants.
"""
import math
import re

from .nodes import Graph, Input, Value

SWAYING_STEMS = 4  # The bundle hangs nothing on a deeper one.
RIPPLE_LIFT = 0.07
RIPPLE_DELAY = 1400.0  # On the wind's clock, for each metre through the foliage.


def attribute(graph: Graph, name: str, kind: str = "FLOAT") -> Value:
    return graph.add("GeometryNodeInputNamedAttribute", {"Name": name}, data_type=kind)


def with_vector(graph: Graph, points: Value, name: str, vector: Value) -> Value:
    return graph.add("GeometryNodeStoreNamedAttribute",
                     {"Geometry": points, "Name": name, "Value": vector}, data_type="FLOAT_VECTOR")


class Wind:
    def __init__(self, graph: Graph, inputs: Value, constants: str) -> None:
        self.graph = graph
        self.k = {name: float(value)
                  for name, value in re.findall(r"float k(\w+) = ([\d.]+);", constants)}
        place = graph.add("GeometryNodeObjectInfo", {"Object": graph.add("GeometryNodeSelfObject")})
        # The wind blows the same way through every tree of a scene, and reaches each in turn.
        self.breeze = graph.add(
            "ShaderNodeVectorRotate",
            {"Vector": inputs["Wind"] * inputs["Strength"], "Rotation": place["Rotation"]},
            rotation_type="EULER_XYZ", invert=True)
        lead = graph.math("DOT_PRODUCT", place["Location"],
                          (self.k["WindLeadX"], -self.k["WindLeadZ"], 0))
        self.clock = (graph.add("GeometryNodeInputSceneTime") + lead) * inputs["Tempo"]
        self.gusts = inputs["Gusts"]

    def sine(self, angle: Value) -> Value:
        return self.graph.math("SINE", angle)

    def swing(self, phase: Value) -> Value:
        gust = self.sine(phase * self.k["WindGustPace"]) * (self.gusts + self.k["WindCalmGust"])
        return self.sine(phase) + gust

    def push(self) -> Value:
        """Of a stem's point: how its tip bends, before it stiffens."""
        graph, k = self.graph, self.k
        motion = graph.add("ShaderNodeSeparateXYZ", {0: attribute(graph, "motion", "FLOAT_VECTOR")})
        flexibility, rate, start = motion["X"], motion["Y"], motion["Z"]
        phase = start + rate * self.clock
        across = graph.math("CROSS_PRODUCT", self.breeze, (0, 0, k["WindCrossSwing"]))
        push = (self.breeze * (self.swing(phase) + k["WindLean"])
                + across * self.swing(phase + start * k["WindCrossLead"]))
        return push * (flexibility * math.radians(k["WindBendShare"] / k["WindPaperSpeed"]))

    def sway(self, stems: Value) -> tuple[Value, Value]:
        """Where a point goes with the stems that bear it, and about how far it turns."""
        graph = self.graph
        stems = with_vector(graph, stems, "push", self.push())
        rest = graph.add("GeometryNodeInputPosition")
        pushes = attribute(graph, "push", "FLOAT_VECTOR")
        bearers, fractions = attribute(graph, "stem", "INT"), attribute(graph, "along")

        def of_stem(stem: Value, value: Value, kind: str) -> Value:
            return graph.add("GeometryNodeSampleIndex",
                             {"Geometry": stems, "Value": value, "Index": stem}, data_type=kind)

        position, stem, along, turns = rest, bearers, fractions, []
        for depth in range(SWAYING_STEMS):
            if depth > 0:
                stem, along = of_stem(stem, bearers, "INT"), of_stem(stem, fractions, "FLOAT")
            pivot = of_stem(stem, rest, "FLOAT_VECTOR")
            push = of_stem(stem, pushes, "FLOAT_VECTOR") * along
            push = push / (graph.math("LENGTH", push) * self.k["WindStiffening"] + 1)
            axis = graph.math("CROSS_PRODUCT", graph.math("NORMALIZE", position - pivot), push)
            position = graph.add("ShaderNodeVectorRotate", {
                "Vector": position, "Center": pivot, "Axis": axis,
                "Angle": graph.math("LENGTH", axis)})
            turns.append(axis)
        return position, sum(turns[1:], turns[0])

    def flutter(self, random: Input, clock: Value) -> Value:
        """A leaf's quick turn about its foot, as Euler angles."""
        graph, k = self.graph, self.k
        pace = graph.math("MULTIPLY_ADD", random, k["FlutterPaceSpread"], k["FlutterLeastPace"])
        phase = clock * pace + graph.math("MULTIPLY", random, k["FlutterPhaseSpread"])
        depth = graph.math("MINIMUM", self.gusts, k["FlutterMostGusts"]) * k["FlutterGustDepth"]
        gust = depth * self.sine(phase * k["FlutterGustPace"]) + 1
        speed = graph.math("LENGTH", self.breeze)
        axis = graph.add("ShaderNodeCombineXYZ", {
            "X": self.sine(phase) * k["FlutterPitch"],
            "Y": self.sine(phase * k["FlutterRollPace"]),
            "Z": self.sine(phase * k["FlutterYawPace"]) * k["FlutterYaw"]})
        return axis * (gust * speed / (speed + 1) * (2 * k["FlutterStrength"]))

    def rippled(self, surfaces: Value) -> Value:
        """With waves running through the blades."""
        graph = self.graph
        freedom = attribute(graph, "flutter")
        delay = graph.math("DOT_PRODUCT", graph.add("GeometryNodeInputPosition"), RIPPLE_DELAY)
        roll = graph.math("DOT_PRODUCT", self.flutter(0.5, self.clock + delay), (0, 0.5, 0))
        offset = graph.add("GeometryNodeInputNormal") * (roll * freedom * RIPPLE_LIFT)
        return graph.add("GeometryNodeSetPosition", {
            "Geometry": surfaces, "Selection": graph.math("GREATER_THAN", freedom, 0),
            "Offset": offset})
