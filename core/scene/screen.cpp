#include "core/scene/screen.h"

#include "core/base/geometry/flat_part.h"

#include "core/scene/composition.h"

namespace tw {

Screen::Screen(const Camera& camera, Vec2 corner, Vec2 size)
    : matrix_(camera.projection(size.x / size.y) * camera.view()),
      centre_(corner + size / 2.F),
      half_(size.x / 2, -size.y / 2),
      right_(glm::transpose(camera.view())[0]),
      to_eye_(glm::transpose(camera.view())[2]),
      zoom_(camera.projection(1)[1][1] * size.y / 2) {}

std::optional<Vec2> Screen::place_of(Vec3 point) const {
    const Vec4 clip = matrix_ * Vec4(point, 1);
    if (clip.z < -clip.w) return std::nullopt;
    return centre_ + Vec2(clip) / clip.w * half_;
}

float Screen::pixels_a_metre(Vec3 point) const {
    return zoom_ / std::max((matrix_ * Vec4(point, 1)).w, 1e-6F);
}

std::pair<Vec3, Vec3> Screen::line_through(Vec2 place) const {
    const auto at_depth = [&, back = glm::inverse(matrix_)](float depth) {
        const Vec4 point = back * Vec4((place - centre_) / half_, depth, 1);
        return Vec3(point) / point.w;
    };
    return {at_depth(-1), glm::normalize(at_depth(0.9F) - at_depth(0))};
}

std::optional<Contact> Screen::contact_at(Vec2 place, const Surfaces& set) const {
    const auto [start, way] = line_through(place);
    const std::optional<Contact> hit = set.first_hit(start, way, kHuge);
    return hit && hit->point.y >= set.meadow_at(hit->point) ? hit : std::nullopt;
}

std::optional<Vec3> Screen::ground_at(Vec2 place, const Surfaces& set) const {
    if (const std::optional<Contact> hit = contact_at(place, set)) return hit->point;
    const auto [start, way] = line_through(place);
    const float closing = glm::dot(way, kUp - set.rise);
    const float along = (set.meadow_at(start) - start.y) / closing;
    return closing < -1e-3F && along > 0 ? std::optional(start + way * along) : std::nullopt;
}

std::optional<Vec3> Screen::point_at(Vec2 place, Vec3 in_plane, Vec3 normal) const {
    const auto [start, way] = line_through(place);
    const float closing = glm::dot(way, normal);
    if (std::abs(closing) < 0.05F) return std::nullopt;
    return start + way * (glm::dot(in_plane - start, normal) / closing);
}

std::optional<StemPick> pick_stem(const Skeleton& tree, const Screen& screen, Vec2 place,
                                  float reach, unsigned hidden_levels, float least_radius) {
    std::optional<StemPick> best;
    float best_score = kHuge;
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (is_hidden(hidden_levels, stem.level) || stem.vine_layer != 0) continue;
        const std::span<const Node> nodes = tree.nodes_of(stem);
        std::optional<Vec2> to = screen.place_of(nodes[0].position);
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const std::optional<Vec2> from = std::exchange(to, screen.place_of(nodes[i].position));
            if (!from || !to || nodes[i - 1].radius < least_radius) continue;
            const Vec2 run = *to - *from;
            const float t = saturate(glm::dot(place - *from, run) / (glm::dot(run, run) + 1e-9F));
            const Vec3 point = mix(nodes[i - 1].position, nodes[i].position, t);
            const float radius =
                mix(nodes[i - 1].radius, nodes[i].radius, t) * screen.pixels_a_metre(point);
            const float apart = glm::distance(place, *from + run * t);
            if (apart > radius + reach) continue;
            // Of stems that are alike in both, the nearer one wins.
            const float score = std::max(apart - radius, 0.F) - 3 * std::min(radius, reach / 2) +
                                0.05F * apart -
                                glm::dot(point, screen.to_eye()) / tree.scale * reach / 2;
            if (score >= best_score) continue;
            best_score = score;
            best = {index, mix(nodes[i - 1].arc, nodes[i].arc, t) / stem.span};
        }
    }
    return best;
}

std::optional<StemPick> pick_organ(std::span<const Part> parts, const Screen& screen, Vec2 place) {
    constexpr float kFilled = 0.6F;  // Of the ball around it.
    std::optional<StemPick> best;
    float nearest = -kHuge;
    for (const Part& part : parts) {
        if (!part.forms) continue;
        const Box box = part.mesh->bounds();
        for (const Placement& organ : *part.placements) {
            const Vec3 middle =
                organ.position + unpack(organ.orientation) * box.centre() * organ.size;
            const std::optional<Vec2> at = screen.place_of(middle);
            if (!at || glm::dot(middle, screen.to_eye()) < nearest ||
                glm::distance(*at, place) >
                    kFilled * box.radius() * organ.size * screen.pixels_a_metre(middle))
                continue;
            nearest = glm::dot(middle, screen.to_eye());
            best = {anchor_stem(organ.anchor), anchor_fraction(organ.anchor)};
        }
    }
    return best;
}

std::optional<LayerPick> pick_layer(std::span<const Part> parts, const Screen& screen, Vec2 place) {
    std::optional<LayerPick> best;
    float nearest = -kHuge;
    const auto covers_place = [&](const std::array<Vec3, 3>& corners) {
        std::array<Vec2, 3> to{};
        for (int corner = 0; corner < 3; ++corner)
            to.at(corner) = screen.place_of(corners.at(corner)).value_or(place) - place;
        const auto turn = [&](int from) {
            return to.at(from).x * to.at((from + 1) % 3).y -
                   to.at(from).y * to.at((from + 1) % 3).x;
        };
        return turn(0) * turn(1) > 0 && turn(1) * turn(2) > 0;
    };
    for (const Part& part : parts) {
        if (part.layer < 0) continue;
        const Box box = part.mesh->bounds();
        const FlatPart flat(part.in_form(Forms::kPlain));
        const std::size_t each = flat.mesh().triangle_count();
        for (std::size_t copy = 0; copy < flat.copies(); ++copy) {
            const Placement& own = (*part.placements)[copy];
            const std::optional<Vec2> foot = screen.place_of(own.position);
            const float reach = (glm::length(box.centre()) + box.radius()) * own.size;
            if (!foot || glm::distance(*foot, place) > reach * screen.pixels_a_metre(own.position))
                continue;
            for (std::size_t triangle = copy * each; triangle < (copy + 1) * each; ++triangle) {
                std::array<Vec3, 3> corners{};
                std::ranges::transform(
                    flat.triangle(triangle), corners.begin(),
                    [&](std::size_t corner) { return flat.corner(corner).position; });
                const float depth = glm::dot(corners[0], screen.to_eye());
                if (depth <= nearest || !covers_place(corners)) continue;
                nearest = depth;
                best = {part.layer, corners[0]};
            }
        }
    }
    return best;
}

}  // namespace tw
