"""The foliage survives those of Blender's tools that cannot see instances."""
import json
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

import bpy
import numpy

from support import (add, addon, clear, material_of, pixels_of, rebuild, seedling, set_up_picture,
                     shoots, surface_of)


def on_view() -> tuple[int, Any]:
    """The number of faces, and the middle of their points, with every instance counted."""
    faces, points = 0, []
    for one in bpy.context.evaluated_depsgraph_get().object_instances:
        if one.object.type == "MESH" and one.show_self:
            mesh, matrix = one.object.data, numpy.array(one.matrix_world)
            faces += len(mesh.polygons)
            points.append(addon.real.values_of(mesh.vertices, "co", 3) @ matrix[:3, :3].T
                          + matrix[:3, 3])
    return faces, numpy.vstack(points).mean(axis=0, dtype="f8")


def picture() -> Any:
    file = str(Path.home() / "real.png")
    bpy.ops.render.render()
    bpy.data.images["Render Result"].save_render(file)
    return pixels_of(bpy.data.images.load(file))


def exported(**options: bool) -> Any:
    file = Path.home() / "tree.gltf"
    if bpy.app.version < (3, 5):
        setattr(numpy, "bool", bool)  # As in open_tree.py.
    bpy.ops.export_scene.gltf(filepath=str(file), export_format="GLTF_SEPARATE", **options)
    return json.loads(file.read_text())


