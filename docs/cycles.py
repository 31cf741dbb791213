"""Run by Blender: imports a GLB untouched, and renders it as `treewright render` would.

Its arguments, after `--`, are the GLB and the picture to write. A third, such as 2, gives the
trunk from that many metres.
"""
import math
import sys

import bpy
import numpy
from mathutils import Euler, Vector

# Blender 3.4's glTF importer uses a name that Debian 12's numpy has dropped.
setattr(numpy, "bool", bool)

mesh, picture, *near = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=mesh)
scene = bpy.context.scene
corners = numpy.array(scene.objects[0].bound_box)
lower, upper = corners.min(axis=0), corners.max(axis=0)

# The framing of core/scene/camera.cpp, for a square picture.
view, pitch = math.radians(35), math.radians(7)
reach, height = max((upper - lower)[:2]) / 2, (upper - lower)[2] / 2
rise = math.hypot(height * math.cos(pitch), reach * math.sin(pitch))
distance = 1.1 * max(rise, reach) / math.tan(view / 2) + 0.35 * reach
turn = Euler((math.pi / 2 + pitch, 0, 0))
eye = Vector((lower + upper) / 2) + turn.to_matrix() @ Vector((0, 0, distance))
if near:
    turn = Euler((math.radians(76), 0, math.radians(20)))
    eye = Vector((0, 0, 0.85)) + turn.to_matrix() @ Vector((0, 0, float(near[0]) + 0.9))
bpy.ops.object.camera_add(location=eye, rotation=turn)
scene.camera = bpy.context.object
scene.camera.data.angle = view

# The default daylight of core/scene/daylight.cpp, over a meadow.
bpy.ops.object.light_add(type="SUN", rotation=(math.radians(50), 0, math.radians(52)))
bpy.context.object.data.energy = 3.1 * math.pi
bpy.context.object.data.color = (0.965, 0.9, 0.785)
scene.world = bpy.data.worlds.new("sky")
scene.world.color = (0.5, 0.63, 0.86)
bpy.ops.mesh.primitive_plane_add(size=4000)
meadow = bpy.data.materials.new("meadow")
meadow.diffuse_color = (0.09, 0.11, 0.035, 1)
meadow.specular_intensity = 0
bpy.context.object.data.materials.append(meadow)

scene.render.engine = "CYCLES"
scene.cycles.samples = 32
scene.cycles.use_denoising = False
scene.cycles.transparent_max_bounces = 64
scene.view_settings.view_transform = "Standard"
scene.render.resolution_x = scene.render.resolution_y = 800
scene.render.filepath = picture
bpy.ops.render.render(write_still=True)
