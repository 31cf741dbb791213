"""Run by Blender with no window: installs the add-on in the zip after "--", for the program."""
import sys

import bpy

archive, program = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.preferences.addon_install(filepath=archive, overwrite=True)
bpy.ops.preferences.addon_enable(module="treewright")
bpy.context.preferences.addons["treewright"].preferences.program = program
bpy.ops.wm.save_userpref()
