"""Has the bpy module take the few options that the tests give to Blender itself."""
import argparse
import os
import runpy
import sys
import traceback

import bpy

parser = argparse.ArgumentParser()
parser.add_argument("--background", action="store_true")
parser.add_argument("--python-exit-code")
parser.add_argument("--python-expr", default="")
parser.add_argument("--python")
options = parser.parse_args(sys.argv[1:sys.argv.index("--")])

bpy.ops.wm.read_userpref()  # The module starts from the factory's.
status = 0
try:
    exec(options.python_expr, {})
    if options.python:
        runpy.run_path(options.python, run_name="__main__")
except SystemExit as leaving:
    status = int(leaving.code or 0)
except Exception:
    traceback.print_exc()
    status = 1
sys.stdout.flush()
os._exit(status)  # The module can hang as Python ends, while add-ons are switched on.
