#include "ui/panels/viewport/stem_handles.h"

#include "core/document/explore/drawing.h"
#include "core/structure/steps/editing.h"
#include "ui/widgets/handles.h"

namespace tw::ui {
namespace {

using theme::em;

// The limb with its forks in one colour and, more finely, as much of what it bears as is worth
// drawing.
void draw_limb(const Screen& screen, const Skeleton& tree, std::uint32_t limb, ImU32 colour,
               float thickness, int twigs) {
    const auto draw_stem = [&](const Stem& stem, ImU32 own_colour, float own_thickness) {
        std::vector<Vec3> points(stem.node_count);
        std::ranges::transform(tree.nodes_of(stem), points.begin(), &Node::position);
        draw_path(screen, points, own_colour, own_thickness);
    };
    constexpr int kMostForks = 200;
    int forks = tree.stems[limb].parent == kNoStem ? 0 : kMostForks;
    std::vector<bool> is_borne(tree.stems.size());
    is_borne[limb] = true;
    for (std::size_t i = limb + 1; i < tree.stems.size(); ++i) {
        const Stem& stem = tree.stems[i];
        is_borne[i] = stem.parent != kNoStem && is_borne[stem.parent];
        if (!is_borne[i]) continue;
        if (stem.level == tree.stems[limb].level && forks-- > 0) {
            draw_stem(stem, colour, 0.7F * thickness);
        } else if (twigs-- > 0) {
            draw_stem(stem, IM_COL32(255, 170, 60, 110), 1);
        }
    }
    draw_stem(tree.stems[limb], colour, thickness);
}

// A stroke across the stem, where Prune would cut.
void draw_mark(const Screen& screen, std::span<const Node> nodes, float arc) {
    const Node cut = node_at(nodes, arc);
    const Vec3 across = normalize_or(glm::cross(direction_at(nodes, arc), screen.to_eye()), kUp) *
                        (cut.radius + em(0.5F) / screen.pixels_a_metre(cut.position));
    draw_path(screen, std::array{cut.position - across, cut.position + across}, IM_COL32_WHITE,
              em(0.2F));
}

}  // namespace

void StemHandles::point_at_stems(const Screen& screen, const Pointer& pointer) {
    const bool picks = pointer.clicked || pointer.asks_for_menu;
    if (!picks && (!pointer.hovers || view_.display.is_turntable_on)) return;
    const std::shared_ptr<const Skeleton>& tree = live_.tree()->skeleton;
    if (picks || hovered_in_.lock() != tree || hovered_at_ != pointer.place ||
        hovered_from_ != view_.camera) {
        hovered_ = pick_stem(*tree, screen, pointer.place, em(0.45F), view_.display.hidden_levels);
        if (!hovered_ && view_.display.hidden_levels == 0 && view_.display.show_leaves)
            hovered_ = pick_organ(live_.tree()->geometry.lods[0].parts, screen, pointer.place);
        hovered_in_ = tree;
        hovered_at_ = pointer.place;
        hovered_from_ = view_.camera;
    }
    const bool adds = pointer.clicked && (ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl);
    const int layer = pointer.clicked && !adds && view_.display.show_leaves
                          ? pick_layer(live_.tree()->geometry.lods[0].parts, screen, pointer.place)
                                .value_or(LayerPick{kNoLayer})
                                .layer
                          : kNoLayer;
    if (!hovered_) {
        if (picks && !adds) picking_.clear();
        if (layer != kNoLayer) picking_.select_layer(layer);
        if (pointer.clicked) view_.pivot.reset();
        return;
    }
    const Stem& stem = tree->stems[hovered_->stem];
    const std::uint32_t limb = limb_of(*tree, hovered_->stem);
    draw_limb(screen, *tree, limb, IM_COL32(255, 255, 255, 200), em(0.12F), 0);
    if (pointer.clicked)
        view_.pivot = node_at(tree->nodes_of(stem), hovered_->along * stem.span).position;
    // The menu is for all that are picked, if it is opened on one of them.
    if (pointer.asks_for_menu && picking_.selection.size() > 1 &&
        picking_.has(tree->stems[limb].key))
        return;
    // Beside the Foliage page, a click on a leaf is for its layer alone.
    const bool is_for_layer = layer != kNoLayer && picking_.shows_layers();
    if (is_for_layer || pointer.asks_for_menu) picking_.clear();
    if (picks && !is_for_layer) picking_.select(hovered_->stem, hovered_->along, adds);
    if (layer != kNoLayer) picking_.select_layer(layer);
}

void StemHandles::draw_picked(const Screen& screen) const {
    const Skeleton& tree = *live_.tree()->skeleton;
    for (const Selection& picked : picking_.selection) {
        if (const Stem* limb = picking_.find(picked.stem))
            draw_limb(screen, tree, static_cast<std::uint32_t>(limb - tree.stems.data()),
                      theme::kMarker, em(0.2F), 300 / static_cast<int>(picking_.selection.size()));
        if (const Stem* marked = picking_.find(picked.marked))
            draw_mark(screen, tree.nodes_of(*marked), picked.kept_share() * marked->span);
    }
}

std::optional<Vec3> StemHandles::drag(std::string_view name, const Screen& screen, Vec3 point,
                                      std::string_view help, float size) {
    const std::optional<Vec2> place = screen.place_of(point);
    if (!place) return std::nullopt;
    const bool is_dragged = grip(name, *place, help, size);
    if (ImGui::IsItemActivated()) grabbed_ = point;
    if (!is_dragged) return std::nullopt;
    return screen.point_at(to_vec(ImGui::GetIO().MousePos), grabbed_, screen.to_eye());
}

void StemHandles::drag_tip(const Screen& screen, const Stem& stem) {
    const std::span<const Node> nodes = live_.tree()->skeleton->nodes_of(stem);
    const std::optional<Vec3> target = drag("stem.tip", screen, nodes.back().position,
                                            "Drag to bend and stretch the whole stem", 1);
    if (!target) return;
    const Vec3 from = grabbed_ - nodes[0].position;
    const Vec3 to = *target - nodes[0].position;
    StemEdit edit = edit_of(session_.history().current().document.edits, stem.key);
    const Quat before =
        glm::angleAxis(glm::length(edit.bend) * kDegree, normalize_or(edit.bend, kUp));
    Quat rotation = Quat(normalize_or(from, kUp), normalize_or(to, kUp)) * before;
    if (rotation.w < 0) rotation = -rotation;
    const Vec3 axis(rotation.x, rotation.y, rotation.z);
    const float degrees = 2 * std::atan2(glm::length(axis), rotation.w) / kDegree;
    edit.bend = glm::round(normalize_or(axis, kUp) * std::min(degrees, 179.F) * 10.F) / 10.F;
    edit.length = std::clamp(
        std::round(100 * edit.length * glm::length(to) / std::max(glm::length(from), 1e-6F)) / 100,
        0.05F, 10.F);
    change_stem(session_, edit, "Bend a stem");
}

void StemHandles::drag_inner_points(const Screen& screen, const Stem& stem) {
    constexpr std::size_t kPoints = 3;
    const Skeleton& tree = *live_.tree()->skeleton;
    const std::span<const Node> nodes = tree.nodes_of(stem);
    StemEdit edit = edit_of(session_.history().current().document.edits, stem.key);
    if (edit.moves.empty()) edit.moves.resize(kPoints);
    for (std::size_t point = 0; point < edit.moves.size(); ++point) {
        const float arc = arc_of_move(tree, stem, point, edit.moves.size());
        if (arc > nodes.back().arc) break;
        const std::optional<Vec3> target =
            drag(fmt::format("stem.point:{}", point), screen, node_at(nodes, arc).position,
                 "Drag to move this part of the stem", 0.75F);
        if (ImGui::IsItemActivated()) grabbed_length_ = std::max(stem.span - nodes[0].arc, 1e-6F);
        if (!target) continue;
        edit.moves[point] = glm::clamp(
            as_stored(edit.moves[point] + (*target - grabbed_) / grabbed_length_), -100.F, 100.F);
        change_stem(session_, edit, "Move a point of a stem");
    }
}

void StemHandles::drag_drawn_points(const Screen& screen, const DrawnStem& drawn) {
    for (std::size_t point = 0; point < drawn.path.size(); ++point) {
        std::optional<Vec3> target = drag(fmt::format("stem.point:{}", point), screen,
                                          drawn.path[point], "Drag to move this point", 0.85F);
        if (!target) continue;
        // From where the drag began, so that what grows on it does not drift.
        Document document = session_.history().current().document;
        if (drawn.kind == DrawnKind::trunk && point == 0) target->y = grabbed_.y;
        move_drawn_point(document, drawn.key, point, *target);
        session_.change(document, "Move a point of a stem");
    }
}

void StemHandles::drag_points(const Screen& screen) {
    const Stem* stem = picking_.stem();
    if (stem == nullptr || picking_.selection.size() > 1) return;
    if (const DrawnStem* drawn = drawn_stem(session_.document(), stem->key)) {
        drag_drawn_points(screen, DrawnStem(*drawn));
        return;
    }
    drag_tip(screen, *stem);
    drag_inner_points(screen, *stem);
}

}  // namespace tw::ui
