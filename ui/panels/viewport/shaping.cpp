#include "ui/panels/viewport/shaping.h"

#include "core/table/table.h"
#include "ui/layout/pages.h"
#include "ui/widgets/handles.h"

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

}  // namespace

void Shaping::point_at_stems(const Screen& screen, bool clicked) {
    if (!clicked &&
        (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive() || view_.display.is_turntable_on))
        return;
    const std::shared_ptr<const Skeleton>& tree = live_.tree()->skeleton;
    const Vec2 pointer = to_vec(ImGui::GetIO().MousePos);
    if (clicked || hovered_in_.lock() != tree || hovered_at_ != pointer ||
        hovered_from_ != view_.camera) {
        hovered_ = pick_stem(*tree, screen, pointer, em(0.45F), view_.display.hidden_levels);
        if (!hovered_ && view_.display.hidden_levels == 0 && view_.display.show_leaves)
            hovered_ = pick_organ(live_.tree()->geometry.lods[0].parts, screen, pointer);
        hovered_in_ = tree;
        hovered_at_ = pointer;
        hovered_from_ = view_.camera;
    }
    if (clicked) picking_.selection.reset();
    if (!hovered_) return;
    const Stem& stem = tree->stems[hovered_->stem];
    draw_stem(screen, *tree, stem, IM_COL32(255, 255, 255, 200), em(0.12F));
    if (clicked) picking_.select(stem, hovered_->along);
}

void Shaping::bend(const Screen& screen, const Stem& stem) {
    const std::span<const Node> nodes = live_.tree()->skeleton->nodes_of(stem);
    const Vec3 foot = nodes[0].position;
    const std::optional<Vec3> dragged =
        handle("stem.tip", screen, nodes.back().position, screen.to_eye(), "Drag to bend the stem");
    if (!ImGui::IsItemActive()) grabbed_arm_ = nodes.back().position - foot;
    if (!dragged) return;
    // The tip keeps its depth, however the stem has moved since.
    const Vec3 target =
        screen.point_at(to_vec(ImGui::GetIO().MousePos), foot + grabbed_arm_, screen.to_eye())
            .value_or(*dragged);
    StemEdit edit = edit_of(session_.history().current().document.edits, stem.key);
    const Quat before =
        glm::angleAxis(glm::length(edit.bend) * kDegree, normalize_or(edit.bend, kUp));
    Quat rotation =
        Quat(normalize_or(grabbed_arm_, kUp), normalize_or(target - foot, kUp)) * before;
    if (rotation.w < 0) rotation = -rotation;
    const Vec3 axis(rotation.x, rotation.y, rotation.z);
    const float degrees = 2 * std::atan2(glm::length(axis), rotation.w) / kDegree;
    edit.bend = glm::round(normalize_or(axis, kUp) * std::min(degrees, 179.F) * 10.F) / 10.F;
    change_stem(session_, edit, "Bend a stem");
}

void Shaping::draw_over_picture(const Screen& screen, bool clicked) {
    point_at_stems(screen, clicked);
    const Stem* stem = picking_.stem();
    if (stem == nullptr || !picking_.selection) return;
    const Skeleton& tree = *live_.tree()->skeleton;
    const std::span<const Node> nodes = tree.nodes_of(*stem);
    const float arc = picking_.selection->kept_share() * stem->span;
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
    bend(screen, *stem);
}

void Shaping::draw_damage(StemEdit edit, float width) {
    if (button("stem.damage", "Damage…", Look::plain, width)) ImGui::OpenPopup("damage");
    if (!picking_.selection || !begin_list_below("damage", width)) return;
    const StemEdit before = edit;
    if (list_item("stem.damage=dead", "Dead", edit.is_dead)) edit.is_dead = !edit.is_dead;
    if (list_item("stem.damage=break", "Break at the mark", false)) {
        edit.keep = picking_.selection->kept_share();
        edit.is_broken = true;
    }
    for (int index = 0; const Choice& choice : item_row_at("edits", "scar").choices.subspan(1)) {
        const auto scar = static_cast<ScarKind>(++index);
        if (!list_item(fmt::format("stem.damage={}", choice.name),
                       fmt::format("{} at the mark", choice.label), edit.scar == scar))
            continue;
        // It faces the artist.
        edit.scar = scar;
        edit.scar_at = picking_.selection->kept_share();
        edit.scar_bearing = std::remainder(view_.camera.azimuth, 360.F);
    }
    ImGui::EndPopup();
    if (edit != before) change_stem(session_, edit, "Damage a stem");
}

void Shaping::draw_tools(const Commands& commands, ParamRows& rows, Rect area) {
    const Stem* stem = picking_.stem();
    if (stem == nullptr || !picking_.selection) return;
    StemEdit edit = edit_of(session_.document().edits, stem->key);
    const float width = em(14.5F);
    const float half = (width - ImGui::GetStyle().ItemSpacing.x) / 2;
    const float side = picking_.selection->tools_on_left ? 0 : 1;
    begin_overlay("stem", {mix(area.lower.x, area.upper.x, side), area.lower.y}, {side, 0},
                  Overlay::text_and_buttons);
    ImGui::AlignTextToFramePadding();
    text(name_of_stem(*stem), theme::kText, theme::heading_font());
    ImGui::SameLine();
    text(fmt::format("{:.1f} m", stem->length), theme::kDim);
    ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + width - em(1.6F));
    const bool closes = button("stem.close", icon::kClose, Look::quiet, em(1.6F));
    if (stem->parent != kNoStem)
        commands.button("parent",
                        stem->is_fork ? "Pick the stem it forks from" : "Pick the stem it grows on",
                        Look::plain, width);
    commands.button("prune", "Cut at mark", Look::plain, half);
    ImGui::SameLine();
    commands.button("remove", "Remove", Look::plain, half);

    draw_damage(edit, width);
    const ParamSpec slider = item_row_at("edits", "length").named("stem.length");
    ImGui::Dummy({em(4), ImGui::GetFrameHeight()});
    text_over_item(slider.label, 0);
    ImGui::SameLine(0, 0);
    if (const auto value = rows.draw_loose(slider, edit.length, width - em(4))) {
        edit.length = static_cast<float>(*value);
        change_stem(session_, edit, fmt::format("Stem length: {:.3g}×", *value));
    }
    tooltip(slider.help);
    if (button("stem.roll", fmt::format("{}  Re-roll", icon::kShuffle), Look::plain, half)) {
        edit.roll = edit.roll % 1000000 + 1;
        change_stem(session_, edit, "Re-roll a stem");
    }
    tooltip("New twists and lengths for this stem and all that grows on it");
    ImGui::SameLine();
    ImGui::BeginDisabled(edit.changes_nothing());
    if (button("stem.reset", fmt::format("{}  Reset", icon::kUndo), Look::plain, half))
        change_stem(session_, {stem->key}, "Reset a stem");
    ImGui::EndDisabled();
    text("This stem alone. Drag its dot to bend it.", theme::kDim, theme::small_font());
    if (closes) picking_.selection.reset();
    ImGui::End();
}

}  // namespace tw::ui
