"""What the artist sees: the menus, the sidebar, and the messages when something fails."""
import contextlib
import io
import unittest
from types import SimpleNamespace
from typing import Any
from unittest import mock

import bpy

from support import add, addon, clear, seedling, wait_for


class Layout:
    """There is no window to draw in, so each call is checked against Blender's description."""

    def __init__(self) -> None:
        self.words: list[str] = []

    def __getattr__(self, name: str) -> Any:
        parameters = bpy.types.UILayout.bl_rna.functions[name].parameters

        def call(*arguments: Any, **options: Any) -> Any:
            assert options.keys() <= set(parameters.keys()), options
            if "icon" in options:
                assert options["icon"] in parameters["icon"].enum_items, options
            words = options.get("text", "")
            if name == "prop":
                arguments[0].path_resolve(arguments[1])
            elif name == "menu":
                assert hasattr(bpy.types, arguments[0]), arguments
            elif name.startswith("operator"):
                operator = getattr(bpy.ops.treewright, arguments[0].removeprefix("treewright."))
                words = words or operator.get_rna_type().name
            self.words.append(words)
            return self if name in ("row", "column", "grid_flow") else SimpleNamespace()

        return call


def drawn(kind: Any, **members: object) -> str:
    owner = SimpleNamespace(layout=Layout(), **members)
    context = SimpleNamespace(view_layer=bpy.context.view_layer, region=SimpleNamespace(width=9999),
                              preferences=SimpleNamespace(system=SimpleNamespace(ui_scale=1)))
    with mock.patch.object(addon.panels, "bpy", SimpleNamespace(context=context)):
        kind.draw(owner, context)
    return "\n".join(owner.layout.words)


class Interface(unittest.TestCase):
    def setUp(self) -> None:
        clear()

    def test_the_menus_list_the_trees(self) -> None:
        self.assertIn("From a File", drawn(addon.panels.AddMenu))
        self.assertIn("Apple", "".join(drawn(addon.panels.GroupMenu, group=group)
                                       for group in range(len(addon.panels.trees_by_group()))))

    def test_the_sidebar_suits_the_selection(self) -> None:
        self.assertEqual(drawn(addon.panels.TreePanel), "Add a Tree")
        add(seedling())
        self.assertLessEqual({"Seed", "Season", "Wind", "Make Real", "Edit in Treewright"},
                             set(drawn(addon.panels.TreePanel).splitlines()))
        bpy.ops.treewright.make_real()
        self.assertRegex(drawn(addon.panels.TreePanel), "plain mesh.*\n+Grow Again")

    def test_an_unexpected_exception_is_shown_wherever_it_happens(self) -> None:
        file = seedling()
        root = add(file)
        names = bpy.data.objects.keys()

        def is_shown(words: str) -> bool:
            return f"KeyError: '{words}'" in drawn(addon.panels.TreePanel)

        with (mock.patch.object(addon.meshes, "mesh_for") as mesh_for,
              contextlib.redirect_stderr(io.StringIO()) as console):
            mesh_for.side_effect = KeyError("operator")
            with self.assertRaisesRegex(RuntimeError, "unexpectedly.*operator"):
                add(file)
            mesh_for.side_effect = KeyError("addition")
            addon.rebuilding.additions.append(addon.rebuilding.Build([], tree=file))
            wait_for("the addition's fault", lambda: is_shown("addition"))
            mesh_for.side_effect, root["seed"] = KeyError("slider"), 31
            wait_for("the slider's fault", lambda: is_shown("slider"))
            with mock.patch.object(addon.link, "tend", side_effect=KeyError("timer")):
                addon.tick()
                addon.tick()
            self.assertTrue(is_shown("timer"))
        self.assertEqual(console.getvalue().count("KeyError: 'timer'"), 1)
        self.assertEqual((bpy.data.objects.keys(), addon.rebuilding.rebuilds), (names, {}))
