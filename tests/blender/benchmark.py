"""Measures a grove's memory against plain GLBs, and how soon a linked tree follows the editor."""
import statistics
import subprocess
import sys
import time
from pathlib import Path

import bpy

from support import add, clear, close_editor, open_editor, treewright, wait_for, xdotool

TREES, VARIANTS = 20, 5
PREAMBLE = """import bpy, numpy, re
numpy.bool = bool
bpy.ops.wm.read_homefile(use_empty=True)
"""
REPORT = """
bpy.context.evaluated_depsgraph_get()
print("resident", re.search(r"VmRSS:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def megabytes_after(script: str) -> float:
    said = subprocess.run([bpy.app.binary_path, "--background", "--python-exit-code", "1",
                           "--python-expr", PREAMBLE + script + REPORT],
                          check=True, stdout=subprocess.PIPE, text=True).stdout
    return int(said.split("resident ")[1].split()[0]) / 1000


def megabytes_of(lines: list[str]) -> float:
    """In a Blender that opens the saved scene, so that what importing used is not counted."""
    blend = str(Path.home() / "grove.blend")
    megabytes_after("\n".join([*lines, f"bpy.ops.wm.save_as_mainfile(filepath={blend!r})"]))
    return megabytes_after(f"bpy.ops.wm.open_mainfile(filepath={blend!r})") - megabytes_after("")


def measure_grove(tree: str) -> None:
    seeds = [1 + index % VARIANTS for index in range(TREES)]
    files = {seed: str(Path.home() / f"{seed}.glb") for seed in seeds}
    for seed, file in files.items():
        treewright("export", tree, f"--seed={seed}", "-o", file)
    ours = megabytes_of([f"bpy.ops.treewright.add(tree={tree!r}, seed={seed})" for seed in seeds])
    plain = megabytes_of([f"bpy.ops.import_scene.gltf(filepath={files[seed]!r})" for seed in seeds])
    print(f"{tree}: grove {ours:.0f} MB, as GLBs {plain:.0f} MB, ratio {ours / plain:.2f}")


def measure_link(tree: str) -> None:
    clear()
    root = add(tree)
    open_editor()
    waits = []
    for _ in range(5):
        time.sleep(8)
        seed, start = root["seed"], time.monotonic()
        xdotool("key", "ctrl+r")
        wait_for("the tree", lambda: root["seed"] != seed)
        bpy.context.evaluated_depsgraph_get()
        waits.append(time.monotonic() - start)
        wait_for("its LODs", lambda: root["treewright"]["is_finished"])
    close_editor()
    print(f"{tree}: followed in {statistics.median(waits):.2f} s, at worst {max(waits):.2f} s")


job, *trees = sys.argv[sys.argv.index("--") + 1:]
for name in trees:
    {"grove": measure_grove, "link": measure_link}[job](name)
