"""The scene's camera, as the program takes it for wood that is seen from close by."""
import math

import bpy
from mathutils import Matrix

from .reports import Fault


def option_for(root: bpy.types.Object, context: bpy.types.Context) -> str:
    camera, render = context.scene.camera, context.scene.render
    if not camera:
        raise Fault("The scene has no camera")
    context.view_layer.update()
    width, rows = (side * render.resolution_percentage // 100
                   for side in (render.resolution_x, render.resolution_y))
    projection = camera.calc_matrix_camera(context.evaluated_depsgraph_get(), x=width, y=rows)
    # In the tree's own metres, with Y up.
    eye = (root.matrix_world @ Matrix.Rotation(math.pi / 2, 4, "X")).inverted_safe()
    place, turn, _ = (eye @ camera.matrix_world).decompose()
    view = Matrix.LocRotScale(place, turn, None).inverted()
    numbers = [own for matrix in (view, projection) for column in matrix.col for own in column]
    return "--camera=" + ",".join(map(str, [*numbers, rows]))
