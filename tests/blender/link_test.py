"""The live link, with the editor's real window."""
import json
import unittest
from pathlib import Path

import bpy

from support import (add, addon, clear, close_editor, material_of, open_editor, recipe_of,
                     run_tests, sapling, wait_for, xdotool)


def shared_seed(root: bpy.types.Object) -> int:
    return int(json.loads(addon.link.of(root).file.read_text())["seed"])


class Link(unittest.TestCase):
    def setUp(self) -> None:
        clear()
        self.root = add(sapling(), seed=5)
        open_editor()
        self.addCleanup(close_editor)

    def test_changes_go_both_ways_and_the_object_stays(self) -> None:
        root = self.root
        root.location.x = 7

        def gloss() -> bpy.types.NodeSocket:
            nodes = material_of(root, "leaves").node_tree.nodes
            return nodes["Principled BSDF"].inputs["Roughness"]

        gloss().default_value = 0.125
        own = root.data.materials[0] = bpy.data.materials.new("own")
        xdotool("key", "ctrl+r")
        wait_for("a new seed", lambda: root["seed"] != 5 and root["treewright"]["is_finished"])
        self.assertEqual((root.location.x, root.data.materials[0]), (7, own))
        self.assertEqual(gloss().default_value, 0.125)
        theirs = root["seed"]

        root["seed"] = 123
        wait_for("the shared recipe", lambda: shared_seed(root) == 123)
        # The editor can only undo it if it has taken it.
        xdotool("sleep", "3", "key", "ctrl+z")
        wait_for("the undo", lambda: root["seed"] == theirs)

    def test_what_is_changed_while_blender_is_closed_arrives_later(self) -> None:
        name, file, blend = self.root.name, addon.link.of(self.root).file, Path.home() / "a.blend"
        bpy.ops.wm.save_as_mainfile(filepath=str(blend))
        clear()
        xdotool("key", "ctrl+r")
        wait_for("the tree", file.with_suffix(".bundle").exists)
        close_editor()
        bpy.ops.wm.open_mainfile(filepath=str(blend))
        root = bpy.data.objects[name]
        wait_for("the change", lambda: recipe_of(root)["seed"] != 5)
        self.assertEqual(recipe_of(root)["seed"], shared_seed(root))

        # That change was never saved here, so the artist is asked which to keep.
        bpy.ops.wm.open_mainfile(filepath=str(blend))
        addon.tick()
        root = bpy.data.objects[name]
        self.assertTrue(addon.link.of(root).is_in_doubt())
        bpy.ops.treewright.settle(keep="THEIRS")
        self.assertEqual(recipe_of(root)["seed"], shared_seed(root))
        self.assertNotEqual(shared_seed(root), 5)


run_tests()
