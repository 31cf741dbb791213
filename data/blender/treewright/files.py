"""Packs the files that a tree reads into the .blend, and writes them out when they have gone.

A set is a file that the recipe names, followed by those that are read with it, such as its maps.
Each file is packed as a hidden image, which is the one kind of data that holds any bytes, that
trees can share, and that Blender does not copy to evaluate a scene.
"""
import functools
import hashlib
import json
import os
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any

import bpy

from . import images, program
from .reports import Fault

# A recipe from a stranger must neither pack a private file of another kind, nor write a script.
SUFFIXES = {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".exr", ".hdr", ".tif", ".tiff", ".webp",
            ".obj", ".mtl", ".glb", ".gltf", ".bin", ".fbx", ".stl", ".ply"}
Sets = dict[str, dict[str, str]]  # By the first file: the key of each file's contents.


def key_of(data: bytes) -> str:
    return hashlib.sha1(data).hexdigest()[:16]


def holder_of(path: str) -> Path:
    """The zip that the path leads through, or else the file itself."""
    return next((above for above in Path(path).parents
                 if above.suffix.lower() == ".zip" and above.is_file()), Path(path))


def bytes_of(path: str) -> bytes:
    holder = holder_of(path)
    if holder == Path(path):
        return holder.read_bytes()
    with zipfile.ZipFile(holder) as archive:
        return archive.read(Path(path).relative_to(holder).as_posix())


def is_there(path: str) -> bool:
    holder = holder_of(path)
    if holder == Path(path) or not zipfile.is_zipfile(holder):
        return os.path.isfile(path)
    with zipfile.ZipFile(holder) as archive:
        return Path(path).relative_to(holder).as_posix() in archive.namelist()


@functools.lru_cache
def key_of_file(path: str, size: int, time: int) -> str:
    """The size and time are there for the cache. A large scan is not read for every change."""
    return key_of(bytes_of(path))


def sets_of(root: bpy.types.Object) -> Sets:
    return dict(json.loads(root["treewright"].get("files", "{}")))


def packed_copy(path: str) -> bpy.types.Image:
    file, about = Path(path), holder_of(path).stat()
    key = key_of_file(path, about.st_size, about.st_mtime_ns)
    for image in bpy.data.images:
        if image.get("treewright_file") == key and image.packed_file and not image.library:
            return image
    image = images.packed(f".{file.name}", f"{key}{file.suffix}", bytes_of(path))
    image["treewright_file"] = key
    return image


def pack(root: bpy.types.Object, wanted: list[list[str]]) -> None:
    """Those of what is set aside stay too."""
    kept = root["treewright"]
    aside = strings_in([json.loads(kept.get(key, "{}")) for key in ("own_crown", "own_set")])
    sets = {first: keys for first, keys in sets_of(root).items() if first in aside}
    packed = dict(kept.get("packed", {}).items())
    for paths in wanted:
        keys = sets[paths[0]] = {}
        for path in paths:
            if (Path(path).suffix.lower() in SUFFIXES and is_there(path)
                    and holder_of(path).stat().st_size):
                image = packed_copy(path)
                keys[path] = image["treewright_file"]
                packed[keys[path]] = image
    kept["files"] = json.dumps(sets)
    kept["packed"] = {key: packed[key] for keys in sets.values() for key in keys.values()
                      if packed.get(key)}


def strings_in(value: Any) -> set[str]:
    if isinstance(value, (dict, list)):
        return set().union(*map(strings_in, value.values() if isinstance(value, dict) else value))
    return {value} if isinstance(value, str) else set()


def has_gone(keys: dict[str, str]) -> bool:
    return not all(map(is_there, keys))


def first_missing(root: bpy.types.Object, wanted: list[list[str]]) -> str | None:
    """A file without which a tree of these sets has been grown, if there is one."""
    sets = sets_of(root)
    return next((path for first, *_ in wanted for path in (first, *sets.get(first, ()))
                 if not is_there(path)), None)


def contents_of(root: bpy.types.Object, path: str, key: str) -> bytes:
    """A file that is still there may have been edited, so it comes first."""
    if is_there(path):
        return bytes_of(path)
    image = root["treewright"]["packed"].get(key)
    if image and image.packed_file:
        return bytes(image.packed_file.data)
    unpacked = Path(bpy.path.abspath(image.filepath_raw) if image else "")
    if unpacked.is_file() and key_of(data := unpacked.read_bytes()) == key:
        return data
    raise Fault(f"{path} is missing, and this .blend no longer has a copy. Put the file back")


def write_out(contents: dict[str, bytes]) -> str:
    """Into a folder of ours, laid out as they were. Gives the new path of the first.

    The names come from the .blend, and cannot be trusted.
    """
    parts = [PurePosixPath(path.replace("\\", "/").replace(":", "")).parts for path in contents]
    shared = len(os.path.commonprefix([steps[:-1] for steps in parts]))
    names = ["/".join(steps[shared:]).lstrip("/") for steps in parts]
    listing = json.dumps([names, [key_of(data) for data in contents.values()]])
    folder = (program.folder("shapes") / key_of(listing.encode())).resolve()
    files = {path: (folder / name).resolve() for path, name in zip(contents, names)}
    for path, file in files.items():
        if folder not in file.parents or file.suffix.lower() not in SUFFIXES:
            raise Fault(f"The tree holds a file named {path}, which is not safe to write")
    for path, data in contents.items():
        if files[path].suffix.lower() in (".obj", ".mtl"):  # They may name others by whole paths.
            for old, new in files.items():
                data = data.replace(os.fsencode(old), os.fsencode(new.as_posix()))
        if not files[path].is_file() or files[path].read_bytes() != data:
            program.write_whole(files[path], data)
    return next(iter(files.values())).as_posix()


def restored(root: bpy.types.Object, document: Any) -> Any:
    """The recipe, naming our copy of each set that is no longer whole."""
    sets = sets_of(root)

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: renamed(item) for key, item in value.items()}
        if isinstance(value, list):
            return [renamed(item) for item in value]
        if isinstance(value, str) and has_gone(sets.get(value, {})):
            return write_out({path: contents_of(root, path, key)
                              for path, key in sets[value].items()})
        return value

    return renamed(document)
