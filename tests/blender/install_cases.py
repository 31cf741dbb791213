"""The add-on arrives in Blender in each of its ways, and only one copy runs."""
import shutil
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path
from typing import Any

import bpy

from support import SOURCES, addon, in_another_blender, seedling, treewright

ARCHIVE = Path.home() / "treewright.zip"
OPEN_TREE = (SOURCES / "data/blender/open_tree.py").read_text("utf-8")
INSTALL = (SOURCES / "data/blender/install.py").read_text("utf-8")
AS_ADDON = f"""
bpy.ops.preferences.addon_install(filepath={str(ARCHIVE)!r})
bpy.ops.preferences.addon_enable(module="treewright")
"""
REPORT = """
result = {"menus": [draw.__module__ for draw in bpy.types.VIEW3D_MT_add.draw._draw_funcs
                    if "treewright" in draw.__module__],
          "handlers": sum("treewright" in one.__module__ for one in bpy.app.handlers.load_pre),
          "addons": [name for name in bpy.context.preferences.addons.keys()
                     if "treewright" in name],
          "linked": sum("link" in item.get("treewright", ()) for item in bpy.data.objects)}
"""
needs_extensions = unittest.skipIf(bpy.app.version < (4, 2), "Extensions came with Blender 4.2")


class Install(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path.home() / "newcomer"
        self.home.mkdir()
        self.addCleanup(shutil.rmtree, self.home)

    def send_tree(self, home: Path, before: str = "", after: str = "") -> Any:
        """As Ctrl+B does."""
        recipe = self.home / "0123456789abcdef.json"
        shutil.copy(seedling(), recipe)
        return in_another_blender(before + OPEN_TREE + REPORT + after, "--link", recipe, "1",
                                  ARCHIVE, str(shutil.which("treewright")), HOME=home)

    def assert_only(self, module: str, report: Any) -> None:
        self.assertEqual((report["menus"], report["handlers"]), ([f"{module}.panels"], 1))

    def test_has_the_programs_version(self) -> None:
        version = treewright("--version").split()[-1]
        with zipfile.ZipFile(ARCHIVE) as archive:
            self.assertIn(f'\nversion = "{version}"'.encode(),
                          archive.read("treewright/blender_manifest.toml"))
            self.assertIn(f'"version": ({version.replace(".", ", ")})'.encode(),
                          archive.read("treewright/__init__.py"))

    @needs_extensions
    def test_is_a_valid_extension(self) -> None:
        tool = Path(str(sys.modules["bl_pkg"].__file__)).parent / "cli/blender_ext.py"
        said = subprocess.run([sys.executable, tool, "validate", ARCHIVE], check=True,
                              stdout=subprocess.PIPE, text=True).stdout
        self.assertIn("Success", said)
        self.assertEqual(addon.__name__, "bl_ext.user_default.treewright")

    def test_a_tree_is_sent_to_the_installed_copy(self) -> None:
        report = self.send_tree(Path.home())
        self.assert_only(addon.__name__, report)
        self.assertEqual(report["linked"], 1)

    def test_a_borrowed_copy_exports_foliage_and_gives_way_to_an_installed_one(self) -> None:
        report = self.send_tree(self.home, after=f"""
if bpy.app.version < (3, 5):
    numpy.bool = bool
bpy.ops.treewright.show_level(level=0)
bpy.ops.export_scene.gltf(filepath={str(self.home / "a.gltf")!r}, export_format="GLTF_SEPARATE")
borrowed = result
{AS_ADDON}{REPORT}
result["borrowed"] = borrowed""")
        self.assert_only("treewright_on_loan.treewright", report["borrowed"])
        self.assertEqual((report["borrowed"]["linked"], report["borrowed"]["addons"]), (1, []))
        self.assertIn('"MASK"', (self.home / "a.gltf").read_text())
        self.assert_only("treewright", report)

    def test_an_installed_copy_for_another_program_gives_way(self) -> None:
        report = self.send_tree(self.home,
                                AS_ADDON + "__import__('treewright').BUNDLE_FORMAT = 1\n")
        self.assert_only("treewright_on_loan.treewright", report)
        self.assertEqual(report["linked"], 1)

    def test_installing_again_replaces_the_copy_that_was_there(self) -> None:
        in_another_blender(AS_ADDON + INSTALL + INSTALL + REPORT, ARCHIVE, "/a/program",
                           HOME=self.home)
        report = in_another_blender(
            REPORT + f"result['program'] = bpy.context.preferences.addons[{addon.__name__!r}]"
            ".preferences.program", HOME=self.home)
        self.assert_only(addon.__name__, report)
        self.assertEqual((report["addons"], report["program"]), ([addon.__name__], "/a/program"))

    def test_exported_meshes_open_side_by_side(self) -> None:
        files = [self.home / f"tree.{suffix}" for suffix in ("glb", "fbx", "obj", "ply")]
        for file in files:
            treewright("export", seedling(), "-o", file)
        places = in_another_blender(OPEN_TREE + """
bpy.context.view_layer.update()
result = sorted({round(item.matrix_world.translation.x) for item in bpy.context.scene.objects
                 if item.type == "MESH" and item.visible_get()})""", *files, HOME=self.home)
        self.assertEqual(len(places), len(files))

    def test_a_tree_has_the_right_colour_spaces_under_aces(self) -> None:
        spaces = in_another_blender(f"""
bpy.ops.treewright.add(tree={seedling()!r})
result = sorted({{(image.name.endswith("colour"), image.colorspace_settings.name)
                 for image in bpy.data.images if "treewright_key" in image}})""",
                                    OCIO=SOURCES / "tests/fixtures/aces.ocio")
        self.assertEqual(spaces, [[False, "Raw"], [True, "sRGB - Texture"]])
