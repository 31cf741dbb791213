"""Checks exported USD with usdchecker, and compares usdrecord's pictures with the viewport's.

tests/usd/run.sh installs what this needs. The pictures are left in build/usd.
"""
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy
from pxr import Gf, Usd, UsdGeom, UsdLux
from PySide6.QtGui import QImage

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/usd"
PROGRAM = ROOT / "build/release/treewright"
SIDE = 512
LEAST_OVERLAP = 0.8
EXPORTS: dict[str, list[str]] = {
    "plain.usdz": [],
    "lods.usda": ["--lod", "all", "--wind", "bones"],
    "game.usdz": ["--lod", "1", "--wind", "compact", "--atlas"],
    "nanite.usda": ["--nanite", "--wind", "bones"],
}


def run(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)
    return done.stderr


def cover(picture: Path) -> Any:
    """Its alpha, in 64 by 64 cells."""
    image = QImage(str(picture)).convertToFormat(QImage.Format.Format_RGBA8888)
    alpha = numpy.array(image.constBits(), dtype=float)[3::4]
    return alpha.reshape(64, SIDE // 64, 64, SIDE // 64).mean(axis=(1, 3))


def stage_with_camera(tree: Path, lod: int, eye: list[float], target: list[float]) -> Path:
    stage = Usd.Stage.CreateInMemory()
    UsdGeom.SetStageUpAxis(stage, "Y")
    prim = stage.DefinePrim("/tree")
    prim.GetReferences().AddReference(str(tree))
    prim.GetVariantSet("LOD").SetVariantSelection(f"LOD{lod}")
    lens = Gf.Camera(Gf.Matrix4d().SetLookAt(eye, target, (0, 1, 0)).GetInverse())
    lens.SetPerspectiveFromAspectRatioAndFieldOfView(1, 35, Gf.Camera.FOVVertical)
    UsdGeom.Camera.Define(stage, "/camera").SetFromCamera(lens)
    UsdLux.DomeLight.Define(stage, "/sky")
    stage.Export(str(WORK / "shot.usda"))
    return WORK / "shot.usda"


def overlap(tree: str, file: str, lod: int, moves: bool = False) -> float:
    """The loop of the wind starts as the viewport's wind does."""
    ours, theirs = (WORK / f"{Path(tree).stem}_{Path(file).stem}{lod}_{who}.png"
                    for who in ("viewport", "usd"))
    said = run(PROGRAM, "render", tree, "-o", ours, "--stats", "--transparent", f"--lod={lod}",
               f"--size={SIDE}x{SIDE}", *(["--time=0"] if moves else []))
    eye, target = re.findall(r"Seen from (\S+) towards (\S+)", said)[0]
    shot = stage_with_camera(WORK / file, lod, json.loads(f"[{eye}]"), json.loads(f"[{target}]"))
    run("usdrecord", "--camera", "/camera", "--imageWidth", str(SIDE), shot, theirs)
    a, b = cover(ours), cover(theirs)
    return float(numpy.minimum(a, b).sum() / numpy.maximum(a, b).sum())


def main() -> int:
    WORK.mkdir(exist_ok=True)
    overlaps = []
    for tree in sys.argv[1:]:
        for file, options in EXPORTS.items():
            run(PROGRAM, "export", tree, "-o", WORK / file, *options)
            run("usdchecker", WORK / file)
        overlaps += [overlap(tree, "plain.usdz", 0), overlap(tree, "lods.usda", 0, moves=True),
                     overlap(tree, "lods.usda", 2, moves=True)]
        print("{}: usdchecker passes. Overlap {:.2f} at rest, {:.2f} in the wind, {:.2f} at LOD 2"
              .format(tree, *overlaps[-3:]), flush=True)
    return int(min(overlaps) < LEAST_OVERLAP)


if __name__ == "__main__":
    sys.exit(main())
