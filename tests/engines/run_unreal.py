"""Runs the Unreal script against a mock of its editor: run_unreal.py API_LISTING FOLDER...

The mock refuses any class, method, constant or property that is not in the listing.
It saves the Custom nodes and the materials' parameters as recorded.json, for run_hlsl.py.
"""
import functools
import json
import re
import runpy
import shutil
import sys
from pathlib import Path
from typing import Any

API = {text[:text.index("(")]: text
       for text in Path(sys.argv[1]).read_text("utf-8").split("\nclass ")[1:]}
assets: dict[str, Any] = {}
calls: list[tuple[str, tuple[Any, ...]]] = []


@functools.cache
def listing(kind: str) -> str:
    """With those of its bases."""
    base = API[kind][len(kind) + 1:API[kind].index(")")]
    return API[kind] + (listing(base) if base in API else "")


class Mock:
    def __init__(self, *values: Any) -> None:
        self.values = values
        self.properties: dict[str, Any] = {}

    def __getattr__(self, name: str) -> Any:
        return member(type(self).__name__, name)

    def type_of(self, name: str, access: str) -> str:
        found = re.search(rf"``{name}`` \((.*?)\): +\[{access}", listing(type(self).__name__))
        assert found, f"{type(self).__name__} has no {access} property {name}"
        return found[1]

    def get_editor_property(self, name: str) -> Any:
        kind = self.type_of(name, "Read")
        if name not in self.properties:
            self.properties[name] = mock_class(kind)()
        return self.properties[name]

    def set_editor_property(self, name: str, value: Any) -> None:
        kind, own = self.type_of(name, "Read-Write"), type(value).__name__
        plain = {"bool": "bool", "int": "int32 float", "float": "float", "str": "str Name"}
        if own in plain:
            assert kind in plain[own].split(), f"{name} is a {kind}, not a {own}"
        elif own == "list":
            assert all(kind == f"Array[{type(item).__name__}]" for item in value), name
        else:
            assert kind == own or f"({kind}):" in listing(own), f"{name} is a {kind}, not a {own}"
        self.properties[name] = value


class MockClass(type):
    def __getattr__(cls, name: str) -> Any:
        return member(cls.__name__, name)


@functools.cache
def mock_class(kind: str) -> Any:
    assert kind in API, f"Unreal has no {kind}"
    return MockClass(kind, (Mock,), {})


def member(kind: str, name: str) -> Any:
    if name.isupper():
        assert f"\n    {name}: " in API[kind], f"{kind} has no {name}"
        return mock_class(kind)(name)
    found = re.search(rf"def {name}\((?:self|cls)(.*)\) ->", listing(kind))
    if not found:
        raise AttributeError(f"{kind} has no method {name}")
    most, optional = found[1].count(": "), found[1].count(" = ")

    def method(*arguments: Any) -> Any:
        assert most - optional <= len(arguments) <= most, name
        calls.append((name, arguments))
        return answer(name, arguments)
    return method


def run_import(task: dict[str, Any]) -> None:
    file = Path(task["filename"])
    assert file.is_file(), file
    assert re.fullmatch(r"\w+", task["destination_name"])
    asset = mock_class("Texture2D")()
    if file.suffix == ".exr":
        shutil.copy(file, Path(sys.argv[0]).parent)  # For read_table.py.
    if file.suffix == ".fbx":
        tree = json.loads(Path(f"{file}.json").read_text())
        kind = "Skeletal" if task["options"].properties["import_as_skeletal"] else "Static"
        asset = mock_class(kind + "Mesh")(len(tree["levels"]))
        slots = [mock_class(kind + "Material")() for _ in tree["materials"]]
        for slot, surface in zip(slots, tree["materials"]):
            slot.properties["material_slot_name"] = surface["name"]
        asset.properties["materials" if kind == "Skeletal" else "static_materials"] = slots
    task["imported_object_paths"] = [f"{task['destination_path']}/{task['destination_name']}"]
    assets[task["imported_object_paths"][0]] = asset


def answer(name: str, arguments: tuple[Any, ...]) -> Any:
    match name, *arguments:
        case ["get_asset_tools"]:
            return mock_class("AssetTools")()
        case ["import_asset_tasks", _]:
            run_import(arguments[0][0].properties)
        case ["does_asset_exist", path]:
            return path in assets
        case ["load_asset", path]:
            return mock_class("Texture2D")() if path.startswith("/Engine/") else assets[path]
        case ["create_asset", asset, folder, kind, _]:
            assert f"{folder}/{asset}" not in assets
            return assets.setdefault(f"{folder}/{asset}", kind())
        case ["create_material_expression", _, kind]:
            return kind()
        case ["connect_material_expressions", source, _, node, pin] if pin:
            assert pin in [one.properties["input_name"] for one in node.properties["inputs"]]
            node.properties.setdefault("sources", {})[pin] = type(source).__name__
        case ["get_lod_count", mesh]:
            return mesh.values[0]
        case ["get_lod_build_settings", *_]:
            return mock_class("MeshBuildSettings")()
        case ["get_bounds"]:
            assert "``sphere_radius``" in API["BoxSphereBounds"]
            return type("Bounds", (), {"sphere_radius": 500.0})
    return True


class Unreal:
    def __getattr__(self, name: str) -> Any:
        return mock_class(name) if name[0].isupper() else object.__getattribute__(self, name)

    def get_editor_subsystem(self, kind: Any) -> Any:
        return kind()

    def log(self, text: str) -> None:
        print(text)

    def log_warning(self, text: str) -> None:
        raise AssertionError(text)

    log_error = log_warning


def called(ending: str) -> list[tuple[Any, ...]]:
    return [arguments for name, arguments in calls if name.endswith(ending)]


def check(folder: Path) -> None:
    assets.clear()
    calls.clear()
    sys.argv = [str(folder / "treewright_unreal.py")]
    for _ in range(2):  # The second run finds every asset there already.
        runpy.run_path(sys.argv[0], run_name="__main__")
    meshes = [asset for asset in assets.values() if type(asset).__name__.endswith("Mesh")]
    assert len(meshes) == len(list(folder.glob("*.fbx")))
    has_bones = folder.name.endswith("bones")
    for mesh in meshes:
        slots = mesh.properties["materials" if has_bones else "static_materials"]
        assert all("material_interface" in slot.properties for slot in slots)
    assert len(called("set_lod_screen_sizes")) == (0 if has_bones else 2 * len(meshes))
    for _, sizes in called("set_lod_screen_sizes"):
        assert all(one > other > 0 for one, other in zip(sizes, sizes[1:]))
    nodes = [one[0] for one in called("material_expressions") + called("material_property")]
    parameters = {name: value for _, name, value in called("_parameter_value")}
    assert parameters.keys() <= {node.properties.get("parameter_name") for node in nodes}
    assert ("wind_stems" in parameters) == (not has_bones and not folder.name.endswith("still"))
    winds = [one[0] for one in called("vector_parameter_value") if one[1] == "wind"]
    assert len(winds) == len(set(map(id, winds))), "A second run must keep the artist's wind."
    (folder / "recorded.json").write_text(json.dumps({
        "nodes": {node.properties["description"]: [node.properties["code"],
                                                   node.properties["sources"]]
                  for node in nodes if "code" in node.properties},
        "parameters": {name: getattr(value, "values", value)
                       for name, value in parameters.items()}}))


if __name__ == "__main__":
    modules: dict[str, Any] = sys.modules
    modules["unreal"] = Unreal()
    for folder in [Path(name).resolve() for name in sys.argv[2:]]:
        check(folder)
