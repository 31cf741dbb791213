"""Exports trees for each engine, has it draw them, and compares its frames with the viewport's.

tests/engines/run.sh installs what this needs. The pictures are left in build/engines.
"""
import json
import math
import re
import shutil
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
HERE = ROOT / "tests/engines"
WORK = ROOT / "build/engines"
PROGRAM = ROOT / "build/release/treewright"
SIDE = 512
SUN = [0.604, 0.643, 0.472]
GALE = [3.0, 0.0, 0.0]
LEAST_OVERLAP = 0.8


@dataclass
class Shot:
    name: str
    eye: list[float]
    target: list[float]
    wind: list[float]
    seconds: float
    distance_scale: float
    level: int


def viewport(tree: str, name: str, *options: str) -> tuple[list[float], list[float]]:
    """Returns the camera's eye and target."""
    done = subprocess.run(
        [str(PROGRAM), "render", tree, "-o", str(WORK / "viewport" / f"{name}.png"), "--stats",
         "--transparent", "--size", f"{SIDE}x{SIDE}", *options],
        check=True, capture_output=True, text=True)
    eye, target = re.findall(r"Seen from (\S+) towards (\S+)", done.stderr)[0]
    return json.loads(f"[{eye}]"), json.loads(f"[{target}]")


def plan_shots(tree: str, starts: list[float]) -> list[Shot]:
    """The LODs' distances are scaled, so that each shows from where the viewport's camera is."""
    shots = []
    last = len(starts) - 1
    views = [(f"level{level}", level, 0.0, 0) for level in range(last + 1)]
    views += [("above", last, 0.0, 50), ("gust1", 0, 1.0, 0), ("gust2", 0, 4.0, 0)]
    for name, level, seconds, elevation in views:
        options = ["--lod", str(0 if level == last else level + 1), "--azimuth", "20",
                   "--elevation", str(elevation), "--set", f"scene.wind={GALE[0]},0,0"]
        eye, target = viewport(tree, name, *options, *(["--time", str(seconds)] if seconds else []))
        scale = math.dist(eye, target) / (1.1 * starts[level] if level else 0.5 * starts[1])
        shots.append(Shot(name, eye, target, GALE if seconds else [0, 0, 0], seconds, scale, level))
    return shots


def export(tree: str, target: str, folder: Path) -> list[float]:
    """Returns the distances at which its LODs start."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    subprocess.run([PROGRAM, "export", tree, "--target", target, "-o", folder / "tree.glb"],
                   check=True, stdout=subprocess.DEVNULL)
    return [level["from"] for level in json.loads((folder / "tree.glb.json").read_text())["levels"]]


def run_three(folder: Path) -> None:
    shutil.copy(HERE / "three_scene.js", folder)
    shutil.copy(HERE / "three_frames.mjs", WORK)
    subprocess.run(["node", "three_frames.mjs", folder], cwd=WORK, check=True)


def run_godot(folder: Path) -> None:
    """The editor imports the files, as it would an artist's, and then the game runs."""
    shutil.copy(HERE / "godot_frames.gd", folder)
    (folder / "project.godot").write_text("config_version=4\n")
    # It never quits by itself, so it is stopped once the last mesh is in.
    inside = """cd /project
        godot3 --audio-driver Dummy -e >import.log 2>&1 &
        until [ "$(ls .import/*.glb-*.md5 2>/dev/null | wc -l)" = "$(ls *.glb | wc -l)" ]
        do sleep 1; done
        sleep 3; kill -9 $!
        godot3 --audio-driver Dummy -s godot_frames.gd"""
    mounts = """mount -t proc proc "$1/proc"; mount --rbind /dev "$1/dev"
        chroot "$1" env -i HOME=/root PATH=/usr/bin timeout 600 xvfb-run -a sh -c "$2"; exit"""
    done = subprocess.run(["unshare", "--mount", "--pid", "--fork", "sh", "-ec", mounts, "sh",
                           folder.parent, inside], check=True, capture_output=True, text=True)
    if re.search("SCRIPT ERROR|SHADER ERROR|compilation failed", done.stdout + done.stderr):
        sys.exit(done.stdout + done.stderr)
    bodies = json.loads((folder / "bodies.json").read_text())
    print(f"  {bodies} collision bodies")
    if bodies == 0:
        sys.exit("Godot made no collision bodies")


def overlap(one: Path, other: Path) -> float:
    """Of their alpha, in 64 by 64 cells."""
    a, b = (np.asarray(Image.open(path).getchannel("A").reduce(SIDE // 64), float)
            for path in (one, other))
    return float(np.minimum(a, b).sum() / np.maximum(a, b).sum())


def judge(folder: Path, shots: list[Shot]) -> bool:
    good = True
    for shot, level in zip(shots, json.loads((folder / "levels.json").read_text())):
        frame = folder / f"{shot.name}.png"
        match = overlap(frame, WORK / "viewport" / frame.name)
        passes = level == shot.level and match >= LEAST_OVERLAP
        words = f"  {shot.name}: LOD {level}, overlap {match:.2f}"
        if shot.seconds:
            still = overlap(folder / "level0.png", WORK / "viewport" / frame.name)
            passes &= match > still
            words += f", against {still:.2f} if it stood still"
        print(words + ("" if passes else "  FAILS"))
        good &= passes
    return good


def save_sheet(rows: list[Path], shots: list[Shot], path: Path) -> None:
    sheet = Image.new("RGBA", (SIDE * len(shots), SIDE * len(rows)), (196, 214, 232))
    for y, folder in enumerate(rows):
        for x, shot in enumerate(shots):
            sheet.alpha_composite(Image.open(folder / f"{shot.name}.png"), (SIDE * x, SIDE * y))
    smaller = sheet.resize((sheet.width * 5 // 8, sheet.height * 5 // 8))
    smaller.convert("RGB").save(path, quality=85)


def main() -> int:
    good = True
    (WORK / "viewport").mkdir(exist_ok=True)
    engines = [("web", WORK / "three", run_three), ("godot3", WORK / "trixie/project", run_godot)]
    for tree in sys.argv[1:]:
        shots: list[Shot] = []
        for target, folder, run in engines:
            print(f"{tree}, --target {target}", flush=True)
            starts = export(tree, target, folder)
            shots = shots or plan_shots(tree, starts)
            job = {"side": SIDE, "sun": SUN, "shots": [asdict(shot) for shot in shots]}
            (folder / "shots.json").write_text(json.dumps(job))
            run(folder)
            good &= judge(folder, shots)
        save_sheet([WORK / "viewport", *(folder for _, folder, _ in engines)],
                   [shot for shot in shots if shot.name not in ("level1", "gust1")],
                   WORK / f"{Path(tree).stem}.jpg")
    return int(not good)


if __name__ == "__main__":
    sys.exit(main())
