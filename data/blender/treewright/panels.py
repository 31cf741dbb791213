"""The Add menu's trees, and the sidebar's panel."""
import textwrap

import bpy

from . import controls, levels, link, modifier, program, real, rebuilding, reports, stand_ins

OWN_GROUP = "Your presets"
GROUPS = 16  # Each is a submenu, and Blender wants a class for each beforehand.


def trees_by_group() -> dict[str, list[tuple[str, str]]]:
    """Each has its name, and its id or file."""
    groups: dict[str, list[tuple[str, str]]] = {}
    for preset in program.presets():
        groups.setdefault(preset["group"], []).append((preset["name"], preset["id"]))
    own = [(file.stem, str(file)) for file in program.folder("presets").glob("*.json")]
    return dict(sorted(groups.items())) | ({OWN_GROUP: own} if own else {})


def draw_words(layout: bpy.types.UILayout, words: str, icon: str) -> None:
    column = layout.column(align=True)
    letters = int(bpy.context.region.width / bpy.context.preferences.system.ui_scale / 7.5) - 4
    for index, line in enumerate(textwrap.wrap(words[:1].upper() + words[1:], max(letters, 12))):
        column.label(text=line, icon="BLANK1" if index else icon)


class GroupMenu(bpy.types.Menu):  # type: ignore[misc]
    bl_label = "Trees"
    group = 0

    def draw(self, _: bpy.types.Context) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        for name, tree in sorted(list(trees_by_group().values())[self.group]):
            self.layout.operator("treewright.add", text=name).tree = tree


class AddMenu(bpy.types.Menu):  # type: ignore[misc]
    bl_idname, bl_label = "TREEWRIGHT_MT_add", "Treewright"

    def draw(self, _: bpy.types.Context) -> None:
        try:
            for index, group in zip(range(GROUPS), trees_by_group()):
                self.layout.menu(f"TREEWRIGHT_MT_group_{index}", text=group)
        except Exception as error:
            self.layout.label(text=reports.explain(error), icon="ERROR")
            return
        self.layout.separator()
        self.layout.operator_context = "INVOKE_DEFAULT"
        self.layout.operator("treewright.add_file", icon="FILE_FOLDER")


def draw_in_add_menu(menu: bpy.types.Menu, _: bpy.types.Context) -> None:
    menu.layout.menu(AddMenu.bl_idname, icon="OUTLINER_OB_CURVES")


def draw_state(layout: bpy.types.UILayout, root: bpy.types.Object) -> None:
    if root.name in rebuilding.rebuilds:
        layout.label(text="Growing…", icon="SORTTIME")
    elif root.name in rebuilding.faults:
        draw_words(layout, rebuilding.faults[root.name][0], "ERROR")
    for warning in root["treewright"]["warnings"].splitlines():
        draw_words(layout, warning, "INFO")


def draw_detail(layout: bpy.types.UILayout, root: bpy.types.Object) -> None:
    items, shown = levels.objects_of(root), levels.shown(root)
    layout.label(text="Detail")
    row = layout.row(align=True)
    for item in items:
        level = item.get(levels.LEVEL, 0)
        label = "Full" if level == 0 else "Flat" if item == items[-1] else str(level)
        row.operator("treewright.show_level", text=label, depress=item == shown).level = level
    if not real.is_real(root) and (len(items) == 1 or not root["treewright"]["is_finished"]):
        layout.operator("treewright.rebuild", text="Make the Lower Levels")
    if not real.is_real(root):
        row = layout.row(align=True)
        row.operator("treewright.close_up", text="Close-up for the Camera", icon="CAMERA_DATA")
        if "camera" in root["treewright"]:
            row.operator("treewright.close_up", text="", icon="X").clear = True
    if stand_ins.is_held(shown):
        draw_words(layout, "It stands still while particles use it.", "INFO")
    elif wind := modifier.of(shown):
        layout.prop(*modifier.place_of(wind, "Strength"), text="Wind")
    if any(map(modifier.of, items)):
        layout.operator("treewright.make_real", icon="MESH_DATA")


def draw_real(layout: bpy.types.UILayout, root: bpy.types.Object) -> None:
    draw_words(layout, "This tree is a plain mesh. Growing it again replaces the mesh, and brings "
               "back its sliders and wind.", "INFO")
    layout.operator("treewright.rebuild")
    draw_detail(layout, root)
    draw_state(layout, root)


class TreePanel(bpy.types.Panel):  # type: ignore[misc]
    bl_idname, bl_label = "TREEWRIGHT_PT_tree", "Tree"
    bl_space_type, bl_region_type, bl_category = "VIEW_3D", "UI", "Treewright"

    def draw(self, context: bpy.types.Context) -> None:
        layout, root = self.layout, levels.root_of(context.view_layer.objects.active)
        if reports.latest_fault:
            draw_words(layout, reports.latest_fault, "ERROR")
        if not root:
            layout.menu(AddMenu.bl_idname, text="Add a Tree", icon="ADD")
            return
        if real.is_real(root):
            draw_real(layout, root)
            return
        linked = link.of(root)
        if linked and linked.is_in_doubt() and root.name not in rebuilding.rebuilds:
            draw_words(layout, "This tree has since been changed in Treewright.", "QUESTION")
            layout.operator("treewright.settle", text="Take That Version").keep = "THEIRS"
            layout.operator("treewright.settle", text="Keep This One").keep = "OURS"
            draw_state(layout, root)
            return
        layout.operator("treewright.edit", icon="LINKED" if linked else "GREASEPENCIL")
        column = layout.column(align=True)
        for control in controls.of(root):
            if control["key"] in root:
                column.prop(root, f'["{control["key"]}"]', text=control["label"],
                            slider=control["key"] != "seed")
        draw_detail(layout, root)
        layout.label(text="Other selected objects")
        layout.grid_flow(row_major=True, columns=2, align=True).operator_enum(
            "treewright.send_shapes", "role")
        draw_state(layout, root)


CLASSES = (AddMenu, TreePanel, *(
    type(f"TREEWRIGHT_MT_group_{index}", (GroupMenu,), {"group": index})
    for index in range(GROUPS)))
