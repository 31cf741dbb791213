"""What a tree keeps when it is grown again: the artist's edits, its own crown and its files."""
import json
import shutil
import unittest
from pathlib import Path
from typing import Any

import bpy
import numpy

from support import (SOURCES, add, addon, clear, material_of, pixels_of, preset_file, rebuild,
                     recipe_of, seedling, shoots, surface_of, treewright, wait_for)


def node_of(root: bpy.types.Object, role: str, name: str = "Principled BSDF") -> Any:
    return material_of(root, role).node_tree.nodes[name]


def send_from_editor(root: bpy.types.Object, *settings: str) -> None:
    """Leaves what the editor would in the link's files, and waits for the add-on to take it."""
    file = addon.link.publish(root)
    made = Path.home() / "sent.bundle"
    treewright("blender-bundle", file, "-o", made, *(f"--set={one}" for one in settings))
    recipe = addon.bundle.Bundle(made).header["recipe"]
    file.write_text(recipe, "utf-8")
    made.replace(file.with_suffix(".bundle"))
    wait_for("the tree", lambda: root["treewright"]["recipe"] == recipe)


def write_picture(file: Path, colour: tuple[float, float, float]) -> Path:
    image = bpy.data.images.new("picture", 16, 16)
    stripes = numpy.tile([1, 1, 0.5, 0.5], 64)[:, None]
    image.pixels = numpy.hstack([stripes * colour, numpy.ones((256, 1))]).ravel()
    file.parent.mkdir(parents=True, exist_ok=True)
    image.filepath_raw, image.file_format = str(file), "PNG"
    image.save()
    bpy.data.images.remove(image)
    return file


def pictures_of(root: bpy.types.Object) -> dict[str, bytes]:
    return {f"{material['treewright_role']} {node.name}": node.image.packed_file.data
            for material in root.data.materials for node in material.node_tree.nodes
            if node.type == "TEX_IMAGE"}


def fill(root: bpy.types.Object, radius: float, height: float) -> None:
    bpy.ops.mesh.primitive_ico_sphere_add(radius=radius, location=(0, 0, height))
    bpy.context.view_layer.objects.active = root
    bpy.ops.treewright.send_shapes(role="CROWN")


class Materials(unittest.TestCase):
    def setUp(self) -> None:
        clear()

    def test_edits_outlast_every_slider_and_the_pictures_follow(self) -> None:
        root = add(seedling("wood.fused=true"))
        for role in ("leaves", "twig_bark"):
            tree = material_of(root, role).node_tree
            own = tree.nodes.new("ShaderNodeValue")
            own.name = "Mine"
            tree.links.new(own.outputs[0], node_of(root, role).inputs["Metallic"])
            node_of(root, role).inputs["Roughness"].default_value = 0.125
        summer = pictures_of(root)["leaves colour"]
        rebuild(root, Season=1.0)
        self.assertNotIn("leaves", root.data["treewright_roles"].split())
        for sliders in ({"Season": 0.75}, {"Seed": 8, "Height": 4.0, "Wear": 0.3}):
            rebuild(root, **sliders)
            for role in ("leaves", "twig_bark"):
                inputs = node_of(root, role).inputs
                self.assertEqual(inputs["Roughness"].default_value, 0.125)
                self.assertEqual(inputs["Metallic"].links[0].from_node.name, "Mine")
        self.assertNotEqual(pictures_of(root)["leaves colour"], summer)

    def test_edits_stay_with_their_own_tree(self) -> None:
        autumn, edited, twin = add(seedling("season=0.75")), add(seedling()), add(seedling())
        node_of(edited, "leaves").inputs["Metallic"].default_value = 0.5
        summer = pictures_of(twin)
        rebuild(edited, Season=0.75)
        self.assertEqual([node_of(root, "leaves").inputs["Metallic"].default_value
                          for root in (autumn, edited, twin)], [0, 0.5, 0.5])
        self.assertEqual(pictures_of(edited), pictures_of(autumn))
        self.assertEqual(pictures_of(twin), summer)

    def test_an_edited_material_takes_the_editors_other_changes(self) -> None:
        root = add(seedling())
        node_of(root, "leaves").inputs["Metallic"].default_value = 0.5
        for settings in (("leaf.gloss=1", "leaf.translucency=0"), ("leaf.translucency=0.3",)):
            send_from_editor(root, *settings)
            material = material_of(root, "leaves")
            wanted = json.loads(material["treewright_made"])
            wanted["Principled BSDF"]["values"]["Metallic"] = 0.5
            self.assertEqual(addon.merging.state_of(material), wanted)
            kinds = [node.type for node in material.node_tree.nodes]
            self.assertEqual("BSDF_TRANSLUCENT" in kinds, len(settings) == 1)

    def test_paint_stays_and_an_emptied_slot_starts_afresh(self) -> None:
        root = add(seedling())
        painted = node_of(root, "leaves", "colour").image
        painted.pixels[0] = 0.5
        painted.pack()
        rebuild(root, Season=0.75)
        self.assertEqual(node_of(root, "leaves", "colour").image, painted)
        root.data.materials[root.data["treewright_roles"].split().index("leaves")] = None
        rebuild(root)
        self.assertTrue(addon.materials.is_untouched(material_of(root, "leaves")))


