"""Writes node trees as formulas, in the same way for every version of Blender."""
from collections import Counter
from typing import Any, TypeAlias

import bpy


def socket_named(sockets: Any, name: str | int) -> Any:
    """Older nodes have a socket of one name for every type, of which one is enabled."""
    enabled = [socket for socket in sockets if socket.enabled]
    if isinstance(name, int):
        return enabled[name]
    # Blender 5 renamed some, such as Fac, but kept their identifiers.
    return ([socket for socket in enabled if socket.name == name]
            or [socket for socket in enabled if socket.identifier == name])[0]


class Value:
    """What a node puts out. Arithmetic on it adds nodes."""

    def __init__(self, graph: "Graph", socket: Any) -> None:
        self.graph, self.socket = graph, socket

    def __getitem__(self, name: str) -> "Value":
        """Another output of the same node."""
        return Value(self.graph, socket_named(self.socket.node.outputs, name))

    def __add__(self, other: "Input") -> "Value":
        return self.graph.math("ADD", self, other)

    def __sub__(self, other: "Input") -> "Value":
        return self.graph.math("SUBTRACT", self, other)

    def __mul__(self, other: "Input") -> "Value":
        return self.graph.math("MULTIPLY", self, other)

    def __truediv__(self, other: "Input") -> "Value":
        return self.graph.math("DIVIDE", self, other)


Input: TypeAlias = Value | float | str | tuple[float, ...] | bpy.types.Object


def is_vector(item: Input) -> bool:
    if isinstance(item, Value):
        return item.socket.type not in ("VALUE", "INT", "BOOLEAN")
    return isinstance(item, tuple)


class Graph:
    def __init__(self, tree: bpy.types.NodeTree) -> None:
        self.tree = tree
        self.part = ""
        self.counts: Counter[str] = Counter()

    def add(self, kind: str, inputs: dict[Any, Input] | None = None, **settings: Any) -> Value:
        """Gives the new node's first output. Its name depends only on the present part."""
        node = self.tree.nodes.new(kind)
        if self.part:
            stem = f"{self.part} {kind.removeprefix('ShaderNode')}"
            self.counts[stem] += 1
            node.name = f"{stem} {self.counts[stem]}"
        for name, setting in settings.items():
            setattr(node, name, setting)
        for name, item in (inputs or {}).items():
            self.feed(socket_named(node.inputs, name), item)
        return Value(self, next((socket for socket in node.outputs if socket.enabled), None))

    def feed(self, socket: Any, item: Input) -> None:
        if isinstance(item, Value):
            self.tree.links.new(item.socket, socket)
        elif socket.type == "VECTOR" and not is_vector(item):
            socket.default_value = (item, item, item)
        else:
            socket.default_value = item

    def math(self, operation: str, *items: Input) -> Value:
        kind = "ShaderNodeVectorMath" if any(map(is_vector, items)) else "ShaderNodeMath"
        return self.add(kind, dict(enumerate(items)), operation=operation)

    def arrange(self) -> None:
        """In columns, each to the left of all that it feeds."""
        depths = {node.name: 0 for node in self.tree.nodes}
        for link in reversed(self.tree.links[:]):
            source = link.from_node.name
            depths[source] = max(depths[source], depths[link.to_node.name] + 1)
        rows: dict[int, int] = {}
        for node in self.tree.nodes:
            depth = depths[node.name]
            rows[depth] = rows.get(depth, -1) + 1
            node.location = (-300 * depth, -300 * rows[depth])


def add_socket(group: bpy.types.NodeTree, name: str, kind: str, is_output: bool = False) -> Any:
    if bpy.app.version >= (4, 0):
        return group.interface.new_socket(name, in_out="OUTPUT" if is_output else "INPUT",
                                          socket_type=kind)
    return (group.outputs if is_output else group.inputs).new(kind, name)
