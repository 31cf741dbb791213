"""A tree's sliders. Each is a custom property, under its key or any spelling of its label."""
import json
import re
from typing import Any

import bpy

MOST = 2**31 - 1  # That a property can hold.


def of(root: bpy.types.Object) -> list[dict[str, Any]]:
    """With the values that the recipe has."""
    return list(json.loads(root["treewright"].get("controls", "[]")))


def plain(name: str) -> str:
    """Without its unit, case and spacing."""
    return re.sub(r"\(.*\)|[\s_]", "", name).casefold()


def names_of(root: bpy.types.Object, control: dict[str, Any]) -> list[str]:
    """The properties that stand for it, with its key first."""
    spellings = plain(control["key"]), plain(control["label"])
    return sorted((name for name in root.keys() if plain(name) in spellings),
                  key=lambda name: bool(name != control["key"]))


def changes_to(root: bpy.types.Object) -> list[str]:
    """The sliders that differ from the recipe, as the program's options."""
    changes = []
    for control in of(root):
        if moved := [name for name in names_of(root, control) if root[name] != control["value"]]:
            changes += [control["option"], f"{control['key']}={root[moved[0]]}"]
    return changes


def replace(root: bpy.types.Object, controls: list[dict[str, Any]]) -> None:
    keys = {control["key"] for control in controls}
    for name in {name for old in of(root) if old["key"] not in keys
                 for name in names_of(root, old)}:
        del root[name]
    for control in controls:
        kind = type(control["value"])
        least, most, first, last = (kind(max(min(end, MOST), -MOST))
                                    for end in control["range"] + control["slider"])
        for name in {control["key"], *names_of(root, control)}:
            root[name] = control["value"]
        root.id_properties_ui(control["key"]).update(
            min=least, max=most, soft_min=first, soft_max=last,
            description=control["help"].rstrip("."))
    root["treewright"]["controls"] = json.dumps(controls)
