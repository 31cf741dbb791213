#include "ui/panels/inspector/edit_list.h"

#include <fmt/format.h>

#include <set>

#include "core/base/text.h"
#include "core/table/table.h"
#include "ui/layout/pages.h"
#include "ui/widgets/widgets.h"

namespace tw::ui {
namespace {

using theme::em;

std::string summary_of(const StemEdit& edit) {
    std::vector<std::string> parts;
    if (edit.keep == 0) return "Removed";
    if (edit.keep < 1)
        parts.push_back(
            fmt::format("{} at {:.0f}%", edit.is_broken ? "broken" : "pruned", 100 * edit.keep));
    if (edit.is_dead) parts.emplace_back("dead");
    if (edit.scar != ScarKind::none)
        parts.push_back(fmt::format(
            "a {}", item_row_at("edits", "scar").choices[static_cast<int>(edit.scar)].name));
    if (edit.length != 1) parts.push_back(fmt::format("length {:.3g}×", edit.length));
    if (edit.bend != Vec3(0)) parts.push_back(fmt::format("bent {:.0f}°", glm::length(edit.bend)));
    if (edit.roll != 0) parts.emplace_back("rolled anew");
    return parts.empty() ? "Unchanged" : sentence(fmt::format("{}", fmt::join(parts, ", ")));
}

std::string label_of(const StemEdit& edit, const Skeleton& tree, int number) {
    const auto stem = std::ranges::find(tree.stems, edit.stem, &Stem::key);
    return stem == tree.stems.end() ? fmt::format("{}.  {}", number, summary_of(edit))
                                    : fmt::format("{}.  {}: {}", number, name_of_stem(*stem),
                                                  lower_case(summary_of(edit)));
}

void draw_edits(Session& session, const LiveTree& live, Picking& picking, bool lost) {
    const std::vector<StemEdit> edits = session.document().edits;
    const float side = ImGui::GetFrameHeight();
    const float width = room();
    const std::set<Key> missing(live.tree()->lost_edits.begin(), live.tree()->lost_edits.end());
    bool has_heading = false;
    for (int index = 0; const StemEdit& edit : edits) {
        const std::string name = fmt::format("{}:{}", lost ? "lost_edit" : "edit", index++);
        if (missing.contains(edit.stem) != lost) continue;
        if (!std::exchange(has_heading, true)) {
            section_heading(lost ? "Not in effect" : "In this tree");
            if (lost)
                wrapped_text(
                    "The seed or a setting has taken these branches away. If one comes back, so "
                    "does its edit.",
                    width, theme::kDim);
        }
        const bool selected = picking.selection && picking.selection->stem == edit.stem;
        if (button(name, "", selected ? Look::chosen : Look::plain, width - side))
            picking.selection = {edit.stem, std::min(edit.keep, 0.5F)};
        if (ImGui::IsItemVisible()) {
            const std::string label = label_of(edit, *live.tree()->skeleton, index);
            text_over_item(label, 0, lost ? theme::kDim : theme::kText);
            tooltip(label);
        }
        ImGui::SameLine(0, 0);
        if (button(name + ".remove", icon::kUndo, Look::quiet, side))
            change_stem(session, {edit.stem}, "Reset a stem");
        tooltip("Take this edit back");
    }
}

}  // namespace

void draw_edit_list(Session& session, const LiveTree& live, Picking& picking) {
    if (!live.tree()) return;
    draw_edits(session, live, picking, false);
    draw_edits(session, live, picking, true);
    if (!session.document().edits.empty()) return;
    ImGui::Spacing();
    wrapped_text(
        "There are no edits yet.\n\nA branch can be pruned, removed, lengthened, bent or rolled "
        "anew. Edits are saved with the tree, and survive changes to its sliders.\n\nPress L to "
        "hide the leaves while you work.",
        room(), theme::kDim);
}

}  // namespace tw::ui
