"""Imports the trees that Treewright exported beside this file into Unreal 5, with their wind.

In the editor, choose Tools > Execute Python Script. Each NAME.fbx that has a list, NAME.fbx.json,
goes to /Game/Treewright/NAME. To import only some, give their file names as arguments.
"""
import json
import math
import re
import struct
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

import unreal

ROOT = "/Game/Treewright"
PLAIN_COLOUR = "/Engine/EngineResources/WhiteSquareTexture"
PLAIN_NORMAL = "/Engine/EngineMaterials/FlatNormal"
CUTOFF = 0.5  # The list's own cutoffs are lowered for mipmaps that lose coverage, and these do not.
SWAY_MARGIN = 0.4  # Of the tree's radius.
FIELD_OF_VIEW = 60  # In degrees, from top to bottom. With it, LODs change at the list's distances.
TABLE_WIDTH = 512
WIND_NUMBERS = ("wind_gusts", "wind_tempo", "wind_loop", "wind_tremble")

# The wind's model is in metres with Y up. Unreal swaps Y and Z, and stores V as 1 - V.
SWAY = """
float3x3 axes = float3x3(normalize(AxisX), normalize(AxisZ), normalize(AxisY));
float3 site = mul(axes, Origin) / 100.0;
float3 breeze = mul(axes, Wind.xyz);
float3 spot = Position.xzy / 100.0;
float2 data = float2(Data.x, 1.0 - Data.y);
float3 ripple = model.blade_ripple(spot, Normal.xzy, data, site, breeze, Seconds);
float3 shift = model.swayed(spot, Normal.xzy, data, ripple, site, breeze, Seconds) - spot;
return 100.0 * (shift.x * AxisX + shift.y * AxisZ + shift.z * AxisY);
"""

editing = unreal.MaterialEditingLibrary
library = unreal.EditorAssetLibrary
tools = unreal.AssetToolsHelpers.get_asset_tools()


def configured(thing: Any, **properties: Any) -> Any:
    for name, value in properties.items():
        thing.set_editor_property(name, value)
    return thing


def asset_name(text: str) -> str:
    return re.sub(r"\W", "_", text)


def imported(file: Path, folder: str, name: str, kind: Any, **properties: Any) -> Any:
    task = configured(unreal.AssetImportTask(), filename=str(file), destination_path=folder,
                      destination_name=name, automated=True, replace_existing=True,
                      replace_existing_settings=True, **properties)
    tools.import_asset_tasks([task])
    for path in task.get_editor_property("imported_object_paths"):
        asset = library.load_asset(path)
        if isinstance(asset, kind):
            return asset
    raise RuntimeError(f"Unreal could not import {file}. The Output Log may say why.")


def imported_texture(file: Path, folder: str, **properties: Any) -> Any:
    texture = imported(file, folder, "T_" + asset_name(file.stem), unreal.Texture2D,
                       factory=unreal.TextureFactory())
    # A virtual texture would need another kind of sampler.
    return configured(texture, virtual_texture_streaming=False, **properties)


