#include "ui/panels/viewport/pencil.h"

#include "core/base/limits.h"
#include "core/document/explore/drawing.h"
#include "ui/widgets/handles.h"

namespace tw::ui {

using theme::em;

std::optional<Pencil::Start> Pencil::start_at(const Screen& screen, Vec2 place) const {
    const Skeleton& tree = *live_.tree()->skeleton;
    // A limb that is near is more likely meant than the twig that is nearer.
    const float stout = 0.12F * tree.nodes[tree.stems[0].first_node].radius;
    std::optional<StemPick> pick =
        pick_stem(tree, screen, place, em(0.7F), view_.display.hidden_levels, stout);
    if (!pick) pick = pick_stem(tree, screen, place, em(0.35F), view_.display.hidden_levels);
    const Surfaces& set = live_.tree()->environment->set;
    // A climber is trained from anywhere on what it climbs.
    if (const auto under = screen.ground_at(place, set);
        session_.document().is_climber() || (!pick && screen.contact_at(place, set))) {
        const std::optional<Contact> hit = screen.contact_at(place, set);
        return under ? std::optional(Start{hit ? just_outside(*hit) : *under}) : std::nullopt;
    }
    if (!pick) return start_on_ground(screen, place);
    const Stem& stem = tree.stems[pick->stem];
    const Node at = node_at(tree.nodes_of(stem), std::max(pick->along, 0.F) * stem.span);
    const bool is_foot =
        (stem.parent == kNoStem && at.arc < 1.5F * at.radius + 0.02F * tree.scale) || stem.is_root;
    return Start{at.position, stem.key, is_foot, is_foot && !has_drawn_trunk(session_.document())};
}

// The ground is seen at so low an angle that its depth is only roughly taken from the pointer.
std::optional<Pencil::Start> Pencil::start_on_ground(const Screen& screen, Vec2 place) const {
    const Vec3 rise = ground_rise(session_.document().wood);
    const float size = live_.tree()->skeleton->scale;
    const std::optional<Vec3> upright = screen.point_at(place, Vec3(0), plane_normal(screen));
    std::optional<Vec3> point = screen.to_eye().y > 0.25F
                                    ? screen.point_at(place, Vec3(0), glm::normalize(kUp - rise))
                                    : upright;
    if (!point || point->y - glm::dot(rise, *point) > 0.08F * size ||
        glm::length(*point) > 3 * size)
        return std::nullopt;
    point->y = 0;
    if (glm::length(*point) < 0.08F * size) point = Vec3(0);
    point->y = glm::dot(rise, *point);
    return Start{*point};
}

// A stem is drawn in a trellis that faces the eye, and otherwise in an upright plane that does.
Vec3 Pencil::plane_normal(const Screen& screen) const {
    for (const SceneShape& shape : session_.document().shapes) {
        const Vec3 normal = shape.rotation() * Vec3(0, 0, 1);
        if (shape.role == ShapeRole::trellis && std::abs(glm::dot(normal, screen.to_eye())) > 0.5F)
            return normal;
    }
    return std::abs(screen.to_eye().y) > 0.75F ? screen.to_eye()
                                               : glm::normalize(screen.to_eye() * Vec3(1, 0, 1));
}

// Seen from low down, what is drawn below the foot comes towards the eye.
Polyline Pencil::on_ground(const Screen& screen, const Start& start) const {
    const Vec3 rise = ground_rise(session_.document().wood);
    const Vec3 near = normalize_or(screen.to_eye() * Vec3(1, 0, 1), {0, 0, 1});
    Polyline path{start.point};
    for (const Vec2 place : std::span(trail_).subspan(1)) {
        const std::optional<Vec3> seen =
            screen.to_eye().y > 0.25F ? screen.point_at(place, Vec3(0), glm::normalize(kUp - rise))
                                      : screen.point_at(place, start.point, near);
        if (!seen) continue;
        Vec3 point = *seen + near * (2.5F * std::max(glm::dot(rise, *seen) - seen->y, 0.F));
        point.y = std::max(point.y, glm::dot(rise, point));
        path.push_back(point);
    }
    return path;
}

Polyline Pencil::on_surface(const Screen& screen, const Start& start) const {
    constexpr float kLeastShare = 0.6F;
    const Surfaces& set = live_.tree()->environment->set;
    Polyline path{start.point};
    float hits = 0;
    for (const Vec2 place : std::span(trail_).subspan(1)) {
        const std::optional<Contact> hit = screen.contact_at(place, set);
        hits += hit ? 1 : 0;
        if (hit) path.push_back(just_outside(*hit));
    }
    return hits >= kLeastShare * static_cast<float>(trail_.size() - 1) ? path : Polyline();
}

DrawnStem Pencil::stem_from(const Screen& screen, const Start& start) const {
    const float tolerance = em(0.3F) / screen.pixels_a_metre(start.point);
    // A stroke that rises from a tree's wood or ground is in the air, whatever is behind it.
    const bool is_climber = session_.document().is_climber();
    const bool falls =
        trail_.back().y > trail_.front().y - 0.25F * glm::distance(trail_.front(), trail_.back());
    if (const Polyline path =
            is_climber || (start.is_low && falls) ? on_surface(screen, start) : Polyline();
        path.size() > 1) {
        constexpr std::size_t kMostPointsOnSurface = 24;
        return {.kind = is_climber ? DrawnKind::limb : DrawnKind::root,
                .host = start.host.value_or(0),
                .path = with_fewer_points(path, tolerance / 2, kMostPointsOnSurface),
                .on_surface = true};
    }
    DrawnStem stem{.host = start.host.value_or(0), .path = {start.point}};
    for (const Vec2 place : std::span(trail_).subspan(1)) {
        const std::optional<Vec3> point = screen.point_at(place, start.point, plane_normal(screen));
        // A trunk that was begun in the grass starts where it comes out of the ground.
        if (point && (!start.is_low || stem.path.size() > 1 ||
                      point->y > start.point.y + 0.05F * live_.tree()->skeleton->scale))
            stem.path.push_back(*point);
    }
    const bool rises =
        stem.path.back().y - start.point.y > 0.25F * length_of(stem.path) && stem.path.size() > 1;
    if (is_climber) {
        stem.kind = DrawnKind::limb;
    } else if (start.is_low && !rises) {
        stem.kind = DrawnKind::root;
        stem.path = on_ground(screen, start);
    } else if (!start.host || start.is_own_foot) {
        stem = {.kind = DrawnKind::trunk, .path = stem.path};
        stem.path[0].y = live_.tree()->environment->set.height_under(
            stem.path[0] + kUp * (0.1F * live_.tree()->skeleton->scale));
    }
    constexpr std::size_t kMostPoints = 10;
    stem.path = with_fewer_points(stem.path, tolerance, kMostPoints);
    return stem;
}

void Pencil::finish(const Screen& screen) {
    if (glm::distance(trail_.front(), trail_.back()) < em(0.8F) && trail_.size() < 12) return;
    if (!start_) {
        notices_.push_back(
            {"Start the line on the ground or on wood. Press L to hide the leaves", Tone::warning});
        return;
    }
    if (session_.document().drawn.size() == kMostDrawnStems) {
        notices_.push_back(
            {fmt::format("A tree can have {} drawn stems", kMostDrawnStems), Tone::error});
        return;
    }
    DrawnStem stem = stem_from(screen, *start_);
    if (stem.path.size() < 2) return;
    // Mirroring goes on until it is turned off.
    if (!session_.document().drawn.empty()) stem.mirror = session_.document().drawn.back().mirror;
    const Document document = with_drawn_stem(session_.document(), stem);
    if (document.direction.own_wood != session_.document().direction.own_wood)
        notices_.push_back({"Your trunk replaces the grown one. Grown wood can bring that back"});
    session_.change(document, "Draw a stem");
    session_.end_gesture();
    picking_.selection = {{document.drawn.back().key, 1}};
}

void Pencil::follow(const Screen& screen, const Pointer& pointer) {
    if (pointer.starts) trail_ = {pointer.place};
    if (pointer.starts || (pointer.hovers && trail_.empty()))
        start_ = start_at(screen, pointer.place);
    if (!trail_.empty() && glm::distance(trail_.back(), pointer.place) > 2)
        trail_.push_back(pointer.place);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    if (const std::optional<Vec2> place = start_ ? screen.place_of(start_->point) : std::nullopt;
        place && (pointer.hovers || !trail_.empty())) {
        draw.AddCircleFilled(to_im(*place), em(0.42F), IM_COL32_WHITE);
        draw.AddCircleFilled(to_im(*place), em(0.3F), theme::kMarker);
    }
    for (const Vec2 place : trail_) draw.PathLineTo(to_im(place));
    draw.PathStroke(start_ ? theme::kMarker : theme::kDim, 0, em(0.2F));
    if (pointer.ends && !trail_.empty()) finish(screen);
    if (!pointer.drags) trail_.clear();
}

}  // namespace tw::ui