class Crown(unittest.TestCase):
    def setUp(self) -> None:
        clear()

    def test_clear_gives_back_the_shapes_loops_and_outline(self) -> None:
        picture, file = Path.home() / "outline.png", Path(seedling())
        treewright("render", file, "-o", picture, "--size=96x96", "--transparent")
        file.write_text(json.dumps(json.loads(file.read_text()) | {
            "shapes": [{"role": "pad", "position": [1, 2, 0]}],
            "outline": {"front": str(picture), "loops": [
                {"path": "-0.4,0.3,0; 0.4,0.3,0; 0,1,0;", "side": True}]}}))
        root = add(str(file))
        recipe, wood = recipe_of(root), surface_of(root)
        fill(root, 1, 3)
        fill(root, 1.5, 4)
        self.assertEqual(len(recipe_of(root)["shapes"]), 1)
        outline = recipe_of(root)["outline"]
        self.assertEqual((outline["front"], outline["loops"]), ("", []))
        picture.unlink()
        bpy.ops.treewright.send_shapes(role="NONE")
        numpy.testing.assert_array_equal(surface_of(root), wood)
        recipe["outline"]["front"] = recipe_of(root)["outline"]["front"]
        self.assertEqual(recipe_of(root), recipe)

    def test_the_crown_that_comes_back_has_followed_the_height(self) -> None:
        root = add(preset_file("bonsai", "bonsai"))
        pads = recipe_of(root)["shapes"]
        fill(root, 0.3, 0.5)
        rebuild(root, Height=2 * root["Height"])
        bpy.ops.treewright.send_shapes(role="NONE")
        numpy.testing.assert_allclose([pad["size"] for pad in recipe_of(root)["shapes"]],
                                      2 * numpy.array([pad["size"] for pad in pads]), rtol=0.01)


class Files(unittest.TestCase):
    def setUp(self) -> None:
        clear()
        self.folder = Path.home() / "scans é"
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)

    def scanned_tree(self) -> bpy.types.Object:
        bark = write_picture(self.folder / "plane_Color.png", (0.8, 0.2, 0.6))
        write_picture(self.folder / "plane_Roughness.png", (0.4, 0.4, 0.4))
        write_picture(self.folder / "maps" / "blade.png", (0.1, 0.2, 0.9))
        (self.folder / "models").mkdir()
        mesh = self.folder / "models" / "leaf.obj"
        mesh.write_text("mtllib leaf.mtl\nusemtl a\nv 0 0 0\nv 1 1 0\nv -1 1 0\n"
                        "vt 0 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3\n")
        mesh.with_suffix(".mtl").write_text("newmtl a\nmap_Kd ../maps/blade.png\n")
        return add(seedling(f"bark.image={bark}", f"leaf.mesh={mesh}"))

    def test_the_blend_grows_the_same_tree_when_its_files_have_gone(self) -> None:
        root, blend = self.scanned_tree(), str(Path.home() / "scanned.blend")
        name, pictures, mesh = root.name, pictures_of(root), root.data["treewright_key"]
        self.assertIn("bark roughness", pictures)
        self.assertGreater(*pixels_of(node_of(root, "leaves", "colour").image).mean(axis=0)[[2, 1]])
        (self.folder / "plane_Roughness.png").unlink()
        rebuild(root)
        self.assertEqual(pictures_of(root), pictures)
        bpy.ops.wm.save_as_mainfile(filepath=blend)
        shutil.rmtree(self.folder)
        shutil.rmtree(addon.program.folder("shapes"))
        bpy.ops.wm.open_mainfile(filepath=blend)
        root = bpy.data.objects[name]
        rebuild(root)
        self.assertEqual((pictures_of(root), root.data["treewright_key"]), (pictures, mesh))

    def test_a_file_that_is_edited_is_packed_anew(self) -> None:
        root = self.scanned_tree()
        count = len(bpy.data.images)
        write_picture(self.folder / "plane_Color.png", (0, 1, 0))
        rebuild(root)
        shutil.rmtree(self.folder)
        rebuild(root)
        self.assertEqual(pixels_of(node_of(root, "bark", "colour").image)[:, 0].max(), 0)
        self.assertEqual(len(bpy.data.images), count)

    def test_a_tree_that_the_editor_grew_without_a_map_is_not_taken(self) -> None:
        root = self.scanned_tree()
        file = addon.link.publish(root)
        (self.folder / "plane_Roughness.png").unlink()
        treewright("blender-bundle", file, "--seed=44", "-o", file.with_suffix(".bundle"))
        file.write_text(addon.bundle.Bundle(file.with_suffix(".bundle")).header["recipe"], "utf-8")
        wait_for("the tree", lambda: root["seed"] == 44)
        self.assertIn("bark roughness", pictures_of(root))

    def test_stored_names_cannot_lead_out_of_our_folder(self) -> None:
        root = self.scanned_tree()
        first, keys = next(iter(addon.files.sets_of(root).items()))
        for name in ("../../out.png", "..\\..\\out.png", "a/../../../out.png", "out.py"):
            root["treewright"]["files"] = json.dumps(
                {first: keys | {f"{Path(first).parent}/{name}": keys[first]}})
            with self.assertRaisesRegex(RuntimeError, "not safe"):
                rebuild(root)
        self.assertEqual(list(Path.home().rglob("out.p*")), [])


