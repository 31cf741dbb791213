"""Has the program grow trees, in the background or while a script waits."""
import tempfile
from pathlib import Path

import bpy

from . import levels, program, shapes, trees
from .bundle import Bundle


class Build:
    """One run of the program, on a preset's id, a file or a recipe's text."""

    def __init__(self, arguments: list[str], tree: str = "", recipe: str = "") -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="treewright")
        self.output = Path(self.folder.name, "tree.bundle")
        self.source = self.output.with_suffix(".json")
        self.log = self.output.with_suffix(".log")
        self.source.write_bytes(recipe.encode())
        with self.log.open("wb") as log:
            self.process = program.start(["blender-bundle", "-o", str(self.output), *arguments,
                                          "--", tree or str(self.source)], log)

    def is_done(self) -> bool:
        return self.process.poll() is not None

    def result(self) -> Bundle:
        with self.folder:
            if self.process.wait() == 0:
                return Bundle(self.output)
            said = self.log.read_text("utf-8", "replace").strip().removeprefix("treewright: ")
            raise program.Fault(said.removeprefix(f"{self.source}: ") or "Treewright stopped")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()


additions: list[Build] = []
# By the names of their trees. Each has the sliders' changes that it was started for.
rebuilds: dict[str, tuple[Build, list[str]]] = {}
faults: dict[str, tuple[str, list[str]]] = {}


def changes_to(root: bpy.types.Object) -> list[str]:
    """The sliders that differ from the recipe, as the program's options."""
    changes = []
    for control in trees.controls_of(root):
        value = root.get(control["key"], control["value"])
        if value != control["value"]:
            changes += [control["option"], f"{control['key']}={value}"]
    return changes


def start(root: bpy.types.Object, recipe: str = "", arguments: list[str] | None = None) -> None:
    """From the tree's own recipe, unless another is given."""
    stop(root.name)
    changes = changes_to(root)
    recipe = shapes.usable_recipe(root, recipe or root["treewright"]["recipe"])
    rebuilds[root.name] = (Build(changes + (arguments or []), recipe=recipe), changes)


def finish(root: bpy.types.Object) -> None:
    """Waits for it. After a fault the tree is as it was."""
    build, changes = rebuilds.pop(root.name)
    try:
        trees.update(root, build.result())
    except program.Fault as fault:
        faults[root.name] = (str(fault), changes)
        raise
    finally:
        shapes.forget_unused(root)


def stop(name: str) -> None:
    faults.pop(name, None)
    if name in rebuilds:
        rebuilds.pop(name)[0].stop()


def stop_all() -> None:
    for name in [*rebuilds, *faults]:
        stop(name)
    while additions:
        additions.pop().stop()


def redraw() -> None:
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            area.tag_redraw()


def record_undo(message: str) -> None:
    if not bpy.app.background and bpy.ops.ed.undo_push.poll():
        bpy.ops.ed.undo_push(message=message)
    redraw()


def say(message: str, icon: str) -> None:
    """For what ends in the background, where there is no operator to report it."""
    print(f"Treewright: {message}")
    if message and not bpy.app.background:
        manager = bpy.context.window_manager
        with bpy.context.temp_override(window=manager.windows[0]):
            manager.popup_menu(lambda menu, _: menu.layout.label(text=message),
                               title="Treewright", icon=icon)


def is_editable(root: bpy.types.Object) -> bool:
    return not root.library and all(item.mode == "OBJECT" for item in levels.objects_of(root))


def follow_sliders(root: bpy.types.Object) -> None:
    changes = changes_to(root)
    known = rebuilds.get(root.name) or faults.get(root.name)
    if changes == (known[1] if known else []):
        return
    stop(root.name)
    try:
        if changes:
            start(root)
    except program.Fault as fault:
        faults[root.name] = (str(fault), changes)
    redraw()


def collect_additions() -> None:
    for build in [build for build in additions if build.is_done()]:
        additions.remove(build)
        bpy.context.workspace.status_text_set(None)
        try:
            trees.add(build.result())
        except program.Fault as fault:
            say(str(fault), "ERROR")
            continue
        if change := trees.suit_renderer(bpy.context.scene):
            say(change, "INFO")
        record_undo("Add tree")


def tend() -> None:
    collect_additions()
    objects = bpy.context.view_layer.objects
    for root in {levels.root_of(item) for item in (objects.active, *objects.selected)}:
        if root and not root.library:
            follow_sliders(root)
    for name in [name for name, (build, _) in rebuilds.items() if build.is_done()]:
        if not (root := levels.root_of(bpy.data.objects.get(name))):
            stop(name)
        elif is_editable(root):
            # A slider has its own step of undo, from which the tree is grown again.
            needs_step = not rebuilds[name][1]
            try:
                finish(root)
            except program.Fault:
                needs_step = False
            record_undo("Grow tree") if needs_step else redraw()