class Real(unittest.TestCase):
    def setUp(self) -> None:
        clear()
        self.root = add(seedling("scene.wind=6,0,0", "season=0.7"))
        self.root.location.x = 0.25
        bpy.context.scene.frame_set(17)
        self.before, self.shoots = on_view(), len(shoots())

    def assert_looks_the_same(self) -> None:
        faces, middle = on_view()
        self.assertEqual(faces, self.before[0])
        numpy.testing.assert_allclose(middle, self.before[1], atol=1e-4)

    def assert_is_real(self) -> None:
        self.assert_looks_the_same()
        self.assertEqual((len(shoots()), len(self.root.modifiers)), (0, 0))
        self.assertEqual(self.root.data.uv_layers.keys(), ["UVMap"])

    def test_make_real_renders_the_same_and_grow_again_undoes_it(self) -> None:
        root, materials = self.root, self.root.data.materials[:]
        set_up_picture()
        instanced = picture()
        addon.trees.select(root)
        bpy.ops.treewright.make_real()
        self.assert_is_real()
        self.assertEqual(root.data.materials[:], materials)
        self.assertLess(abs(picture() - instanced)[instanced[:, 3] > 0.5].mean(), 0.01)
        mesh, root["seed"] = root.data, 99
        addon.tick()
        self.assertEqual((root.data, addon.rebuilding.rebuilds), (mesh, {}))
        root["seed"] = addon.controls.of(root)[0]["value"]
        root.modifiers.new("Mine", "TRIANGULATE")
        rebuild(root)
        self.assertEqual((root.modifiers.keys(), len(shoots())),
                         (["Treewright", "Mine"], self.shoots))

    def test_make_real_can_be_undone(self) -> None:
        name = self.root.name
        bpy.ops.ed.undo_push()
        bpy.ops.treewright.make_real("EXEC_DEFAULT", True)
        self.assertIn("UNDO", bpy.ops.treewright.make_real.bl_options)
        bpy.ops.ed.undo_push()
        while not bpy.data.objects[name].modifiers:
            bpy.ops.ed.undo()
        self.assertEqual(len(shoots()), self.shoots)

    def test_apply_modifier_keeps_the_foliage(self) -> None:
        bpy.ops.object.modifier_apply(modifier="Treewright")
        self.assert_is_real()

    def test_convert_keeps_the_foliage_and_what_other_modifiers_did(self) -> None:
        self.root.modifiers.new("Mine", "DISPLACE").direction = "X"
        self.root.scale = (2, 2, 2)
        bpy.ops.object.transform_apply(location=False, rotation=False)
        self.before = on_view()
        bpy.ops.object.convert(target="MESH")
        self.assert_is_real()

    def test_convert_leaves_a_tree_that_shares_the_mesh_whole(self) -> None:
        twin = add(seedling("scene.wind=6,0,0", "season=0.7"))
        self.assertEqual(twin.data, self.root.data)
        self.before = on_view()
        bpy.ops.object.convert(target="MESH")
        self.assert_looks_the_same()
        self.assertEqual((len(shoots()), len(twin.modifiers)), (self.shoots, 0))

    def test_convert_can_keep_the_original(self) -> None:
        bpy.ops.object.convert(target="MESH", keep_original=True)
        self.assertEqual((on_view()[0], len(shoots())), (2 * self.before[0], self.shoots))

    def test_foliage_that_cannot_be_given_back_is_told_of(self) -> None:
        with (mock.patch.object(addon.spares, "keep"),
              mock.patch.object(addon.reports, "say") as say):
            addon.spares.remove_all()
            bpy.ops.object.modifier_apply(modifier="Treewright")
        self.assertIn("dropped", say.call_args.args[0])
        rebuild(self.root)
        self.assert_looks_the_same()

    def test_make_instances_real_gives_one_tree(self) -> None:
        names = bpy.data.objects.keys()
        bpy.ops.object.duplicates_make_real()
        self.assert_is_real()
        self.assertEqual(bpy.data.objects.keys(), names)

    def test_make_instances_real_gives_one_tree_for_an_instanced_collection(self) -> None:
        bpy.ops.object.collection_instance_add(collection=self.root.users_collection[0].name,
                                               location=(9, 0, 0), rotation=(0, 0, 1))
        count = len(bpy.data.objects)
        bpy.ops.object.duplicates_make_real()
        self.assertEqual((len(bpy.data.objects), len(shoots())), (count + 1, 2 * self.shoots))

    def test_as_many_duplicates_as_shoots_are_left_alone(self) -> None:
        count = len(bpy.data.objects)
        for _ in range(self.shoots):
            self.root.copy()
        bpy.ops.object.empty_add()
        self.assertEqual(len(bpy.data.objects), count + self.shoots + 1)

    def test_hair_particles_have_foliage_for_as_long_as_they_use_the_tree(self) -> None:
        bpy.ops.mesh.primitive_plane_add(size=20)
        ground = bpy.context.object
        ground.modifiers.new("Wood", "PARTICLE_SYSTEM")
        hair = ground.particle_systems[0].settings
        hair.type, hair.count, hair.render_type = "HAIR", 3, "OBJECT"
        hair.instance_object = self.root
        self.assertEqual(on_view()[0], 4 * self.before[0] + 1)
        hair.render_type = "COLLECTION"
        hair.instance_collection = addon.levels.family_of(self.root)
        own = self.root.data.materials[0] = bpy.data.materials.new("own")
        rebuild(self.root)
        self.assertEqual(on_view()[0], 4 * self.before[0] + 1)
        bpy.data.objects.remove(ground)
        self.assert_looks_the_same()
        self.assertEqual((len(shoots()), self.root.data.materials[0]), (self.shoots, own))

    def test_gltf_has_the_level_on_view_with_cut_out_leaves(self) -> None:
        for options in (dict[str, bool](), {"export_apply": True, "use_selection": True}):
            gltf = exported(**options)
            (mesh,) = gltf["meshes"]
            self.assertEqual(sum(gltf["accessors"][part["indices"]]["count"] // 3
                                 for part in mesh["primitives"]), self.before[0])
            leaves = next(material for material in gltf["materials"]
                          if material["name"] == material_of(self.root, "leaves").name)
            self.assertEqual(leaves["alphaMode"], "MASK")
            self.assertIn("baseColorTexture", leaves["pbrMetallicRoughness"])
            self.assert_looks_the_same()
            self.assertEqual(len(shoots()), self.shoots)

    def test_gltf_puts_a_lower_level_where_the_tree_stands(self) -> None:
        bpy.ops.treewright.show_level(level=1)
        (node,) = exported()["nodes"]
        self.assertEqual((node["name"], node["translation"][0]), (bpy.context.object.name, 0.25))
        self.assertGreater(len(surface_of(bpy.context.object)), 0)
