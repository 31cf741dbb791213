"""What the menus, the panel and scripts can ask for.

Started by a click, an operator leaves the growing to the background. Called from a script, it
waits until the tree is there.
"""
import json

import bpy
from bpy.props import BoolProperty, EnumProperty, IntProperty, StringProperty

from . import (camera, following, levels, link, program, real, rebuilding, reports, shapes,
               stand_ins, trees)

SHAPE_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META"}


class Operator(bpy.types.Operator):  # type: ignore[misc]
    bl_options = {"UNDO"}
    waits = True

    def run(self, context: bpy.types.Context) -> None:
        raise NotImplementedError

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> set[str]:
        self.waits = False
        return self.execute(context)

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            self.run(context)
        except Exception as error:
            self.report({"ERROR"}, reports.explain(error))
            return {"CANCELLED"}
        reports.latest_fault = ""
        return {"FINISHED"}


class TreeOperator(Operator):
    """It works on the active tree."""

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        root = levels.root_of(context.view_layer.objects.active)
        return root is not None and rebuilding.is_editable(root)

    @property
    def root(self) -> bpy.types.Object:
        return levels.root_of(bpy.context.view_layer.objects.active)

    def rebuild(self, recipe: str = "", arguments: list[str] | None = None,
                aside: dict[str, str] | None = None) -> None:
        rebuilding.start(self.root, recipe, arguments).aside = aside or {}
        if self.waits:
            rebuilding.finish(self.root)


class LiveTreeOperator(TreeOperator):
    """It has no use for a tree that has been made real."""

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        root = levels.root_of(context.view_layer.objects.active)
        return root is not None and rebuilding.is_live(root)


class Add(Operator):
    """Add a tree at the 3D cursor"""
    bl_idname, bl_label = "treewright.add", "Add Tree"
    __annotations__ = {
        "tree": StringProperty(name="Tree", description="A preset's id, or a tree file",
                               default="black_oak"),
        "seed": IntProperty(name="Seed", description="In place of the tree's own",
                            options={"SKIP_SAVE"})}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.mode == "OBJECT")

    def run(self, context: bpy.types.Context) -> None:
        seed = [f"--seed={self.seed}"] if self.properties.is_property_set("seed") else []
        build = rebuilding.Build(seed, tree=bpy.path.abspath(self.tree) or '""')
        if not self.waits:
            rebuilding.additions.append(build)
            context.workspace.status_text_set("Treewright is growing the tree…")
            return
        trees.add(build.result())
        if change := trees.suit_renderer(context.scene):
            self.report({"INFO"}, change)


class AddFile(Operator):
    """Add the tree in a preset or a grammar, or in a mesh or picture that Treewright wrote"""
    bl_idname, bl_label = "treewright.add_file", "From a File…"
    __annotations__ = {"filepath": StringProperty(subtype="FILE_PATH")}

    def invoke(self, context: bpy.types.Context, _: bpy.types.Event) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: bpy.types.Context) -> None:
        rebuilding.additions.append(rebuilding.Build([], tree=self.filepath or '""'))


class Rebuild(TreeOperator):
    """Grow the tree again, from its recipe, its sliders and the objects that shape it"""
    bl_idname, bl_label = "treewright.rebuild", "Grow Again"

    def run(self, context: bpy.types.Context) -> None:
        context.view_layer.update()
        self.rebuild(following.caught_up(self.root, self.root["treewright"]["recipe"], True))


class ShowLevel(TreeOperator):
    """Show and render this level of detail, and hide the others"""
    bl_idname, bl_label = "treewright.show_level", "Show Level"
    __annotations__ = {"level": IntProperty(name="Level", min=0)}

    def run(self, context: bpy.types.Context) -> None:
        trees.select(levels.show(self.root, self.level))


class CloseUp(LiveTreeOperator):
    """Give the wood that the camera sees from close by its grown unions, nodes and buds"""
    bl_idname, bl_label = "treewright.close_up", "Close-up"
    __annotations__ = {"clear": BoolProperty(
        name="Clear", description="Go back to the lighter wood", options={"SKIP_SAVE"})}

    def run(self, context: bpy.types.Context) -> None:
        if self.clear:
            self.root["treewright"].pop("camera", None)
        else:
            self.root["treewright"]["camera"] = camera.option_for(self.root, context)
        self.rebuild()


class MakeReal(TreeOperator):
    """Turn each level into one plain mesh with all its foliage, as it stands in this frame"""
    bl_idname, bl_label = "treewright.make_real", "Make Real"

    def run(self, context: bpy.types.Context) -> None:
        rebuilding.stop(self.root.name)
        for item in levels.objects_of(self.root):
            stand_ins.release(item)
            real.make_real(item)


class Edit(LiveTreeOperator):
    """Open the tree in Treewright. It follows here as you change it there"""
    bl_idname, bl_label = "treewright.edit", "Edit in Treewright"

    def run(self, context: bpy.types.Context) -> None:
        program.start(["--link", str(link.publish(self.root))])


class Settle(LiveTreeOperator):
    """Choose between this tree and the one that it has since become in Treewright"""
    bl_idname, bl_label = "treewright.settle", "Choose a Version"
    __annotations__ = {"keep": EnumProperty(
        name="Keep", items=[("THEIRS", "Treewright's", ""), ("OURS", "This one", "")])}

    def run(self, context: bpy.types.Context) -> None:
        if linked := link.of(self.root):
            link.publish(self.root) if self.keep == "OURS" else self.rebuild(linked.theirs)


class SendShapes(LiveTreeOperator):
    """Shape the active tree by the other selected objects"""
    bl_idname, bl_label = "treewright.send_shapes", "Send Shapes"
    ROLES = {
        "OBSTACLE": ("Keep Out", "The tree keeps out of the other selected objects", "--avoid"),
        "CROWN": ("Fill", "The crown fills the other selected objects", "--inside"),
        "GROUND": ("Stand On", "The plant stands on the other selected objects, and its roots "
                   "grip them", "--ground"),
        "SUPPORT": ("Climb", "The plant climbs the other selected objects", "--climb"),
        "NONE": ("Clear", "Take away the shapes that were sent, and restore the tree's own", "")}
    __annotations__ = {"role": EnumProperty(
        name="As", items=[(role, *words[:2]) for role, words in ROLES.items()])}

    @classmethod
    def description(cls, _: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return cls.ROLES[properties.role][1]

    def run(self, context: bpy.types.Context) -> None:
        option, root, arguments = self.ROLES[self.role][2], self.root, []
        context.view_layer.update()
        for item in context.view_layer.objects.selected if option else ():
            if item.type in SHAPE_TYPES and not levels.root_of(item):
                arguments += [option, following.send(item, root)]
        if option and not arguments:
            raise reports.Fault("Select the objects first, and then Shift-click the tree")
        recipe = root["treewright"]["recipe"]
        document, aside = json.loads(recipe), {}
        if self.role == "CROWN":
            document, aside["own_crown"] = shapes.without_crown(root, document)
        elif self.role == "NONE":
            document = shapes.with_own_set(root, document)
            document = shapes.with_own_crown(root, shapes.without_sent(document, ["obstacle"]))
        else:
            if self.role != "OBSTACLE":
                aside["own_set"] = json.dumps(shapes.with_own_set(root, document))
            document = shapes.without_sent(document, [self.role.lower()])
        self.rebuild(json.dumps(document), [*arguments, "--no-guess"], aside)


CLASSES = (Add, AddFile, Rebuild, ShowLevel, CloseUp, MakeReal, Edit, Settle, SendShapes)
