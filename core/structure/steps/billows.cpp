#include "core/structure/steps/billows.h"

#include "core/base/jobs.h"
#include "core/base/lanes.h"
#include "core/structure/steps/reshape.h"

namespace tw {
namespace {

// Saved trees depend on this number. It is apart from any generator's.
constexpr int kBillowDraw = 230;

// From a point to the middle of its billow. There is one in each cell of a unit grid, as in
// Worley's cellular noise, so that they stay put as the tree is edited.
Vec3 to_nearest_middle(Vec3 point, Key tree) {
    constexpr float kScatter = 0.4F;
    const glm::ivec3 first(floor_to_int(point.x), floor_to_int(point.y), floor_to_int(point.z));
    Vec3 nearest(2);
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 cell = first + glm::ivec3(corner % 2, corner / 2 % 2, corner / 4);
        const glm::uvec3 name = cell;
        const Key draws = derive(derive(tree, kBillowDraw, name.x), name.y, name.z);
        const Vec3 way =
            Vec3(cell) - point +
            kScatter * Vec3(signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2));
        nearest = choose(glm::dot(way, way) < glm::dot(nearest, nearest), way, nearest);
    }
    return nearest;
}

// The directions in which the reach of the twigs is measured.
constexpr std::size_t kShellBearings = 24;
using Bearings = Lanes<Vec3, kShellBearings>;
using Shell =
    Lanes<Vec2, kShellBearings>;  // How far out twigs end each way, as a sum and its weight.

float nearness(Vec3 out, Vec3 bearing) {
    return square(square(square(std::max(glm::dot(out, bearing), 0.F))));
}

Shell shell_of(const Skeleton& tree, const Bearings& bearings, Vec3 middle, Vec3 radii) {
    Shell shell{};
    for (const Stem& stem : tree.stems) {
        const Vec3 place = (tree.nodes_of(stem).back().position - middle) / radii;
        const float out = glm::length(place);
        const Vec3 way = unit_or(place, kUp);
        for_each_lane<kShellBearings>([&](std::size_t lane) {
            shell.set(lane,
                      shell[lane] + Vec2(out, 1) * (out * out * nearness(way, bearings[lane])));
        });
    }
    return shell;
}

// Billows of two sizes, laid over the ellipsoid that fits the crown.
class Billows {
public:
    Billows(const Skeleton& tree, const Wood& wood)
        : key_(tree.stems[0].key), size_(wood.billow_size * tree.scale), amount_(wood.billows) {
        Box crown;
        for (const Stem& stem : tree.stems) crown.add(tree.nodes_of(stem).back().position);
        middle_ = crown.centre();
        radii_ = crown.size() / 2.F + 0.05F * tree.scale;
        for (std::size_t index = 0; index < kShellBearings; ++index) {
            const float up = (2 * static_cast<float>(index) + 1) / kShellBearings - 1;
            const float round = kGoldenAngle * static_cast<float>(index);
            bearings_.set(
                index,
                Vec3(std::cos(round), 0, std::sin(round)) * std::sqrt(1 - up * up) + kUp * up);
        }
        shell_ = vectorised<shell_of>(tree, bearings_, middle_, radii_);
    }

    float size() const { return size_; }

    // Its fourth part is how deep the point is in a crease, from 0 to about 1.
    Vec4 shift_at(Vec3 point) const {
        constexpr float kSmall = 0.42F;
        const Vec3 place = (point - middle_) / radii_;
        const Vec3 out = unit_or(place, kUp);
        const Vec4 large = shift_on_surface(out, size_);
        // Twigs that end outside or inside the mean shell are moved towards it.
        constexpr float kEvening = 0.5F;
        const float shell = shell_at(out);
        const Vec3 shift = Vec3(large) + 0.7F * Vec3(shift_on_surface(out, kSmall * size_)) +
                           (out * shell - place) * radii_ * kEvening;
        return Vec4(shift * smoothstep(0.2F * shell, 0.7F * shell, glm::length(place)), large.w) *
               amount_;
    }

private:
    float shell_at(Vec3 out) const {
        Vec2 sum(1e-9F);
#pragma GCC unroll 24
        for (std::size_t index = 0; index < kShellBearings; ++index)
            sum += shell_[index] * nearness(out, bearings_[index]);
        return sum.x / sum.y;
    }

