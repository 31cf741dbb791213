"""The add-on, as an artist or a script uses it."""
import json
import shutil
import unittest
from pathlib import Path
from typing import Any

import bpy
import numpy

from support import (add, addon, clear, in_another_blender, material_of, pixels_of, preset_file,
                     recipe_of, run_tests, sapling, seedling, set_up_picture, shoots, surface_of,
                     treewright, wait_for)


def load_tests(loader: unittest.TestLoader, tests: unittest.TestSuite,
               _: object) -> unittest.TestSuite:
    tests.addTests(loader.discover(str(Path(__file__).parent), "*_cases.py"))
    return tests


def node_types(material: bpy.types.Material) -> set[str]:
    return {node.type for node in material.node_tree.nodes}


class Addon(unittest.TestCase):
    def setUp(self) -> None:
        clear()

    def test_lists_the_presets_and_the_users_own(self) -> None:
        folder = addon.program.folder("presets")
        folder.mkdir(parents=True)
        Path(sapling()).rename(folder / "mine.json")
        groups = addon.panels.trees_by_group()
        self.assertLessEqual(len(groups), addon.panels.GROUPS)
        self.assertEqual(groups.pop("Your presets"), [("mine", str(folder / "mine.json"))])
        self.assertCountEqual([tree for group in groups.values() for _, tree in group],
                              [line.split()[0] for line in treewright("presets").splitlines()])

    def test_a_tree_is_upright_life_size_and_instanced(self) -> None:
        file = preset_file("paper", "paper_quaking_aspen", "1Branches=6", "2Branches=4")
        root, facts = add(file), json.loads(treewright("info", file, "--json"))
        self.assertEqual(len(shoots()), facts["leaves"])
        self.assertAlmostEqual(surface_of(root)[:, 2].max(), facts["height"], delta=0.2)
        self.assertIn("BSDF_TRANSLUCENT", node_types(material_of(root, "leaves")))
        self.assertEqual(bpy.context.scene.cycles.transparent_max_bounces, 64)

    def test_fused_bark_has_its_displacement(self) -> None:
        root = add(sapling("wood.fused=true"))
        self.assertIn("DISPLACEMENT", node_types(material_of(root, "trunk_bark")))
        self.assertIn("other_colour", material_of(root, "trunk_bark").node_tree.nodes)

    def test_a_close_up_refines_what_the_camera_sees_of_a_tree_that_was_moved(self) -> None:
        root = add(sapling())
        usual = surface_of(root)
        spot = usual[usual[:, 0].argmax()]
        root.location.x = 7
        bpy.ops.object.camera_add(location=spot + (7, -0.4, 0), rotation=(numpy.pi / 2, 0, 0))
        bpy.context.scene.camera = bpy.context.object
        addon.trees.select(root)

        def points_near() -> int:
            return int((numpy.linalg.norm(surface_of(root) - spot, axis=1) < 0.15).sum())

        before = points_near()
        bpy.ops.treewright.close_up()
        self.assertGreater(points_near(), 3 * before)
        bpy.ops.treewright.close_up(clear=True)
        self.assertEqual(points_near(), before)

    def test_trees_share_what_they_have_in_common(self) -> None:
        file = sapling()
        first = add(file, seed=1)
        counts = len(bpy.data.images), len(bpy.data.materials), len(bpy.data.meshes)
        self.assertEqual(add(file, seed=1).data, first.data)
        self.assertEqual((len(bpy.data.images), len(bpy.data.materials), len(bpy.data.meshes)),
                         counts)
        other = add(file, seed=2)
        self.assertNotEqual(other.data, first.data)
        self.assertEqual(material_of(other, "leaves"), material_of(first, "leaves"))

    def test_wind_moves_the_wood_and_turns_the_shoots(self) -> None:
        root = add(sapling("scene.wind=6,0,0"))
        wood, leaves = surface_of(root), shoots()
        bpy.context.scene.frame_set(20)
        moved = numpy.linalg.norm(surface_of(root) - wood, axis=1)
        self.assertTrue(0.005 < moved.max() < 1, moved.max())
        self.assertLess(moved[wood[:, 2] < 0.05].max(), 0.002)
        self.assertGreater(abs(shoots() - leaves)[:, :3, :3].mean(), 0.005)
        addon.modifier.set_inputs(root, {"Strength": 0})
        still = surface_of(root)
        bpy.context.scene.frame_set(40)
        numpy.testing.assert_array_equal(surface_of(root), still)

    def test_one_level_shows_at_a_time(self) -> None:
        root = add(sapling())
        items = addon.levels.objects_of(root)
        self.assertEqual(len({item.users_collection[0] for item in items}), 4)
        self.assertEqual([item.visible_get() for item in items], [True, False, False, False])
        bpy.ops.treewright.show_level(level=2)
        self.assertEqual([item.visible_get() for item in items], [False, False, True, False])

    def test_sliders_rebuild_in_the_background_and_keep_the_artists_work(self) -> None:
        root = add(sapling())
        root.location = (3, 4, 5)
        root.modifiers.new("Mine", "SMOOTH")
        own = bpy.data.materials.new("own")
        root.data.materials[root.data["treewright_roles"].split().index("leaves")] = own
        root["seed"], root["Height"] = 77, 6.0
        addon.tick()
        self.assertNotEqual(recipe_of(root).get("seed"), 77)
        wait_for("the tree", lambda: recipe_of(root).get("seed") == 77)
        self.assertAlmostEqual(surface_of(root)[:, 2].max(), 6, delta=0.6)
        self.assertEqual(tuple(root.location), (3, 4, 5))
        self.assertEqual([one.name for one in root.modifiers], ["Treewright", "Mine"])
        self.assertEqual(material_of(root, "leaves"), own)
        for season in (0.0, 0.5):
            root["season"] = season
            bpy.ops.treewright.rebuild()
        self.assertEqual(material_of(root, "leaves"), own)

    def test_every_slider_changes_the_recipe(self) -> None:
        for file in (sapling(), preset_file("grown", "grown_oak", "growth.age=8")):
            root = add(file)
            for control in addon.controls.of(root):
                before, (low, high) = recipe_of(root), control["slider"]
                value = root[control["key"]]
                step = 1 if control["key"] in ("seed", "growth.age") else (high - low) / 20
                root[control["key"]] = type(value)(value + (step if value < high else -step))
                bpy.ops.treewright.rebuild()
                self.assertNotEqual(recipe_of(root), before, control["key"])

    def test_a_slider_answers_to_its_label_in_any_case(self) -> None:
        root = add(seedling())
        for name, key, value in (("Season", "season", 0.75), ("SEED", "seed", 9),
                                 ("wear", "wood.age", 0.25), ("crown_width", "Crown width", 30),
                                 ("Height (m)", "Height", 5.0), ("season", "season", 0.5)):
            root[name] = value
            bpy.ops.treewright.rebuild()
            self.assertAlmostEqual(root[key], value, delta=0.04 * value, msg=name)
            self.assertEqual(addon.controls.changes_to(root), [])
        self.assertEqual((root["Season"], recipe_of(root)["season"]), (0.5, 0.5))
        root["Season"] = 7
        with self.assertRaisesRegex(RuntimeError, "season"):
            bpy.ops.treewright.rebuild()

    def test_selected_objects_become_obstacles(self) -> None:
        root = add(sapling("scene.wind=0,0,0"))
        root.location.x = 10
        self.assertGreater(surface_of(root)[:, 1].max(), 0.6)
        bpy.ops.mesh.primitive_cube_add(size=20, location=(10, 10.4, 5))
        bpy.context.view_layer.objects.active = root
        bpy.ops.treewright.send_shapes(role="OBSTACLE")
        self.assertLess(surface_of(root)[:, 1].max(), 0.42)
        for file in addon.program.folder("shapes").iterdir():
            shutil.rmtree(file) if file.is_dir() else file.unlink()  # As on another machine.
        bpy.ops.treewright.rebuild()
        self.assertLess(surface_of(root)[:, 1].max(), 0.42)
        bpy.ops.treewright.send_shapes(role="NONE")
        self.assertGreater(surface_of(root)[:, 1].max(), 0.6)

    def test_a_tree_stands_on_an_object_and_goes_where_that_goes(self) -> None:
        def middle() -> Any:
            return numpy.median(shoots()[:, :3, 3], axis=0)

        root = add(seedling("scene.wind=0,0,0"))
        alone = middle()
        bpy.ops.mesh.primitive_cube_add(size=2, location=(0, 0, 1))
        rock, bpy.context.view_layer.objects.active = bpy.context.object, root
        bpy.ops.treewright.send_shapes(role="GROUND")
        numpy.testing.assert_allclose(middle() - alone, (0, 0, 2), atol=0.15)
        rock.location = (5, 1, 2)
        wait_for("the move", lambda: middle()[0] > 3)
        numpy.testing.assert_allclose(middle() - alone, (5, 1, 3), atol=0.15)
        bpy.data.objects.remove(rock)
        bpy.ops.treewright.rebuild()
        numpy.testing.assert_allclose(middle() - alone, (5, 1, 3), atol=0.15)
        bpy.ops.treewright.send_shapes(role="NONE")
        numpy.testing.assert_allclose(middle(), alone, atol=0.15)

    def test_a_tree_climbs_an_object_and_clear_gives_the_tree_back(self) -> None:
        root = add(seedling("scene.wind=0,0,0"))
        before = recipe_of(root)
        bpy.ops.mesh.primitive_cube_add(size=10, location=(0, 5.2, 5))
        wall, bpy.context.view_layer.objects.active = bpy.context.object, root
        bpy.ops.treewright.send_shapes(role="SUPPORT")
        self.assertGreater(surface_of(root)[:, 2].max(), 2)
        self.assertAlmostEqual(numpy.median(surface_of(root)[:, 1]), 0.17, delta=0.05)
        wall.location.y += 1
        bpy.ops.treewright.rebuild()
        self.assertAlmostEqual(numpy.median(surface_of(root)[:, 1]), 1.17, delta=0.05)
        bpy.ops.treewright.send_shapes(role="NONE")
        self.assertEqual(recipe_of(root), before)

    def test_a_selected_object_becomes_the_crown(self) -> None:
        root = add(sapling())
        bpy.ops.mesh.primitive_uv_sphere_add(radius=1.5, location=(0, 0, 5))
        bpy.context.view_layer.objects.active = root
        bpy.ops.treewright.send_shapes(role="CROWN")
        distances = numpy.linalg.norm(shoots()[:, :3, 3] - (0, 0, 5), axis=1)
        self.assertGreater((distances < 1.7).mean(), 0.95)

    def test_a_bad_tree_is_named_and_adds_nothing(self) -> None:
        with self.assertRaisesRegex(RuntimeError, "no_such_tree"):
            add("no_such_tree")
        self.assertFalse(bpy.data.objects)

    def test_the_blend_renders_without_the_addon_and_grows_again_with_it(self) -> None:
        file, blend = sapling(), Path.home() / "grove.blend"
        name = add(file).name
        Path(file).unlink()
        set_up_picture()
        bpy.ops.wm.save_as_mainfile(filepath=str(blend))
        picture, stranger = blend.with_suffix(".png"), Path.home() / "stranger"
        self.assertFalse(in_another_blender(f"""
bpy.ops.wm.open_mainfile(filepath={str(blend)!r})
bpy.ops.render.render()
bpy.data.images["Render Result"].save_render({str(picture)!r})
result = hasattr(bpy.types, "TREEWRIGHT_MT_add")""", HOME=stranger))
        pixels = pixels_of(bpy.data.images.load(str(picture)))
        tree = pixels[pixels[:, 3] > 0.5]
        self.assertGreater(len(tree), 40)
        self.assertGreater((tree[:, 1] > 1.2 * tree[:, 2]).mean(), 0.5)

        bpy.ops.wm.open_mainfile(filepath=str(blend))
        root = bpy.context.view_layer.objects.active = bpy.data.objects[name]
        before = surface_of(root)
        bpy.ops.treewright.rebuild()
        numpy.testing.assert_array_equal(surface_of(root), before)


run_tests()
