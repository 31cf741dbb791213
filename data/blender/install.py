"""Run by Blender with no window: installs the add-on in the zip after "--", for the program."""
import shutil
import sys

import addon_utils
import bpy

archive, program = sys.argv[sys.argv.index("--") + 1:]
if bpy.app.version >= (4, 2):
    # An earlier Treewright installed it as an add-on, which the extension replaces.
    addon_utils.disable("treewright", default_set=True)
    shutil.rmtree(bpy.utils.user_resource("SCRIPTS", path="addons/treewright"), ignore_errors=True)
    bpy.ops.extensions.package_install_files(filepath=archive, repo="user_default",
                                             enable_on_install=True)
    module = "bl_ext.user_default.treewright"
else:
    module = "treewright"
    # The files are about to change, so the old modules must not be found again.
    addon_utils.disable(module)
    for name in [name for name in sys.modules if name.partition(".")[0] == module]:
        del sys.modules[name]
    bpy.ops.preferences.addon_install(filepath=archive, overwrite=True)
    bpy.ops.preferences.addon_enable(module=module)
bpy.context.preferences.addons[module].preferences.program = program
bpy.ops.wm.save_userpref()
