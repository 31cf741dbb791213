"""What the menus, the panel and scripts can ask for.

Started by a click, an operator leaves the growing to the background. Called from a script, it
waits until the tree is there.
"""
import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from . import levels, link, program, rebuilding, shapes, trees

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
        except (program.Fault, OSError) as fault:
            self.report({"ERROR"}, str(fault))
            return {"CANCELLED"}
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

    def rebuild(self, recipe: str = "", arguments: list[str] | None = None) -> None:
        rebuilding.start(self.root, recipe, arguments)
        if self.waits:
            rebuilding.finish(self.root)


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
    """Grow the tree again, from its recipe and its sliders"""
    bl_idname, bl_label = "treewright.rebuild", "Grow Again"

    def run(self, context: bpy.types.Context) -> None:
        self.rebuild()


class ShowLevel(TreeOperator):
    """Show and render this level of detail, and hide the others"""
    bl_idname, bl_label = "treewright.show_level", "Show Level"
    __annotations__ = {"level": IntProperty(name="Level", min=0)}

    def run(self, context: bpy.types.Context) -> None:
        trees.select(levels.show(self.root, self.level))


class Edit(TreeOperator):
    """Open the tree in Treewright. It follows here as you change it there"""
    bl_idname, bl_label = "treewright.edit", "Edit in Treewright"

    def run(self, context: bpy.types.Context) -> None:
        program.start(["--link", str(link.publish(self.root))])


class Settle(TreeOperator):
    """Choose between this tree and the one that it has since become in Treewright"""
    bl_idname, bl_label = "treewright.settle", "Choose a Version"
    __annotations__ = {"keep": EnumProperty(
        name="Keep", items=[("THEIRS", "Treewright's", ""), ("OURS", "This one", "")])}

    def run(self, context: bpy.types.Context) -> None:
        if linked := link.of(self.root):
            link.publish(self.root) if self.keep == "OURS" else self.rebuild(linked.theirs)


class SendShapes(TreeOperator):
    """Shape the active tree by the other selected objects"""
    bl_idname, bl_label = "treewright.send_shapes", "Send Shapes"
    ROLES = {
        "OBSTACLE": ("Keep Out", "The tree keeps out of the other selected objects", "--avoid"),
        "CROWN": ("Fill", "The crown fills the other selected objects", "--inside"),
        "NONE": ("Clear", "Take away the shapes that were sent from Blender", "")}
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
                arguments += [option, shapes.keep(root, item)]
        if option and not arguments:
            raise program.Fault("Select the objects first, and then Shift-click the tree")
        replaced = (self.role.lower(),) if option else ("obstacle", "crown")
        self.rebuild(shapes.usable_recipe(root, root["treewright"]["recipe"], replaced), arguments)


CLASSES = (Add, AddFile, Rebuild, ShowLevel, Edit, Settle, SendShapes)
