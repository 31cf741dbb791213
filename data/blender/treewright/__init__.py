"""Treewright's trees in Blender. The add-on runs the treewright program, which grows them."""
import contextlib
import sys
from collections.abc import Callable, Iterator
from types import ModuleType

import bpy

from . import (bundle, copies, gltf, link, operators, panels, program, rebuilding, reports, spares,
               stand_ins)

bl_info = {
    "name": "Treewright",
    "description": "Add trees with instanced leaves, wind and LODs, and edit them in Treewright",
    "author": "The Treewright authors",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Add > Treewright, and the sidebar's Treewright tab",
    "category": "Add Mesh",
}

CLASSES = (*operators.CLASSES, *panels.CLASSES)
BUNDLE_FORMAT = bundle.FORMAT  # By which open_tree.py tells whether an installed copy will do.
SECONDS_BETWEEN_TICKS = 0.1
is_guarding = False

# Blender's glTF exporter looks for these names in every add-on.
glTF2_pre_export_callback = gltf.begin
glTF2_post_export_callback = gltf.end
glTF2ExportUserExtension = gltf.Hooks


def tick() -> float:
    """Blender would stop calling this if it raised an exception."""
    if not bpy.app.is_job_running("RENDER"):
        # An export that failed has not ended itself.
        jobs: list[Callable[[], None]] = [gltf.end, spares.remove_retired, rebuilding.tend,
                                          link.tend, reports.show]
        for job in jobs:
            with reports.faults_shown():
                job()
    return SECONDS_BETWEEN_TICKS


@contextlib.contextmanager
def guarding() -> Iterator[None]:
    """The guards evaluate scenes of their own, which calls the handlers again."""
    global is_guarding
    is_guarding = True
    with reports.faults_shown():
        yield
    is_guarding = False


def may_guard(scene: bpy.types.Scene) -> bool:
    return not is_guarding and scene == bpy.context.scene and not bpy.app.is_job_running("RENDER")


def before_update(scene: bpy.types.Scene, *_: object) -> None:
    if may_guard(scene):
        with guarding():
            copies.guard()


def after_update(scene: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
    rebuilding.something_moved |= any(one.is_updated_transform for one in depsgraph.updates)
    if may_guard(scene):
        with guarding():
            spares.guard(depsgraph)
            stand_ins.guard()


def forget_file(*_: object) -> None:
    rebuilding.stop_all()
    link.forget_all()
    copies.known = None
    stand_ins.forget()
    reports.latest_fault = ""


HANDLERS = {"load_pre": forget_file, "load_post": copies.take_stock,
            "undo_post": copies.take_stock, "redo_post": copies.take_stock,
            "depsgraph_update_pre": before_update,
            "depsgraph_update_post": after_update}


def running_copy() -> ModuleType | None:
    """Blender may have this as an add-on, as an extension and on loan from the editor at once."""
    menu = getattr(bpy.types, panels.AddMenu.bl_idname, None)
    return sys.modules.get(menu.__module__.rpartition(".")[0]) if menu else None


def start() -> None:
    """Takes the place of any other copy."""
    if other := running_copy():
        program.started_by = other.program.started_by
        if hasattr(other, "stop"):
            other.stop()
        else:  # The first release, which would fail if Blender unregistered it again.
            other.unregister()
            setattr(other, "unregister", lambda: None)
    for item in CLASSES:
        bpy.utils.register_class(item)
    bpy.types.VIEW3D_MT_add.append(panels.draw_in_add_menu)
    for event, handler in HANDLERS.items():
        getattr(bpy.app.handlers, event).append(bpy.app.handlers.persistent(handler))
    bpy.app.timers.register(tick, persistent=True)
    gltf.is_on = True


def stop() -> None:
    gltf.is_on = False
    forget_file()
    bpy.app.timers.unregister(tick)
    for event, handler in HANDLERS.items():
        getattr(bpy.app.handlers, event).remove(handler)
    bpy.types.VIEW3D_MT_add.remove(panels.draw_in_add_menu)
    for item in reversed(CLASSES):
        bpy.utils.unregister_class(item)


def register() -> None:
    start()
    bpy.utils.register_class(program.Preferences)


def unregister() -> None:
    bpy.utils.unregister_class(program.Preferences)
    if bpy.app.timers.is_registered(tick):
        stop()
