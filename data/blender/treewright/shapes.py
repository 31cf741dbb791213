"""Blender's objects as a tree's obstacles or crown. The tree keeps a copy of each, as OBJ text."""
import hashlib
import json
from pathlib import PurePosixPath

import bpy
import numpy

from . import program

MOST_TRIANGLES = 200_000


def as_obj(item: bpy.types.Object, root: bpy.types.Object) -> str:
    """With its modifiers applied, as the tree sees it: from its foot, with Y up."""
    posed = item.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh = posed.to_mesh()
    try:
        mesh.calc_loop_triangles()
        if not 0 < len(mesh.loop_triangles) <= MOST_TRIANGLES:
            raise program.Fault(f"{item.name} has {len(mesh.loop_triangles):,} triangles, and a "
                                f"shape needs from 1 to {MOST_TRIANGLES:,}")
        to_tree = root.matrix_world.inverted_safe() @ posed.matrix_world
        mesh.transform(to_tree)
        points = numpy.empty(3 * len(mesh.vertices), dtype="f4")
        mesh.vertices.foreach_get("co", points)
        corners = numpy.empty(3 * len(mesh.loop_triangles), dtype="i4")
        mesh.loop_triangles.foreach_get("vertices", corners)
    finally:
        posed.to_mesh_clear()
    faces = (corners + 1).reshape(-1, 3)[:, ::-1 if to_tree.is_negative else 1]
    return "".join([f"v {x:.5f} {z:.5f} {-y:.5f}\n" for x, y, z in points.reshape(-1, 3).tolist()]
                   + [f"f {a} {b} {c}\n" for a, b, c in faces.tolist()])


def file_name(shape: dict[str, str]) -> str:
    return PurePosixPath(shape.get("mesh", "")).name


def file_for(root: bpy.types.Object, name: str) -> str:
    file = program.folder("shapes") / name
    if not file.exists():
        program.write_whole(file, root["treewright"]["shapes"][name])
    return file.as_posix()


def usable_recipe(root: bpy.types.Object, recipe: str, without: tuple[str, ...] = ()) -> str:
    """With this machine's files for the tree's own shapes, less those in the roles `without`."""
    document, own = json.loads(recipe), root["treewright"]["shapes"]
    given = document.get("shapes", [])
    shapes = [shape | {"mesh": file_for(root, file_name(shape))} if file_name(shape) in own
              else shape for shape in given
              if file_name(shape) not in own or shape.get("role", "crown") not in without]
    return recipe if shapes == given else json.dumps(document | {"shapes": shapes})


def keep(root: bpy.types.Object, item: bpy.types.Object) -> str:
    """Gives the file that holds it."""
    text = as_obj(item, root)
    name = f"{hashlib.sha1(text.encode()).hexdigest()[:16]}.obj"
    root["treewright"]["shapes"][name] = text
    return file_for(root, name)


def forget_unused(root: bpy.types.Object) -> None:
    """Their files stay, for the editor's undo."""
    own = root["treewright"]["shapes"]
    for name in [name for name in own.keys() if name not in root["treewright"]["recipe"]]:
        del own[name]
