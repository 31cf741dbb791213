#include "ui/panels/shaping.h"

#include "core/params/edit_rows.h"
#include "ui/commands.h"
#include "ui/handles.h"
#include "ui/pages.h"

namespace tw::ui {
namespace {

using theme::em;

void draw_stem(const Screen& screen, const Skeleton& tree, const Stem& stem, ImU32 colour,
               float thickness) {
    std::vector<Vec3> points(stem.node_count);
    std::ranges::transform(tree.nodes_of(stem), points.begin(), &Node::position);
    draw_path(screen, points, colour, thickness);
}

// What a cut at `arc` would take, as far as it is worth drawing.
void draw_offspring(const Screen& screen, const Skeleton& tree, std::uint32_t index, float arc) {
    int left = 600;
    std::vector<bool> is_borne(tree.stems.size());
    for (std::size_t i = index + 1; i < tree.stems.size() && left > 0; ++i) {
        const Stem& stem = tree.stems[i];
        is_borne[i] = stem.parent == index ? stem.attachment >= arc
                                           : stem.parent != kNoStem && is_borne[stem.parent];
        if (!is_borne[i]) continue;
        draw_stem(screen, tree, stem, IM_COL32(255, 170, 60, 150), 1);
        --left;
    }
}

// Just short of the mark, so that a stem that leaves from there goes too.
float kept_share(const Selection& selection) {
    return std::max(std::floor(selection.along * 1000 - 0.01F), 0.F) / 1000;
}

void change_stem(Session& session, const StemEdit& edit, std::string label) {
    Document document = session.document();
    set_edit(document.edits, edit);
    session.change(document, std::move(label));
}

}  // namespace

void Shaping::point_at_stems(Workbench& bench, const Screen& screen, bool clicked) {
    if (!clicked && (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive() || bench.view.turns))
        return;
    const std::shared_ptr<const Skeleton>& tree = bench.session.tree()->skeleton;
    const Vec2 pointer = to_vec(ImGui::GetIO().MousePos);
    if (clicked || hovered_in_.lock() != tree || hovered_at_ != pointer ||
        hovered_from_ != bench.view.camera) {
        hovered_ = pick_stem(*tree, screen, pointer, em(0.45F), bench.view.hidden_levels);
        hovered_in_ = tree;
        hovered_at_ = pointer;
        hovered_from_ = bench.view.camera;
    }
    if (clicked) bench.selection.reset();
    if (!hovered_) return;
    const Stem& stem = tree->stems[hovered_->stem];
    draw_stem(screen, *tree, stem, IM_COL32(255, 255, 255, 200), em(0.12F));
    if (clicked) bench.select(stem, hovered_->along);
}

void Shaping::bend(Workbench& bench, const Screen& screen, const Stem& stem) {
    const std::span<const Node> nodes = bench.session.tree()->skeleton->nodes_of(stem);
    const Vec3 foot = nodes[0].position;
    const std::optional<Vec3> dragged =
        handle("stem.tip", screen, nodes.back().position, screen.to_eye(), "Drag to bend the stem");
    if (!ImGui::IsItemActive()) grabbed_arm_ = nodes.back().position - foot;
    if (!dragged) return;
    // The tip keeps its depth, however the stem has moved since.
    const Vec3 target =
        screen.point_at(to_vec(ImGui::GetIO().MousePos), foot + grabbed_arm_, screen.to_eye())
            .value_or(*dragged);
    StemEdit edit = edit_of(bench.session.history().current().document.edits, stem.key);
    const Quat before =
        glm::angleAxis(glm::length(edit.bend) * kDegree, normalize_or(edit.bend, kUp));
    Quat turn = Quat(normalize_or(grabbed_arm_, kUp), normalize_or(target - foot, kUp)) * before;
    if (turn.w < 0) turn = -turn;
    const Vec3 axis(turn.x, turn.y, turn.z);
    const float degrees = 2 * std::atan2(glm::length(axis), turn.w) / kDegree;
    edit.bend = glm::round(normalize_or(axis, kUp) * std::min(degrees, 179.F) * 10.F) / 10.F;
    change_stem(bench.session, edit, "Bend a stem");
}

void Shaping::draw_over_picture(Workbench& bench, const Screen& screen, bool clicked) {
    point_at_stems(bench, screen, clicked);
    const Stem* stem = bench.selected_stem();
    if (stem == nullptr || !bench.selection) return;
    const Skeleton& tree = *bench.session.tree()->skeleton;
    const std::span<const Node> nodes = tree.nodes_of(*stem);
    const float arc = kept_share(*bench.selection) * stem->span;
    draw_offspring(screen, tree, static_cast<std::uint32_t>(stem - tree.stems.data()), arc);
    draw_stem(screen, tree, *stem, theme::kMarker, em(0.2F));

    // A stroke across the stem marks where Prune would cut.
    const auto [before, t] = place_on(nodes, arc);
    const Vec3 cut = mix(nodes[before].position, nodes[before + 1].position, t);
    const Vec3 across =
        normalize_or(
            glm::cross(nodes[before + 1].position - nodes[before].position, screen.to_eye()), kUp) *
        (nodes[before].radius + em(0.5F) / screen.pixels_a_metre(cut));
    draw_path(screen, std::array{cut - across, cut + across}, IM_COL32_WHITE, em(0.2F));
    bend(bench, screen, *stem);
}

void prune_selection(Workbench& bench, bool whole) {
    if (!bench.selection) return;
    StemEdit edit = edit_of(bench.session.document().edits, bench.selection->stem);
    edit.keep = whole ? 0 : kept_share(*bench.selection);
    change_stem(bench.session, edit, whole ? "Remove a stem" : "Prune a stem");
    bench.session.end_gesture();
    bench.selection.reset();
}

void select_parent(Workbench& bench) {
    const Stem& stem = *bench.selected_stem();
    const Stem& parent = bench.session.tree()->skeleton->stems[stem.parent];
    const bool on_left = bench.selection && bench.selection->tools_on_left;
    // The tools stay under the pointer.
    bench.selection = {parent.key, stem.attachment / parent.span, on_left};
    bench.open_level(parent.level);
}

void draw_stem_tools(Workbench& bench, Rect area) {
    const Stem* stem = bench.selected_stem();
    if (stem == nullptr || !bench.selection) return;
    Session& session = bench.session;
    StemEdit edit = edit_of(session.document().edits, stem->key);
    const float width = em(14.5F);
    const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
    const float side = bench.selection->tools_on_left ? 0 : 1;
    begin_overlay("stem", {mix(area.lower.x, area.upper.x, side), area.lower.y}, {side, 0},
                  Overlay::text_and_buttons);
    ImGui::AlignTextToFramePadding();
    text(name_of_stem(*stem), theme::kText, theme::heading_font());
    ImGui::SameLine();
    text(fmt::format("{:.1f} m", stem->length), theme::kDim);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + width - em(1.6F));
    const bool closes = button("stem.close", icon::kClose, Look::quiet, em(1.6F));
    if (stem->parent != kNoStem)
        command_button(bench, "parent",
                       stem->is_fork ? "Pick the stem it forks from" : "Pick the stem it grows on",
                       Look::plain, width);
    command_button(bench, "prune", "Cut at mark", Look::plain, half);
    ImGui::SameLine();
    command_button(bench, "remove", "Remove", Look::plain, half);

