"""Finds the treewright program and runs it. No shell is involved."""
import functools
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

import bpy

from .reports import Fault

# Set by the script with which the editor starts Blender.
started_by: str = ""


class Preferences(bpy.types.AddonPreferences):  # type: ignore[misc]
    bl_idname = __package__
    __annotations__ = {"program": bpy.props.StringProperty(
        name="Program", subtype="FILE_PATH",
        description="The treewright program. Leave this empty to look for it on the PATH")}

    def draw(self, _: bpy.types.Context) -> None:
        self.layout.prop(self, "program")


def path() -> str:
    addon = bpy.context.preferences.addons.get(__package__)
    chosen = bpy.path.abspath(addon.preferences.program) if addon and addon.preferences else ""
    for name in (started_by, chosen, "treewright"):
        if name and (found := shutil.which(name)):
            return str(found)
    raise Fault("Treewright was not found. Name its program in the add-on's preferences")


def start(arguments: list[str], output: Any = subprocess.DEVNULL) -> "subprocess.Popen[bytes]":
    """It goes on if Blender closes."""
    try:
        return subprocess.Popen([path(), *arguments], stdin=subprocess.DEVNULL, stdout=output,
                                stderr=output, start_new_session=True,
                                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0))
    except OSError as error:
        raise Fault(f"Treewright could not be started: {error}") from error


@functools.lru_cache
def catalogue_of(program: str) -> Any:
    said, _ = start(["presets", "--json"], subprocess.PIPE).communicate()
    try:
        return json.loads(said)
    except ValueError as error:
        raise Fault(f"{program} is not a Treewright that this add-on can use") from error


def presets() -> list[dict[str, str]]:
    return list(catalogue_of(path())["presets"])


def folder(name: str) -> Path:
    """One of the user's own: presets, links or shapes. It need not exist yet."""
    return Path(catalogue_of(path())["folders"][name])


def write_whole(file: Path, data: bytes) -> None:
    """The other program never sees half of it."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    part = file.with_suffix(".part")
    part.write_bytes(data)
    part.replace(file)
