"""A tree's textures, as packed images that trees share."""
from typing import Any

import bpy

from .bundle import Bundle

# What Blender's own configuration, and those of ACES 2.0, 1.3 and 1.2, call an sRGB texture.
SRGB_NAMES = ("sRGB", "sRGB Encoded Rec.709 (sRGB)", "sRGB - Texture", "Utility - sRGB - Texture")


def packed(name: str, file_name: str, data: bytes) -> bpy.types.Image:
    image = bpy.data.images.new(name, 1, 1)
    image.pack(data=data, data_len=len(data))
    image.source = "FILE"
    image.filepath_raw = f"//textures/{file_name}"  # For if it is ever unpacked.
    return image


def set_colour_space(image: bpy.types.Image, is_colour: bool) -> None:
    """A configuration with none of the names gives it the space for 8-bit images."""
    space = image.colorspace_settings
    known = space.bl_rna.properties["name"].enum_items.keys()
    if is_colour:
        space.name = next((name for name in SRGB_NAMES if name in known), space.name)
    else:
        space.is_data = True


def is_ours(image: bpy.types.Image | None) -> bool:
    """One that the artist has painted on is theirs."""
    if image is None or "treewright_key" not in image or image.is_dirty:
        return False
    file = image.packed_file
    return not file or bool(image.get("treewright_size", file.size) == file.size)


def image_for(bundle: Bundle, key: str, name: str, is_colour: bool) -> bpy.types.Image:
    for image in bpy.data.images:
        if image.get("treewright_key") == key and is_ours(image):
            return image
    png = bundle.block(bundle.header["images"][key])
    image = packed(name, f"{name}_{key[:6]}.png", png)
    set_colour_space(image, is_colour)
    image.alpha_mode = "CHANNEL_PACKED"
    image["treewright_key"], image["treewright_size"] = key, len(png)
    return image


def images_for(bundle: Bundle, spec: dict[str, Any]) -> dict[str, bpy.types.Image]:
    return {name: image_for(bundle, key, f"{spec['name']}_{name}", name.endswith("colour"))
            for name, key in spec["maps"].items()}


def remove_unused() -> None:
    for image in bpy.data.images[:]:
        if image.users == 0 and ("treewright_key" in image or "treewright_file" in image):
            bpy.data.images.remove(image)
