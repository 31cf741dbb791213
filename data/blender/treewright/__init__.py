"""Treewright's trees in Blender. The add-on runs the treewright program, which grows them."""
import traceback

import bpy

from . import link, operators, panels, program, rebuilding

bl_info = {
    "name": "Treewright",
    "description": "Add trees with instanced leaves, wind and LODs, and edit them in Treewright",
    "author": "The Treewright authors",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Add > Treewright, and the sidebar's Treewright tab",
    "category": "Add Mesh",
}

CLASSES = (program.Preferences, *operators.CLASSES, *panels.CLASSES)
SECONDS_BETWEEN_TICKS = 0.1


def tick() -> float:
    """Blender would stop calling this if it raised an exception."""
    try:
        if not bpy.app.is_job_running("RENDER"):
            rebuilding.tend()
            link.tend()
    except Exception:
        traceback.print_exc()
    return SECONDS_BETWEEN_TICKS


def forget_file(*_: object) -> None:
    rebuilding.stop_all()
    link.forget_all()


def register() -> None:
    for item in CLASSES:
        bpy.utils.register_class(item)
    bpy.types.VIEW3D_MT_add.append(panels.draw_in_add_menu)
    bpy.app.handlers.load_pre.append(bpy.app.handlers.persistent(forget_file))
    bpy.app.timers.register(tick, persistent=True)


def unregister() -> None:
    forget_file()
    bpy.app.timers.unregister(tick)
    bpy.app.handlers.load_pre.remove(forget_file)
    bpy.types.VIEW3D_MT_add.remove(panels.draw_in_add_menu)
    for item in reversed(CLASSES):
        bpy.utils.unregister_class(item)