def as_exr(numbers: list[float]) -> bytes:
    """An uncompressed OpenEXR image with four of the numbers in each pixel, padded with zeros."""
    def attribute(name: str, kind: str, value: bytes) -> bytes:
        return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value

    line = 4 * TABLE_WIDTH
    height = 1 << ((len(numbers) - 1) // line).bit_length()
    numbers = numbers + [0.0] * (line * height - len(numbers))
    channels = b"".join(struct.pack("<cxi4xii", name, 2, 1, 1) for name in (b"A", b"B", b"G", b"R"))
    window = struct.pack("<4i", 0, 0, TABLE_WIDTH - 1, height - 1)
    header = b"".join([
        struct.pack("<ii", 20000630, 2),
        attribute("channels", "chlist", channels + b"\0"),
        attribute("compression", "compression", b"\0"),
        attribute("dataWindow", "box2i", window),
        attribute("displayWindow", "box2i", window),
        attribute("lineOrder", "lineOrder", b"\0"),
        attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        attribute("screenWindowCenter", "v2f", struct.pack("<ff", 0, 0)),
        attribute("screenWindowWidth", "float", struct.pack("<f", 1)),
        b"\0"])
    offsets, lines = b"", b""
    for y in range(height):
        offsets += struct.pack("<Q", len(header) + 8 * height + len(lines))
        pixels = numbers[y * line:(y + 1) * line]
        planes = pixels[3::4] + pixels[2::4] + pixels[1::4] + pixels[0::4]
        lines += struct.pack(f"<ii{line}f", y, 4 * line, *planes)
    return header + offsets + lines


def float_texture(numbers: list[float], folder: str, name: str) -> Any:
    """Python can fill a texture only from a file. The table needs all 32 bits of each number."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, name + ".exr")
        file.write_bytes(as_exr(numbers))
        return imported_texture(
            file, folder, srgb=False, never_stream=True, filter=unreal.TextureFilter.TF_NEAREST,
            compression_settings=unreal.TextureCompressionSettings.TC_HDR_F32,
            mip_gen_settings=unreal.TextureMipGenSettings.TMGS_NO_MIPMAPS)


def sway_code(source: str) -> str:
    """A Custom node is a function's body, where other functions can only be a struct's methods."""
    source = re.sub(r" *//.*", "", source)
    # Such a struct can have no static members, so the constants are written out.
    constant = re.compile(r"^static const \w+ (\w+) = (.*);\n", re.MULTILINE)
    constants = constant.findall(source)
    source = constant.sub("", source)
    for name, value in reversed(constants):
        source = re.sub(rf"\b{name}\b", f"({value})", source)
    return "\n".join([
        "struct TreewrightModel {",
        "Texture2D wind_stems;",
        *(f"float {name};" for name in WIND_NUMBERS),
        "float4 wind_texel(float index) {",
        f"    return wind_stems.Load(int3(uint(index) % {TABLE_WIDTH}u, "
        f"uint(index) / {TABLE_WIDTH}u, 0));",
        "}",
        re.sub(r"\n{3,}", "\n\n", source),
        "};",
        "TreewrightModel model;",
        *(f"model.{name} = {name};" for name in ("wind_stems", *WIND_NUMBERS)),
        SWAY])


class Graph:
    """Builds a material. Sources are nodes by the pins that they feed, and "" is a first pin."""

    def __init__(self, material: Any) -> None:
        self.material = material

    def node(self, kind: Any, sources: Any = (), **properties: Any) -> Any:
        node = configured(editing.create_material_expression(self.material, kind), **properties)
        for pin, source in dict(sources).items():
            if not editing.connect_material_expressions(source, "", node, pin):
                raise RuntimeError(f"Unreal could not connect the pin '{pin}' of {kind}.")
        return node

    def custom(self, title: str, code: str, **sources: Any) -> Any:
        pins = [configured(unreal.CustomInput(), input_name=name) for name in sources]
        return self.node(unreal.MaterialExpressionCustom, sources, description=title, code=code,
                         inputs=pins, output_type=unreal.CustomMaterialOutputType.CMOT_FLOAT3)

    def number(self, name: str, default: float = 0) -> Any:
        return self.node(unreal.MaterialExpressionScalarParameter, parameter_name=name,
                         default_value=default)

    def sample(self, name: str, default: Any, sampler: Any) -> Any:
        return self.node(unreal.MaterialExpressionTextureSampleParameter2D, parameter_name=name,
                         texture=default, sampler_type=sampler)

    def constant(self, x: float, y: float, z: float) -> Any:
        return self.node(unreal.MaterialExpressionConstant3Vector,
                         constant=unreal.LinearColor(x, y, z, 0))

    def finish(self, target: Any, node: Any, pin: str = "") -> None:
        if not editing.connect_material_property(node, pin, target):
            raise RuntimeError(f"Unreal could not connect the material's {target}.")


def add_surface(graph: Graph, white: Any) -> None:
    samplers, targets = unreal.MaterialSamplerType, unreal.MaterialProperty
    colour = graph.sample("colour", library.load_asset(PLAIN_COLOUR), samplers.SAMPLERTYPE_COLOR)
    normal = graph.sample("normal", library.load_asset(PLAIN_NORMAL), samplers.SAMPLERTYPE_NORMAL)
    occlusion = graph.sample("occlusion", white, samplers.SAMPLERTYPE_LINEAR_COLOR)
    # An FBX's vertex colours are sRGB.
    whole = graph.custom("Tinted", "return Colour * pow(abs(Tint), 2.2);", Colour=colour,
                         Tint=graph.node(unreal.MaterialExpressionVertexColor))
    # A leaf's texture holds both what it reflects and what it lets through.
    share = graph.number("transmission")
    graph.finish(targets.MP_BASE_COLOR, graph.custom(
        "Reflected", "return Colour * (1.0 - Share);", Colour=whole, Share=share))
    graph.finish(targets.MP_SUBSURFACE_COLOR, graph.custom(
        "LetThrough", "return Colour * Share;", Colour=whole, Share=share))
    # Unreal turns a back face's normal round, which would darken half of every clump.
    graph.finish(targets.MP_NORMAL, graph.custom(
        "Facing", "return Normal * lerp(1.0, Side, Outward);", Normal=normal,
        Side=graph.node(unreal.MaterialExpressionTwoSidedSign),
        Outward=graph.number("has_outward_normals")))
    graph.finish(targets.MP_OPACITY_MASK, colour, "A")
    graph.finish(targets.MP_AMBIENT_OCCLUSION, occlusion, "G")
    graph.finish(targets.MP_ROUGHNESS, graph.number("roughness", 0.7))
    graph.finish(targets.MP_SPECULAR, graph.number("specular", 0.5))


def add_wind(graph: Graph, white: Any, code: str, wind_set: int) -> None:
    # For painted foliage, local space would be that of the whole forest.
    def axis(x: float, y: float, z: float) -> Any:
        return graph.node(
            unreal.MaterialExpressionTransform, {"": graph.constant(x, y, z)},
            transform_source_type=(
                unreal.MaterialVectorCoordTransformSource.TRANSFORMSOURCE_INSTANCE),
            transform_type=unreal.MaterialVectorCoordTransform.TRANSFORM_WORLD)

    spaces = unreal.MaterialPositionTransformSource
    graph.finish(unreal.MaterialProperty.MP_WORLD_POSITION_OFFSET, graph.custom(
        "Wind", code,
        Position=graph.node(unreal.MaterialExpressionPreSkinnedPosition),
        Normal=graph.node(unreal.MaterialExpressionPreSkinnedNormal),
        Data=graph.node(unreal.MaterialExpressionTextureCoordinate, coordinate_index=wind_set),
        Origin=graph.node(unreal.MaterialExpressionTransformPosition, {"": graph.constant(0, 0, 0)},
                          transform_source_type=spaces.TRANSFORMPOSSOURCE_INSTANCE,
                          transform_type=spaces.TRANSFORMPOSSOURCE_WORLD),
        AxisX=axis(1, 0, 0), AxisY=axis(0, 1, 0), AxisZ=axis(0, 0, 1),
        Seconds=graph.node(unreal.MaterialExpressionTime),
        Wind=graph.node(unreal.MaterialExpressionVectorParameter, parameter_name="wind"),
        wind_stems=graph.node(unreal.MaterialExpressionTextureObjectParameter,
                              parameter_name="wind_stems", texture=white,
                              sampler_type=unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR),
        **{name: graph.number(name) for name in WIND_NUMBERS}))


def master_material(source_folder: Path, wind_set: int) -> Any:
    """It is made once and then kept, with any edits. Other code for the wind gets another name."""
    code = sway_code((source_folder / "treewright_sway.hlsl").read_text("utf-8"))
    name = "M_Treewright" + (f"_Wind{wind_set}_{zlib.crc32(code.encode()):08x}" if wind_set else "")
    if library.does_asset_exist(f"{ROOT}/{name}"):
        return library.load_asset(f"{ROOT}/{name}")
    # A texture parameter needs a default of its own kind, and this one is linear.
    white = float_texture([1.0] * 4 * TABLE_WIDTH, ROOT, "White")
    material = tools.create_asset(name, ROOT, unreal.Material, unreal.MaterialFactoryNew())
    try:
        configured(material, blend_mode=unreal.BlendMode.BLEND_MASKED, two_sided=True,
                   shading_model=unreal.MaterialShadingModel.MSM_TWO_SIDED_FOLIAGE,
                   opacity_mask_clip_value=CUTOFF, dithered_lod_transition=True,
                   used_with_instanced_static_meshes=True, used_with_skeletal_mesh=not wind_set)
        add_surface(Graph(material), white)
        if wind_set:
            add_wind(Graph(material), white, code, wind_set)
    except Exception:
        library.delete_loaded_asset(material)  # The next run would take it for finished.
        raise
    editing.layout_material_expressions(material)
    editing.recompile_material(material)
    return material


def instance_of(parent: Any, folder: str, name: str, numbers: dict[str, float],
                textures: dict[str, Any], keeps_edits: bool = False) -> Any:
    if library.does_asset_exist(f"{folder}/{name}"):
        instance = library.load_asset(f"{folder}/{name}")
        if not keeps_edits:
            editing.clear_all_material_instance_parameters(instance)
    else:
        instance = tools.create_asset(name, folder, unreal.MaterialInstanceConstant,
                                      unreal.MaterialInstanceConstantFactoryNew())
    editing.set_material_instance_parent(instance, parent)
    # These return False even when they succeed.
    for key, number in numbers.items():
        editing.set_material_instance_scalar_parameter_value(instance, key, number)
    for key, texture in textures.items():
        editing.set_material_instance_texture_parameter_value(instance, key, texture)
    return instance


def tree_material(file: Path, folder: str, tree: dict[str, Any]) -> Any:
    """The parent of all this tree's materials, so that its wind is set in one place."""
    stem, uniforms = asset_name(file.stem), tree["uniforms"]
    master = master_material(file.parent, tree.get("wind_set", 0))
    numbers = {"has_outward_normals": float(tree["has_outward_normals"])}
    if "wind_stems" not in tree:
        instance = instance_of(master, folder, "MI_" + stem, numbers, {})
    else:
        numbers.update({name: uniforms[name] for name in WIND_NUMBERS})
        had_wind = all(library.does_asset_exist(f"{folder}/{name}")
                       for name in ("MI_" + stem, "T_" + asset_name(stem + "_wind_stems")))
        table = float_texture(tree["wind_stems"], folder, stem + "_wind_stems")
        instance = instance_of(master, folder, "MI_" + stem, numbers, {"wind_stems": table},
                               keeps_edits=had_wind)
        if not had_wind:
            x, y, z = uniforms["wind"]
            editing.set_material_instance_vector_parameter_value(
                instance, "wind", unreal.LinearColor(x, z, y, 0))
    editing.update_material_instance(instance)
    return instance


def surface_textures(source_folder: Path, tree: dict[str, Any], surface: dict[str, Any],
                     known: dict[str, Any]) -> dict[str, Any]:
    """Seeds share textures, so all go to one folder. `known` has those of this run, by file."""
    kinds = unreal.TextureCompressionSettings
    address = getattr(unreal.TextureAddress, "TA_WRAP" if surface["repeats"] else "TA_CLAMP")
    settings: dict[str, dict[str, Any]] = {
        "colour": dict(compression_settings=kinds.TC_DEFAULT, srgb=True,
                       do_scale_mips_for_alpha_coverage=surface["cutoff"] > 0,
                       alpha_coverage_thresholds=unreal.Vector4(0, 0, 0, CUTOFF)),
        "normal": dict(compression_settings=kinds.TC_NORMALMAP, srgb=False,
                       lod_group=unreal.TextureGroup.TEXTUREGROUP_WORLD_NORMAL_MAP,
                       flip_green_channel=not tree["is_green_down"]),
        "occlusion": dict(compression_settings=kinds.TC_DEFAULT, srgb=False)}
    for key, properties in settings.items():
        if surface[key] and surface[key] not in known:
            known[surface[key]] = imported_texture(
                source_folder / surface[key], f"{ROOT}/Textures", address_x=address,
                address_y=address, **properties)
    return {key: known[surface[key]] for key in settings if surface[key]}


def surface_material(parent: Any, folder: str, surface: dict[str, Any],
                     textures: dict[str, Any]) -> Any:
    numbers = {"roughness": surface["roughness"], "specular": 0.5 * surface["specular"],
               "transmission": surface["transmission"]}
    instance = instance_of(parent, folder, "MI_" + asset_name(surface["name"]), numbers, textures)
    # The master is for leaves. Bark is cheaper to draw without what they need.
    configured(instance, base_property_overrides=configured(
        unreal.MaterialInstanceBasePropertyOverrides(),
        override_blend_mode=surface["cutoff"] == 0, blend_mode=unreal.BlendMode.BLEND_OPAQUE,
        override_two_sided=not surface["is_two_sided"], two_sided=False,
        override_shading_model=surface["transmission"] == 0,
        shading_model=unreal.MaterialShadingModel.MSM_DEFAULT_LIT))
    editing.update_material_instance(instance)
    return instance


def imported_mesh(file: Path, folder: str, tree: dict[str, Any], has_bones: bool) -> Any:
    types, colours = unreal.FBXImportType, unreal.VertexColorImportOption
    options = configured(
        unreal.FbxImportUI(), automated_import_should_detect_type=False, import_mesh=True,
        mesh_type_to_import=types.FBXIT_SKELETAL_MESH if has_bones else types.FBXIT_STATIC_MESH,
        import_as_skeletal=has_bones, import_animations=has_bones, create_physics_asset=False,
        import_materials=False, import_textures=False)
    data = configured(
        options.get_editor_property(
            "skeletal_mesh_import_data" if has_bones else "static_mesh_import_data"),
        import_mesh_lods=True, convert_scene=True, force_front_x_axis=False,
        normal_import_method=unreal.FBXNormalImportMethod.FBXNIM_IMPORT_NORMALS,
        vertex_color_import_option=(
            colours.REPLACE if tree["has_vertex_colours"] else colours.IGNORE),
        # Unreal remembers these from the last import, and the wind's table would not follow them.
        import_uniform_scale=1.0, import_rotation=unreal.Rotator(0, 0, 0),
        import_translation=unreal.Vector(0, 0, 0))
    if not has_bones:
        configured(data, build_nanite=False, generate_lightmap_u_vs=False, combine_meshes=False,
                   auto_generate_collision=False, static_mesh_lod_group="None")
    # Without a factory, Unreal 5.5 hands the file to Interchange, which ignores these options.
    return imported(file, folder, ("SK_" if has_bones else "SM_") + asset_name(file.stem),
                    unreal.SkeletalMesh if has_bones else unreal.StaticMesh,
                    factory=unreal.FbxFactory(), options=options)


def set_levels(mesh: Any, tree: dict[str, Any]) -> None:
    meshes = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
    count = meshes.get_lod_count(mesh)
    if count != len(tree["levels"]):
        unreal.log_warning(f"{mesh.get_name()} has {count} of its {len(tree['levels'])} LODs.")
    for level in range(count):
        meshes.set_lod_build_settings(mesh, level, configured(
            meshes.get_lod_build_settings(mesh, level), use_full_precision_u_vs=True,
            generate_lightmap_u_vs=False, recompute_normals=False))
    margin = 100 * SWAY_MARGIN * tree["uniforms"]["tree_radius"] if "wind_stems" in tree else 0
    extension = unreal.Vector(margin, margin, margin)
    configured(mesh, positive_bounds_extension=extension, negative_bounds_extension=extension)
    # A screen size is the share of the screen's height that the bounding sphere fills.
    reach = mesh.get_bounds().sphere_radius / 100 / math.tan(math.radians(FIELD_OF_VIEW / 2))
    sizes = [reach / max(level["from"], 0.01) for level in tree["levels"][1:count]]
    if sizes and not meshes.set_lod_screen_sizes(mesh, [max(1.0, 2 * sizes[0]), *sizes]):
        unreal.log_warning(f"Unreal chose its own screen sizes for {mesh.get_name()}.")


def import_tree(file: Path, tree: dict[str, Any], textures: dict[str, Any]) -> None:
    folder = f"{ROOT}/{asset_name(file.stem)}"
    parent = tree_material(file, folder, tree)
    materials = {
        surface["name"].lower(): surface_material(
            parent, folder, surface, surface_textures(file.parent, tree, surface, textures))
        for surface in tree["materials"]}
    has_bones = b"LimbNode" in file.read_bytes()
    mesh = imported_mesh(file, folder, tree, has_bones)
    key = "materials" if has_bones else "static_materials"
    slots = list(mesh.get_editor_property(key))
    for slot in slots:
        name = str(slot.get_editor_property("material_slot_name"))
        if name.lower() in materials:  # Unreal's names ignore case.
            configured(slot, material_interface=materials[name.lower()])
        else:
            unreal.log_warning(f"The list of {file.name} has no material named {name}.")
    mesh.set_editor_property(key, slots)
    if not has_bones:
        set_levels(mesh, tree)
    library.save_directory(ROOT)
    unreal.log(f"Treewright imported {file.name} into {folder}.")


def main() -> None:
    here = Path(__file__).resolve().parent
    files = [here / name for name in sys.argv[1:]] or [
        path.with_suffix("") for path in sorted(here.glob("*.fbx.json"))]
    if not files:
        unreal.log_error(f"There is no tree from Treewright in {here}.")
    textures: dict[str, Any] = {}
    for file in files:
        list_file = Path(f"{file}.json")
        if file.is_file() and list_file.is_file():
            import_tree(file, json.loads(list_file.read_text("utf-8")), textures)
        else:
            unreal.log_error(f"Treewright needs both {file} and {list_file.name}. Export the tree "
                             "again, with its LODs in one file.")


if __name__ == "__main__":
    main()
