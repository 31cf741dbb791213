#include "ui/panels/inspector/edit_list.h"

#include <fmt/format.h>

#include <set>

#include "core/base/text.h"
#include "core/document/explore/drawing.h"
#include "core/document/explore/ready_shapes.h"
#include "core/document/table/table.h"
#include "ui/layout/pages.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

std::string dates_of(const CutDates& when) {
    if (!when.is_dated()) return "";
    return fmt::format(", aged {:.3g}", when.age) +
           (when.every > 0 ? fmt::format(" and every {:.3g}", when.every) : "");
}

std::string summary_of(const StemEdit& edit) {
    std::vector<std::string> parts;
    if (edit.keep == 0) return "Removed" + dates_of(edit.when);
    if (edit.keep < 1)
        parts.push_back(
            fmt::format("{} at {:.0f}%", edit.is_broken ? "broken" : "pruned", 100 * edit.keep) +
            dates_of(edit.when));
    if (edit.is_dead) parts.emplace_back("dead");
    if (edit.scar != ScarKind::none)
        parts.push_back(fmt::format(
            "a {}", item_row_at("edits", "scar").choices[static_cast<int>(edit.scar)].name));
    if (edit.length != 1) parts.push_back(fmt::format("length {:.3g}×", edit.length));
    if (edit.bend != Vec3(0)) parts.push_back(fmt::format("bent {:.0f}°", glm::length(edit.bend)));
    if (edit.thickness != 1) parts.push_back(fmt::format("thickness {:.3g}×", edit.thickness));
    if (!edit.moves.empty()) parts.emplace_back("points moved");
    if (edit.roll != 0) parts.emplace_back("rolled anew");
    return parts.empty() ? "Unchanged" : sentence(fmt::format("{}", fmt::join(parts, ", ")));
}

std::string label_of(const StemEdit& edit, const Skeleton& tree, int number) {
    const auto stem = std::ranges::find(tree.stems, edit.stem, &Stem::key);
    return stem == tree.stems.end() ? fmt::format("{}.  {}", number, summary_of(edit))
                                    : fmt::format("{}.  {}: {}", number, name_of_stem(*stem),
                                                  lower_case(summary_of(edit)));
}

enum class Press { none, pick, remove };

// `label` is called only if the entry can be seen.
Press draw_entry(const std::string& name, bool is_chosen, ImU32 colour,
                 const std::function<std::string()>& label) {
    const float side = ImGui::GetFrameHeight();
    const bool picks = button(name, "", is_chosen ? Look::chosen : Look::plain, room() - side);
    if (ImGui::IsItemVisible()) {
        const std::string words = label();
        text_over_item(words, 0, colour);
        tooltip(words);
    }
    ImGui::SameLine(0, 0);
    const bool removes = button(name + ".remove", icon::kTrash, Look::quiet, side);
    tooltip("Take this back");
    return picks ? Press::pick : removes ? Press::remove : Press::none;
}

void explain_lost(const Document& document, const StemEdit& edit) {
    const bool is_other_seed = edit.place.level < 0 || edit.place.seed != document.seed;
    wrapped_text(is_other_seed ? "These were made on another seed's branches, or on some that have "
                                 "gone. If one comes back, so does its edit."
                               : "A setting has taken these branches away, and left none like "
                                 "them. If one comes back, so does its edit.",
                 room(), theme::kDim);
}

void draw_edits(const EditList& list, bool lost) {
    const std::vector<StemEdit> edits = list.session.document().edits;
    const Tree& tree = *list.live.tree();
    const std::set<Key> missing(tree.lost_edits.begin(), tree.lost_edits.end());
    bool has_heading = false;
    for (int index = 0; const StemEdit& edit : edits) {
        const std::string name = fmt::format("{}:{}", lost ? "lost_edit" : "edit", index++);
        if (missing.contains(edit.stem) != lost) continue;
        if (!std::exchange(has_heading, true)) {
            section_heading(lost ? "Edits not in effect" : "Edits");
            if (lost) explain_lost(tree.document, edit);
        }
        const Press press =
            draw_entry(name, list.picking.has(edit.stem), lost ? theme::kDim : theme::kText,
                       [&] { return label_of(edit, *tree.skeleton, index); });
        if (press == Press::remove) change_stem(list.session, {edit.stem}, "Reset a stem");
        if (press != Press::pick) continue;
        list.commands.run("tool:Pick");
        list.picking.selection = {{edit.stem, std::min(edit.keep, 0.5F)}};
    }
}