    const EditRow& length = *find_edit_row("length");
    Param slider = length.param;
    slider.key = "stem.length";
    ImGui::Dummy({em(4), ImGui::GetFrameHeight()});
    text_over_item(slider.label, 0);
    ImGui::SameLine(0, 0);
    if (const auto value = bench.rows.draw_loose(slider, edit.length, width - em(4))) {
        edit.length = static_cast<float>(*value);
        change_stem(session, edit, fmt::format("Stem length: {:.3g}×", *value));
    }
    tooltip(slider.help);
    if (button("stem.roll", fmt::format("{}  Re-roll", icon::kShuffle), Look::plain, half)) {
        edit.roll = edit.roll % 1000000 + 1;
        change_stem(session, edit, "Re-roll a stem");
    }
    tooltip("New twists and lengths for this stem and all that grows on it");
    ImGui::SameLine();
    ImGui::BeginDisabled(edit.changes_nothing());
    if (button("stem.reset", fmt::format("{}  Reset", icon::kUndo), Look::plain, half))
        change_stem(session, {stem->key}, "Reset a stem");
    ImGui::EndDisabled();
    text("This stem alone. Drag its dot to bend it.", theme::kDim, theme::small_font());
    if (closes) bench.selection.reset();
    ImGui::End();
}

}  // namespace tw::ui
