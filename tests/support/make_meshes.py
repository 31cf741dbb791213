"""Run by Blender: writes one object in each mesh format, into the folder after "--".

It is a red box, from (-1, 2, -1.5) to (3, 5, 0.5) with Y up, under a parent that is moved, turned
and mirrored.
"""
import sys

import bpy
import numpy

setattr(numpy, "bool", bool)  # Blender 3.4's glTF add-on uses a name that numpy has dropped.
stem = sys.argv[-1] + "/box"
bpy.ops.wm.read_homefile(use_empty=True)
bpy.ops.object.empty_add(location=(1, 0, 1), rotation=(0, 0, numpy.pi / 2))
parent = bpy.context.object
parent.scale = (1, -2, 1)
bpy.ops.mesh.primitive_cube_add(location=(0.5, 0, 2.5))
box = bpy.context.object
box.parent, box.scale = parent, (1, 1, 1.5)

picture = bpy.data.images.new("red", 4, 4)
picture.pixels = [1, 0, 0, 1] * 16
picture.filepath_raw = stem + "_skin.png"
picture.save()
material = bpy.data.materials.new("Skin")
material.use_nodes = True
nodes = material.node_tree.nodes
texture = nodes.new("ShaderNodeTexImage")
texture.image = picture
material.node_tree.links.new(texture.outputs[0], nodes["Principled BSDF"].inputs["Base Color"])
box.data.materials.append(material)

bpy.ops.export_scene.gltf(filepath=stem + ".glb")
bpy.ops.export_scene.gltf(filepath=stem + " é.gltf", export_format="GLTF_SEPARATE")
bpy.ops.export_scene.fbx(filepath=stem + ".fbx", path_mode="COPY", embed_textures=True)
bpy.ops.export_scene.fbx(filepath=stem + "_z.fbx", axis_up="Z", axis_forward="Y",
                         apply_scale_options="FBX_SCALE_ALL")
bpy.ops.export_mesh.stl(filepath=stem + ".stl")
bpy.ops.export_mesh.stl(filepath=stem + "_y.stl", axis_up="Y", axis_forward="-Z", ascii=True)
(bpy.ops.wm.ply_export if bpy.app.version >= (3, 6) else bpy.ops.export_mesh.ply)(
    filepath=stem + ".ply")