void draw_earlier_cuts(const EditList& list) {
    const std::vector<EarlierCut> cuts = list.session.document().earlier_cuts;
    if (!cuts.empty()) section_heading("Earlier cuts");
    for (std::ptrdiff_t index = 0; index < std::ssize(cuts); ++index) {
        const EarlierCut& cut = cuts[index];
        const Press press =
            draw_entry(fmt::format("earlier_cut:{}", index), false, theme::kText, [&] {
                return label_of({.stem = cut.stem, .keep = cut.keep, .when = cut.when},
                                *list.live.tree()->skeleton, static_cast<int>(index) + 1);
            });
        if (press == Press::pick) {
            list.commands.run("tool:Pick");
            list.picking.selection = {{cut.stem, 0.5F}};
        }
        if (press != Press::remove) continue;
        Document document = list.session.document();
        document.earlier_cuts.erase(document.earlier_cuts.begin() + index);
        list.session.change(document, "Take back a cut");
    }
}

void draw_drawn(const EditList& list) {
    const std::vector<DrawnStem> drawn = list.session.document().drawn;
    if (!drawn.empty()) section_heading("Drawn stems");
    for (int index = 0; const DrawnStem& stem : drawn) {
        const Press press = draw_entry(
            fmt::format("drawn:{}", index++), list.picking.has(stem.key), theme::kText, [&] {
                return fmt::format(
                    "{}.  {}, {:.1f} m", index,
                    item_row_at("drawn", "kind").choices[static_cast<int>(stem.kind)].label,
                    length_of(stem.path));
            });
        if (press == Press::none) continue;
        list.commands.run("tool:Pick");
        list.picking.selection = {{stem.key, 0.5F}};
        if (press == Press::remove) list.picking.remove();
    }
}

void draw_shapes(const EditList& list) {
    const std::vector<SceneShape> shapes = list.session.document().shapes;
    if (!shapes.empty()) section_heading("Shapes");
    for (std::size_t index = 0; index < shapes.size(); ++index) {
        const Press press = draw_entry(
            fmt::format("shape:{}", index), list.picking.shape == index, theme::kText, [&] {
                return fmt::format("{}.  {}", index + 1,
                                   name_of(shapes[index]) + dates_of(shapes[index].when));
            });
        if (press == Press::none) continue;
        list.commands.run("tool:Shapes");
        list.picking.shape = index;
        if (press == Press::remove) list.picking.remove();
    }
}

void draw_strokes(const EditList& list) {
    const std::vector<Stroke> strokes = list.session.document().strokes;
    if (!strokes.empty()) section_heading("Brush strokes");
    for (std::ptrdiff_t index = 0; index < std::ssize(strokes); ++index) {
        const Stroke& stroke = strokes[index];
        const Press press = draw_entry(fmt::format("stroke:{}", index), false, theme::kText, [&] {
            return fmt::format(
                "{}.  {}, {:.1f} m up{}", index + 1,
                item_row_at("strokes", "brush").choices[static_cast<int>(stroke.brush)].label,
                stroke.path[0].y -
                    (list.live.tree() ? list.live.tree()->environment->set.level : 0),
                dates_of(stroke.when));
        });
        if (press == Press::pick) list.commands.run("tool:Brush");
        if (press != Press::remove) continue;
        Document document = list.session.document();
        document.strokes.erase(document.strokes.begin() + index);
        list.session.change(document, "Take back a brush stroke");
    }
}

void draw_views(const EditList& list) {
    for (std::size_t index = 0; index < list.session.document().views.size(); ++index) {
        if (index == 0) section_heading("Saved views");
        const Press press = draw_entry(fmt::format("saved_view:{}", index), false, theme::kText,
                                       [&] { return list.session.document().views[index].name; });
        if (press == Press::pick) list.view.go_to(list.session.document().views[index]);
        if (press != Press::remove) continue;
        Document document = list.session.document();
        document.views.erase(document.views.begin() + static_cast<std::ptrdiff_t>(index));
        list.session.change(document, "Remove a view");
    }
}

}  // namespace

void draw_edit_list(const EditList& list) {
    draw_drawn(list);
    draw_shapes(list);
    draw_strokes(list);
    draw_views(list);
    if (!list.live.tree()) return;
    draw_edits(list, false);
    draw_earlier_cuts(list);
    draw_edits(list, true);
    const Document& document = list.session.document();
    if (!document.edits.empty() || !document.earlier_cuts.empty() || !document.strokes.empty() ||
        !document.views.empty() || is_directed(document))
        return;
    ImGui::Spacing();
    wrapped_text(
        "Nothing yet. The tools pick and bend a limb, draw a new one, brush the foliage, place a "
        "crown or a wall, and match a picture. All of it is saved with the tree, and survives "
        "changes to its sliders.",
        room(), theme::kDim);
}

}  // namespace tw::ui
