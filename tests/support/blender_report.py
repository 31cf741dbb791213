"""Run by Blender: imports the file named last, with default settings, and describes the result."""
import sys
from pathlib import Path

import bpy

path = Path(sys.argv[-1])
bpy.ops.wm.read_factory_settings(use_empty=True)
ply = bpy.ops.wm.ply_import if bpy.app.version >= (3, 6) else bpy.ops.import_mesh.ply
(ply if path.suffix == ".ply" else bpy.ops.wm.obj_import)(filepath=str(path))

items = bpy.context.scene.objects
heights = [(item.matrix_world @ vertex.co).z for item in items for vertex in item.data.vertices]
print(f"spans {round(min(heights))} to {round(max(heights))} m")
print(f"{sum(len(item.data.polygons) for item in items)} faces")
for item in items:
    print(f"object {item.name}: uvs {len(item.data.uv_layers)},",
          f"colours {len(item.data.color_attributes)}")
for material in bpy.data.materials:
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    print(f"material {material.name}: metallic {inputs['Metallic'].default_value:g}, maps",
          ", ".join(socket.name for socket in inputs if socket.links))
print(f"{sum(not image.size[0] for image in bpy.data.images)} missing images")