    // Each swells at its middle, and sinks and draws in at its rim.
    [[gnu::always_inline]] Vec4 shift_on_surface(Vec3 out, float size) const {
        constexpr float kRelief = 1.15F;
        constexpr float kGathering = 0.42F;
        constexpr float kMeanSquare = 0.24F;
        constexpr Vec3 kProportions{1, 0.75F, 1};
        const Vec3 way = to_nearest_middle(tilt_ * (out * radii_ / (size * kProportions)), key_);
        const Vec3 normal = glm::normalize(out / radii_);
        const Vec3 inward = glm::conjugate(tilt_) * way * kProportions;
        const float rim = std::min(glm::dot(way, way), 0.6F);
        const float relief =
            kRelief * (kMeanSquare - rim) * std::min(size, 0.7F * glm::length(out * radii_));
        return {
            normal * relief + (inward - normal * glm::dot(inward, normal)) * (kGathering * size),
            smoothstep(0.2F, 0.42F, rim)};
    }

    Key key_;
    float size_;
    float amount_;
    Vec3 middle_{0};
    Vec3 radii_{1};
    // A tilted grid shows no rows.
    Quat tilt_ = glm::angleAxis(0.7F, glm::normalize(Vec3(1, 0.6F, 0.5F)));
    Bearings bearings_{};
    Shell shell_{};
};

void shift_tips(const Billows& billows, const Skeleton& tree, Chunk stems, std::span<Vec4> shifts) {
    Lanes<Vec3> tips{};
    Lanes<Vec4> found{};
    for (std::size_t first = stems.begin; first < stems.end; first += kLanes) {
        const std::size_t count = std::min(kLanes, stems.end - first);
        for (std::size_t lane = 0; lane < count; ++lane)
            tips.set(lane, tree.nodes_of(tree.stems[first + lane]).back().position);
        for_each_lane([&](std::size_t lane) __attribute__((always_inline)) {
            found.set(lane, billows.shift_at(tips[lane]));
        });
        for (std::size_t lane = 0; lane < count; ++lane) shifts[first + lane] = found[lane];
    }
}

}  // namespace

void gather_billows(const Skeleton& in, const Wood& wood, Skeleton& out) {
    constexpr float kMostBend = 0.55F;     // Of a stem's length.
    constexpr float kLongestTwig = 0.55F;  // Of a billow's width.
    const Billows billows(in, wood);
    const float size = billows.size();
    std::vector<Vec4> shifts(in.stems.size());
    for_each_chunk(shifts.size(), 1024,
                   [&](Chunk stems) { vectorised<shift_tips>(billows, in, stems, shifts); });
    const auto gather = [&](std::uint32_t index, Course& course) {
        const Stem& stem = in.stems[index];
        const float length = course.back().arc - course[0].arc;
        if (length <= 0 || (stem.level == 0 && !stem.is_fork)) return false;
        const Vec3 tip = in.nodes_of(stem).back().position;
        const Vec4 own = shifts[index];
        // Twigs between two billows are in the shade of both. A limb keeps those at its end.
        const auto is_at_end_of_limb = [&] {
            const Stem& parent = in.stems[stem.parent];
            return parent.length > kLongestTwig * size &&
                   parent.span - stem.attachment < 0.3F * size;
        };
        if (stem.level > 1 && !is_at_end_of_limb() && length <= kLongestTwig * size &&
            uniform(stem.key, kBillowDraw) < own.w) {
            course.clear();
            return true;
        }
        const Vec3 wanted = tip + Vec3(own) - course.back().position;
        const Vec3 shift =
            wanted * std::min(kMostBend * length / (glm::length(wanted) + 1e-20F), 1.F);
        // Only the part within a billow's reach of the tip bends.
        const float from = std::max(course[0].arc, course.back().arc - size);
        const float span = std::max(course.back().arc - from, 1e-20F);
        for (Node& node : course) node.position += shift * saturate((node.arc - from) / span);
        return true;
    };
    reshape(in, Following::shifted, gather, out);
}

}  // namespace tw
