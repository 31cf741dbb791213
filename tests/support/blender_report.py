"""Run by Blender: imports the file named last, with default settings, and describes the result."""
import sys
from pathlib import Path

import bpy
import numpy

# Blender 3.4's glTF importer uses a name that Debian 12's numpy has dropped.
setattr(numpy, "bool", bool)


def points_at(frame: int) -> list[tuple[float, ...]]:
    bpy.context.scene.frame_set(frame)
    posed = [item.evaluated_get(bpy.context.evaluated_depsgraph_get()) for item in items]
    return [tuple(item.matrix_world @ vertex.co) for item in posed for vertex in item.data.vertices]


def travel(first: int, second: int) -> float:
    steps = numpy.subtract(points_at(first), points_at(second))
    return float(numpy.linalg.norm(steps, axis=1).max())


def alpha_mode(material: bpy.types.Material) -> str:
    if bpy.app.version < (4, 2):
        return str(material.blend_method)
    # Later versions clip by a node.
    links = material.node_tree.nodes["Principled BSDF"].inputs["Alpha"].links
    return "OPAQUE" if not links else "CLIP" if links[0].from_node.type == "MATH" else "BLEND"


path = Path(sys.argv[-1])
bpy.ops.wm.read_factory_settings(use_empty=True)
ply = bpy.ops.wm.ply_import if bpy.app.version >= (3, 6) else bpy.ops.import_mesh.ply
importers = {".ply": ply, ".obj": bpy.ops.wm.obj_import, ".fbx": bpy.ops.import_scene.fbx}
importers.get(path.suffix, bpy.ops.import_scene.gltf)(filepath=str(path))

scene = bpy.context.scene
# Blender 4 adds a hidden mesh to draw bones with.
items = [item for item in scene.objects if item.type == "MESH" and item.visible_get()]
heights = [point[2] for point in points_at(1)]
print(f"spans {round(min(heights))} to {round(max(heights))} m")
print(f"{sum(len(item.data.polygons) for item in items)} faces,",
      f"{sum(len(item.data.edges) for item in items)} edges")
for item in items:
    print(f"object {item.name}: uvs {len(item.data.uv_layers)},",
          f"colours {len(item.data.color_attributes)}")
for material in bpy.data.materials:
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    print(f"material {material.name}: metallic {inputs['Metallic'].default_value:g}, maps",
          ", ".join(socket.name for socket in inputs if socket.links),
          f"({alpha_mode(material)}, {1 if material.use_backface_culling else 2} sides)")
print(f"{sum(not image.size[0] for image in bpy.data.images)} missing images")
for armature in bpy.data.armatures:
    # From the timeline's last frame to its first must be a step like its neighbours.
    first, last = scene.frame_start, scene.frame_end
    usual = max(travel(last - 1, last), travel(first, first + 1))
    print(f"{len(armature.bones)} bones,",
          "sways" if max(travel(first, frame) for frame in (30, 60, 90)) > 0.05 else "still",
          "and loops" if travel(last, first) < 1.2 * usual else "and jumps")
