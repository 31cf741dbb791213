"""The live link with the editor, through the files that ui/state/live_link.h describes."""
import contextlib
import dataclasses
import re
import secrets
import time
from pathlib import Path

import bpy

from . import files, program, rebuilding, trees
from .bundle import Bundle
from .reports import Fault

SECONDS_BETWEEN_SEARCHES = 1
PATIENCE = 20  # Seconds after which we grow what the editor has not sent, as it may have closed.


@dataclasses.dataclass
class Link:
    file: Path
    owner: str
    theirs: str  # The recipe that the file last held,
    ours: str  # and the one that the tree last had.
    due: float | None = None

    def is_in_doubt(self) -> bool:
        """The editor went on from here in work that this .blend has not seen."""
        return self.theirs != self.ours and self.due is None


links: dict[str, Link] = {}  # By id.
next_search = 0.0


def forget_all() -> None:
    global next_search
    links.clear()
    next_search = 0


def of(root: bpy.types.Object) -> Link | None:
    link = links.get(root["treewright"].get("link", ""))
    return link if link and link.owner == root.name else None


def read(file: Path) -> str:
    return file.read_bytes().decode("utf-8", "replace")


def join(root: bpy.types.Object, file: Path) -> Link:
    root["treewright"]["link"], root["treewright"]["link_owner"] = file.stem, root.name
    link = links[file.stem] = Link(file, root.name, read(file), root["treewright"]["recipe"])
    # What no Blender has taken yet was made while this one was closed.
    if file.with_suffix(".bundle").exists():
        link.due = 0
    return link


def publish(root: bpy.types.Object) -> Path:
    """Makes the tree's recipe the link's, which is begun if there is none."""
    link = of(root)
    file = link.file if link else program.folder("links") / f"{secrets.token_hex(8)}.json"
    program.write_whole(file, rebuilding.usable_recipe(root, root["treewright"]["recipe"]).encode())
    file.with_suffix(".bundle").unlink(missing_ok=True)
    file.with_suffix(".alive").touch()
    link = join(root, file)
    link.theirs = link.ours
    return file


def search() -> None:
    """Finds the linked trees. A duplicate carries its original's link, but does not own it."""
    claims: dict[str, list[bpy.types.Object]] = {}
    for item in bpy.data.objects:
        if "treewright" in item and "link" in item["treewright"] and item.users_collection:
            claims.setdefault(str(item["treewright"]["link"]), []).append(item)
    for gone in links.keys() - claims.keys():
        del links[gone]
    for name, roots in claims.items():
        owner, *copies = sorted(
            roots, key=lambda root: bool(root.name != root["treewright"].get("link_owner")))
        for copy in copies:
            del copy["treewright"]["link"]
        if name in links:
            links[name].owner = owner["treewright"]["link_owner"] = owner.name
        elif re.fullmatch("[0-9a-f]{16}", name) and not owner.library:
            # The .blend may come from a machine whose links are not here.
            with contextlib.suppress(Fault, OSError):
                join(owner, program.folder("links") / f"{name}.json")
    for link in links.values():
        with contextlib.suppress(OSError):
            link.file.with_suffix(".alive").touch()


def take_bundle(link: Link) -> Bundle | None:
    taken = link.file.with_suffix(".taken")
    try:
        link.file.with_suffix(".bundle").replace(taken)
    except OSError:
        return None
    try:
        return Bundle(taken)
    finally:
        taken.unlink()


def follow(root: bpy.types.Object, link: Link) -> None:
    bundle = take_bundle(link)
    latest, now = read(link.file), time.monotonic()
    if latest != link.theirs:
        link.theirs, link.due = latest, now + PATIENCE
    if bundle and files.first_missing(root, bundle.header["files"]):
        link.due = 0  # The editor did without a file, of which the .blend may have a copy.
    elif bundle and bundle.header["recipe"] == latest:
        rebuilding.stop(root.name)
        trees.update(root, bundle)
        is_finished = bundle.header["is_finished"]
        link.ours, link.due = latest, None if is_finished else now + PATIENCE
        rebuilding.record_undo("Change from Treewright") if is_finished else rebuilding.redraw()
    elif root["treewright"]["recipe"] != link.ours:
        publish(root)
    elif link.due is not None and now > link.due:
        link.due = None
        rebuilding.start(root, latest)


def tend() -> None:
    global next_search
    if time.monotonic() > next_search:
        next_search = time.monotonic() + SECONDS_BETWEEN_SEARCHES
        search()
    for name, link in list(links.items()):
        root = bpy.data.objects.get(link.owner)
        try:
            if root and of(root) and rebuilding.is_live(root):
                follow(root, link)
        except Fault as fault:
            rebuilding.note_fault(root, fault)
        except FileNotFoundError:
            del links[name]
