"""Has the program grow trees, in the background or while a script waits."""
import contextlib
import json
import tempfile
from pathlib import Path

import bpy

from . import controls, files, first_release, following, levels, program, real, reports, trees
from .bundle import Bundle


class Build:
    """One run of the program, on a preset's id, a file or a recipe's text."""

    def __init__(self, arguments: list[str], tree: str = "", recipe: str = "") -> None:
        self.folder = tempfile.TemporaryDirectory(prefix="treewright")
        self.output = Path(self.folder.name, "tree.bundle")
        self.source = self.output.with_suffix(".json")
        self.log = self.output.with_suffix(".log")
        self.aside: dict[str, str] = {}  # What the tree keeps for Clear, if this succeeds.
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
            raise reports.Fault(said.removeprefix(f"{self.source}: ") or "Treewright stopped")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.folder.cleanup()


additions: list[Build] = []
# By the names of their trees. Each has the sliders' changes that it was started for.
rebuilds: dict[str, tuple[Build, list[str]]] = {}
faults: dict[str, tuple[str, list[str]]] = {}
something_moved = False


def usable_recipe(root: bpy.types.Object, recipe: str) -> str:
    """With copies from the .blend in place of the files that have gone."""
    document = json.loads(recipe)
    source = first_release if root["treewright"]["format"] < trees.FORMAT else files
    usable = source.restored(root, document)
    return recipe if usable == document else json.dumps(usable)


def start(root: bpy.types.Object, recipe: str = "", arguments: list[str] | None = None) -> Build:
    """From the tree's own recipe, unless another is given."""
    stop(root.name)
    changes = controls.changes_to(root)
    camera = [root["treewright"]["camera"]] if "camera" in root["treewright"] else []
    build = Build(changes + camera + (arguments or []),
                  recipe=usable_recipe(root, recipe or root["treewright"]["recipe"]))
    rebuilds[root.name] = (build, changes)
    return build


def note_fault(root: bpy.types.Object, error: Exception) -> None:
    """The sidebar shows it, and the same sliders are not tried again."""
    faults[root.name] = (reports.words_for(error), controls.changes_to(root))


def finish(root: bpy.types.Object) -> None:
    """Waits for it. If the program fails, the tree is as it was."""
    build, _ = rebuilds.pop(root.name)
    try:
        bundle = build.result()
        root["treewright"].update(build.aside)
        trees.update(root, bundle)
    except Exception as error:
        note_fault(root, error)
        raise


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


def is_editable(root: bpy.types.Object) -> bool:
    return not root.library and all(item.mode == "OBJECT" for item in levels.objects_of(root))


def is_live(root: bpy.types.Object) -> bool:
    """A mesh that was made real is the artist's, and is only replaced when they ask."""
    return is_editable(root) and not real.is_real(root)


def follow_sliders(root: bpy.types.Object) -> None:
    changes = controls.changes_to(root)
    known = rebuilds.get(root.name) or faults.get(root.name)
    if changes == (known[1] if known else []):
        return
    stop(root.name)
    redraw()
    try:
        if changes:
            start(root)
    except Exception as error:
        note_fault(root, error)
        raise


def follow_objects() -> None:
    """A tree that is still growing is looked at again once it is done."""
    global something_moved
    if not something_moved:
        return
    something_moved = bool(rebuilds)
    for root in bpy.context.scene.objects:
        if (levels.root_of(root) == root and root.name not in rebuilds and is_live(root)
                and following.is_behind(root)):
            start(root, following.caught_up(root, root["treewright"]["recipe"], False))


def collect_additions() -> None:
    for build in [build for build in additions if build.is_done()]:
        additions.remove(build)
        bpy.context.workspace.status_text_set(None)
        try:
            trees.add(build.result())
        except Exception as error:
            reports.say_fault(error)
            continue
        if change := trees.suit_renderer(bpy.context.scene):
            reports.say(change, "INFO")
        record_undo("Add tree")


def tend() -> None:
    collect_additions()
    objects = bpy.context.view_layer.objects
    for root in {levels.root_of(item) for item in (objects.active, *objects.selected)}:
        if root and not root.library and not real.is_real(root):
            follow_sliders(root)
    follow_objects()
    for name in [name for name, (build, _) in rebuilds.items() if build.is_done()]:
        if not (root := levels.root_of(bpy.data.objects.get(name))):
            stop(name)
        elif is_editable(root):
            # A slider has its own step of undo, from which the tree is grown again.
            needs_step = not rebuilds[name][1]
            redraw()
            with contextlib.suppress(reports.Fault):  # The sidebar shows it.
                finish(root)
                if needs_step:
                    record_undo("Grow tree")
