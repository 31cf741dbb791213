#include "core/files/images/leaf_stalk.h"

#include "core/base/geometry/outline.h"

namespace tw {
namespace {

constexpr float kOutlineStep = 0.004F;  // Of the leaf's size.

struct LeafOutline {
    std::vector<Vec2> points;  // At even steps.
    Vec2 middle;
    float size;

    Vec2 at(std::ptrdiff_t index) const {
        return points[(index % std::ssize(points) + std::ssize(points)) % std::ssize(points)];
    }
    // Between the points so many steps to either side, as a share of its size.
    float chord(std::ptrdiff_t index, int steps) const {
        return glm::distance(at(index - steps), at(index + steps)) / size;
    }
};

Vec2 middle_of(const Mask& mask) {
    glm::dvec3 sum(0);
    for (int y = 0; y < mask.height; ++y) {
        for (int x = 0; x < mask.width; ++x)
            sum += glm::dvec3(x + 0.5, y + 0.5, 1) * static_cast<double>(mask.at(x, y));
    }
    return {sum.x / sum.z, sum.y / sum.z};
}

// The share of the leaf that its mirror image covers. The mirror passes through its middle.
float symmetry_of(const Mask& mask, const LeafOutline& outline, Vec2 axis) {
    constexpr int kSamples = 20;
    const auto holds = [&](Vec2 place) {
        const Vec2 uv =
            (outline.middle + (axis * place.y + Vec2(axis.y, -axis.x) * place.x) * outline.size) /
            Vec2(mask.width, mask.height);
        return uv == glm::clamp(uv, 0.F, 1.F) && mask.nearest(uv) == 1;
    };
    Vec2 counts(0, 1e-6F);
    for (int y = -kSamples; y <= kSamples; ++y) {
        for (int x = 1; x <= 2 * kSamples; ++x) {
            const Vec2 place = Vec2(x, 2 * y) * (0.35F / kSamples);
            const bool right = holds(place);
            const bool left = holds({-place.x, place.y});
            counts += Vec2(right && left ? 1 : 0, right || left ? 1 : 0);
        }
    }
    return counts.x / counts.y;
}

// Lobes and teeth point away from the base. From -1 to 1, and about 0 for a leaf that has none.
float radiance_from(const LeafOutline& outline, Vec2 base) {
    constexpr int kSide = 4;  // In steps.
    constexpr float kNearBase = 0.15F;
    Vec2 sums(0, 2);
    for (std::ptrdiff_t index = 0; index < std::ssize(outline.points); ++index) {
        const Vec2 before = outline.at(index - kSide);
        const Vec2 own = outline.at(index);
        const Vec2 after = outline.at(index + kSide);
        if (cross(own - before, after - own) <= 0 ||
            glm::distance(own, base) < kNearBase * outline.size)
            continue;
        const Vec2 way = (own - (before + after) / 2.F) / (kSide * kOutlineStep * outline.size);
        sums += glm::dot(way, way) *
                Vec2(glm::dot(way, glm::normalize(own - base)) / (glm::length(way) + 1e-6F), 1);
    }
    return sums.x / sums.y;
}

// Its length along the axis, as a share of its greatest.
float length_along(const LeafOutline& outline, Vec2 axis) {
    const auto span = [&](Vec2 way) {
        const auto [least, most] =
            std::ranges::minmax(outline.points, {}, [&](Vec2 own) { return glm::dot(own, way); });
        return glm::dot(most - least, way);
    };
    return span(axis) / (std::max(span(axis), span({axis.y, -axis.x})) + 1e-6F);
}

struct Protrusion {
    int steps = 0;       // From its tip to where it widens.
    float likeness = 0;  // To a stalk, from 0 to about 1.
};

// A stalk keeps its width and then meets the blade abruptly. A leaf's point widens steadily.
Protrusion protrusion_at(const LeafOutline& outline, std::ptrdiff_t index) {
    constexpr float kWidest = 0.05F;
    constexpr int kLongest = 200;
    constexpr int kShoulder = 9;
    Protrusion best;
    for (int steps = 4; steps < kLongest && outline.chord(index, steps) < kWidest; ++steps) {
        const float length = static_cast<float>(steps) * kOutlineStep;
        const float width = outline.chord(index, steps);
        const float widening = (width - outline.chord(index, steps / 2)) / (length / 2);
        const float flare =
            (outline.chord(index, steps + kShoulder) - width) / (kShoulder * kOutlineStep);
        const float likeness =
            (flare - 1.3F * std::max(widening, 0.F)) / 2 *
                smoothstep(0.3F, 2.2F, length / (width + 1e-4F)) +
            smoothstep(0.06F, 0.25F, length) * smoothstep(0.12F, 0.03F, widening);
        if (likeness > best.likeness) best = {steps, likeness};
    }
    return best;
}

}  // namespace

std::optional<LeafStalk> find_stalk(const Mask& leaf, std::optional<Vec2> side) {
    constexpr float kClearFrom = 0.55F;
    constexpr float kWorthOfSymmetry = 2;
    constexpr float kWorthOfRadiance = 2.4F;
    constexpr float kWorthOfLength = 4;
    constexpr float kShortEnough = 0.7F;     // A maple is no longer than it is wide.
    constexpr float kWorthOfBottom = 0.06F;  // Most leaves are pictured standing.
    std::vector<Vec2> loop = smoothed(largest_contour(leaf), 2);
    if (loop.empty()) return std::nullopt;
    loop.push_back(loop.front());
    const Vec3 extent = extent_of(leaf).size();
    const float size = std::max(extent.x, extent.y);
    const LeafOutline outline{at_even_steps(loop, kOutlineStep * size), middle_of(leaf), size};
    std::optional<LeafStalk> best;
    float most = -kHuge;
    for (std::ptrdiff_t index = 0; index < std::ssize(outline.points); ++index) {
        const Vec2 end = outline.at(index);
        const Vec2 out = glm::normalize(end - outline.middle + 1e-6F);
        const bool is_convex = cross(end - outline.at(index - 4), outline.at(index + 4) - end) > 0;
        const Protrusion own = is_convex ? protrusion_at(outline, index) : Protrusion();
        const Vec2 down = side.value_or(Vec2(0, -1));
        const bool is_plausible = own.likeness > 0.02F || glm::dot(out, down) > 0.99F ||
                                  (is_convex && glm::distance(end, outline.middle) > 0.45F * size);
        if (!is_plausible || (side && glm::dot(out, *side) < 0.7F)) continue;
        const Vec2 base = (outline.at(index - own.steps) + outline.at(index + own.steps)) / 2.F;
        const Vec2 up = glm::normalize(outline.middle - base + 1e-6F);
        const float worth = own.likeness + kWorthOfRadiance * radiance_from(outline, base) +
                            kWorthOfLength * std::min(length_along(outline, up), kShortEnough) +
                            kWorthOfSymmetry * symmetry_of(leaf, outline, up) +
                            kWorthOfBottom * smoothstep(0.8F, 1, glm::dot(out, down));
        if (worth <= most) continue;
        most = worth;
        best = {end, base, up, outline.chord(index, own.steps) * size, own.likeness > kClearFrom};
    }
    return best;
}

}  // namespace tw