class SecondRelease(unittest.TestCase):
    """Its add-on saved an apple tree in format 2, with edited fruit."""

    def test_opens_whole_and_grows_again_with_all_that_it_had(self) -> None:
        bpy.ops.wm.open_mainfile(filepath=str(SOURCES / "tests/fixtures/addon2.blend"))
        root = bpy.data.objects["Apple"]
        # In still air, since fruit swings by its weight and that release's did not.
        addon.modifier.set_inputs(root, {"Strength": 0})
        before = shoots()
        rebuild(root)
        self.assertEqual(recipe_of(root)["format"], 3)
        self.assertEqual(len(before), 106)
        numpy.testing.assert_allclose(shoots(), before, atol=1e-3)
        self.assertEqual(node_of(root, "layer2_fruit").inputs["Metallic"].default_value, 0.25)


class Zipped(unittest.TestCase):
    def test_keeps_its_bark_when_the_zip_has_gone(self) -> None:
        clear()
        bark = write_picture(Path.home() / "zipped bark.png", (0, 0, 1))
        archive = Path.home() / "tree.zip"
        treewright("export", seedling(f"bark.image={bark}"), "-o", archive)
        bark.unlink()
        root = add(str(archive))
        archive.unlink()
        rebuild(root, seed=5)
        mean = pixels_of(node_of(root, "bark", "colour").image).mean(axis=0)
        numpy.testing.assert_allclose(mean, (0, 0, 0.75, 1), atol=0.02)


class FirstRelease(unittest.TestCase):
    """Its add-on saved the fixture in Blender 3.4. The tree has scanned bark, whose files are gone,
    a wall that was sent from Blender, edited leaves and half its wind."""

    def setUp(self) -> None:
        bpy.ops.wm.open_mainfile(filepath=str(SOURCES / "tests/fixtures/addon1.blend"))
        self.root = bpy.data.objects["California Black Oak"]

    def test_opens_whole_and_grows_again_with_all_that_it_had(self) -> None:
        root = self.root
        self.assertEqual(len(shoots()), 69)
        bark = pixels_of(node_of(root, "bark", "colour").image)
        for sliders in (dict[str, float](), {"Season": 0.75, "Height": 4.0}):
            rebuild(root, **sliders)
            self.assertGreater(len(shoots()), 30)
            self.assertLess(surface_of(root)[:, 1].max(), 0.45)
            numpy.testing.assert_array_equal(pixels_of(node_of(root, "bark", "colour").image), bark)
            self.assertLessEqual({"bark roughness", "bark height"}, pictures_of(root).keys())
            self.assertEqual(node_of(root, "leaves").inputs["Metallic"].default_value, 0.25)
            self.assertEqual(addon.modifier.inputs_of(root)["Strength"], 0.5)
        bpy.ops.treewright.send_shapes(role="NONE")
        self.assertGreater(surface_of(root)[:, 1].max(), 0.6)

    def test_can_be_made_real(self) -> None:
        wood = len(surface_of(self.root))
        bpy.ops.treewright.make_real()
        self.assertEqual(len(shoots()), 0)
        self.assertGreater(len(surface_of(self.root)), wood + 3 * 69)

    def test_a_file_of_which_it_has_no_copy_is_named_and_nothing_changes(self) -> None:
        recipe, pictures = recipe_of(self.root), pictures_of(self.root)
        recipe["leaf"]["image"] = "/gone/leaf.png"
        self.root["treewright"]["recipe"] = json.dumps(recipe)
        with self.assertRaisesRegex(RuntimeError, "/gone/leaf.png"):
            rebuild(self.root)
        self.assertEqual(pictures_of(self.root), pictures)
