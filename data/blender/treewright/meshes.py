"""Makes the mesh of one level, or finds one that another tree already has."""
from typing import Any

import bpy
import numpy

from .bundle import Bundle

# By an attribute's type: its numbers, how many a point has, and what Blender calls them.
LAYOUTS = {"INT": ("<i4", 1, "value"), "FLOAT": ("<f4", 1, "value"),
           "FLOAT_VECTOR": ("<f4", 3, "vector")}


def add_faces(mesh: bpy.types.Mesh, bundle: Bundle, level: dict[str, Any]) -> None:
    slots = bundle.array(level["slots"], "<i4")
    mesh.loops.add(3 * len(slots))
    mesh.loops.foreach_set("vertex_index", bundle.array(level["corners"], "<i4"))
    mesh.polygons.add(len(slots))
    mesh.polygons.foreach_set("loop_start", numpy.arange(0, 3 * len(slots), 3, dtype="<i4"))
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", numpy.full(len(slots), 3, dtype="<i4"))
    mesh.polygons.foreach_set("use_smooth", numpy.ones(len(slots), dtype=bool))
    mesh.attributes.new("material_index", "INT", "FACE").data.foreach_set("value", slots)
    mesh.uv_layers.new(name="UVMap", do_init=False).data.foreach_set(
        "uv", bundle.array(level["uvs"], "<f4"))


def make_mesh(name: str, bundle: Bundle, level: dict[str, Any]) -> bpy.types.Mesh:
    mesh = bpy.data.meshes.new(name)
    positions = bundle.array(level["positions"], "<f4")
    mesh.vertices.add(len(positions) // 3)
    mesh.vertices.foreach_set("co", positions)
    add_faces(mesh, bundle, level)
    for attribute, spec in level["attributes"].items():
        kind, width, field = LAYOUTS[spec["type"]]
        given = bundle.array(spec["values"], kind)
        values = numpy.zeros(width * len(mesh.vertices), dtype=kind)
        values[width * spec["first"]:width * spec["first"] + len(given)] = given
        mesh.attributes.new(attribute, spec["type"], "POINT").data.foreach_set(field, values)
    mesh.update(calc_edges=True)
    return mesh


def mesh_for(name: str, bundle: Bundle, level: dict[str, Any],
             materials: list[bpy.types.Material]) -> bpy.types.Mesh:
    for mesh in bpy.data.meshes:
        if (mesh.get("treewright_key") == level["key"] and mesh.materials[:] == materials
                and not mesh.library):
            return mesh
    mesh = make_mesh(name, bundle, level)
    for material in materials:
        mesh.materials.append(material)
    mesh["treewright_key"] = level["key"]
    mesh["treewright_roles"] = " ".join(
        bundle.header["materials"][index]["role"] for index in level["materials"])
    return mesh
