#include "core/structure/steps/posture.h"

#include "core/document/wood.h"
#include "core/structure/steps/graft.h"
#include "core/structure/steps/reshape.h"

namespace tw {
namespace {

// Saved trees depend on these numbers. They are apart from any generator's.
enum class CurveDraw : std::uint8_t { kept = 220, extra = 221 };

// How far along its parent each branch stands. A trunk is counted over its branched part.
class Stands {
public:
    explicit Stands(const Skeleton& tree) : tree_(tree) {
        for (const Stem& stem : tree.stems) {
            if (stem.level != 1 || stem.is_fork) continue;
            lowest_ = std::min(lowest_, share_of(stem));
            highest_ = std::max(highest_, share_of(stem));
        }
    }

    float of(const Stem& stem) const {
        return stem.level > 1 ? share_of(stem)
                              : (share_of(stem) - lowest_) / std::max(highest_ - lowest_, 1e-6F);
    }

private:
    float share_of(const Stem& stem) const {
        return stem.attachment / tree_.stems[stem.parent].span;
    }

    const Skeleton& tree_;
    float lowest_ = 1;
    float highest_ = 0;
};

bool is_side_branch(const Stem& stem) {
    return stem.parent != kNoStem && !stem.is_fork;
}

// Each extra branch is a copy of a sibling, turned about their parent.
void add_extra_branches(const Skeleton& in, const Direction& direction, int level, Skeleton& out) {
    out = in;
    const Donor donor(in);
    const Stands stands(in);
    for (std::uint32_t index = 0; index < in.stems.size(); ++index) {
        const Stem& stem = in.stems[index];
        if (!is_side_branch(stem) || std::min<int>(stem.level, Direction::kCurvedLevels) != level)
            continue;
        const std::span<const Node> host = in.nodes_of(in.stems[stem.parent]);
        const auto extra = static_cast<int>(direction.curves_at(level).density.at(stands.of(stem)) -
                                            1 + uniform(stem.key, CurveDraw::extra));
        for (int copy = 1; copy <= extra; ++copy) {
            const Key key = derive(stem.key, CurveDraw::extra, copy);
            const float arc =
                std::clamp(stem.attachment + 0.03F * host.back().arc * signed_field(key, 0),
                           host[0].arc, host.back().arc);
            donor.graft(
                index,
                {key, stem.parent, arc,
                 glm::angleAxis(kGoldenAngle * static_cast<float>(copy), direction_at(host, arc))},
                out);
        }
    }
}

class CurveFollower {
public:
    CurveFollower(const Skeleton& tree, const Direction& direction)
        : tree_(tree), direction_(direction), stands_(tree), sizes_(tree.stems.size(), 1) {}

    bool operator()(std::uint32_t index, Course& course) {
        const Stem& stem = tree_.stems[index];
        if (stem.parent == kNoStem) return false;
        sizes_[index] = sizes_[stem.parent];
        const bool is_changed = is_side_branch(stem) && follow(index, course);
        if (course.empty() || sizes_[index] == 1) return is_changed;
        const Vec3 foot = course[0].position;
        for (Node& node : course) node.position = foot + (node.position - foot) * sizes_[index];
        return true;
    }

private:
    bool follow(std::uint32_t index, Course& course) {
        constexpr float kShortest = 0.02F;
        constexpr float kDroop = 70 * kDegree;  // At a branch's tip, for each unit of the curve.
        const Stem& stem = tree_.stems[index];
        const LevelCurves& curves = direction_.curves_at(stem.level);
        const float stand = stands_.of(stem);
        const float length = curves.length.at(stand);
        if (length < kShortest || uniform(stem.key, CurveDraw::kept) > curves.density.at(stand)) {
            course.clear();
            return true;
        }
        sizes_[index] *= length;
        const float thickness = curves.thickness.at(stand) * std::min(std::sqrt(length), 1.F);
        const float angle = curves.angle.at(stand);
        const float droop = curves.droop.at(stand);
        if (thickness != 1) thicken(course, std::max(thickness, kShortest));
        if (angle != 1) open(stem, angle, course);
        if (droop != 1) {
            subdivide(course, 0.25F);
            const Vec3 hinge = normalize_or(
                glm::cross(kUp, course.back().position - course[0].position), {1, 0, 0});
            bend(course,
                 [&](float along) { return glm::angleAxis(kDroop * (droop - 1) * along, hinge); });
        }
        return thickness != 1 || angle != 1 || droop != 1;
    }

    void open(const Stem& stem, float factor, Course& course) const {
        // The course may have been turned with its parent.
        const Vec3 own = direction_at(tree_.nodes_of(stem), 0);
        const Vec3 host = direction_at(tree_.nodes_of(tree_.stems[stem.parent]), stem.attachment);
        const Vec3 hinge = Quat(own, direction_at(course, 0)) *
                           normalize_or(glm::cross(host, own), perpendicular(own));
        const float angle = std::acos(std::clamp(glm::dot(host, own), -1.F, 1.F));
        const Quat turn = glm::angleAxis(std::min(angle * factor, kPi) - angle, hinge);
        bend(course, [&](float) { return turn; });
    }

    const Skeleton& tree_;
    const Direction& direction_;
    Stands stands_;
    std::vector<float> sizes_;  // By stem.
};

}  // namespace

void lean(const Skeleton& in, const Direction& direction, Skeleton& out) {
    constexpr float kRecovered = 0.6F;  // By the tip.
    const Vec3 hinge = glm::cross(kUp, bearing_of(direction.lean_towards));
    const auto tilt = [&](std::uint32_t index, Course& course) {
        const Stem& stem = in.stems[index];
        if (stem.level > 0) return false;
        // A fork has been carried as far as its parent leans where it starts.
        const float start = stem.is_fork ? stem.attachment / stem.span : 0;
        subdivide(course, 0.15F);
        bend(course, [&](float along) {
            return glm::angleAxis(
                direction.lean * kDegree *
                    ((stem.is_fork ? 0.F : 1.F) - kRecovered * along * (1 - start)),
                hinge);
        });
        return true;
    };
    reshape(in, Following::turned, tilt, out);
}

bool has_curves(const Direction& direction) {
    return std::ranges::any_of(direction.curves, [](const LevelCurves& level) {
        return std::ranges::any_of(
            std::array{&level.length, &level.angle, &level.thickness, &level.density, &level.droop},
            [](const Curve* curve) {
                return std::ranges::any_of(curve->points, [](Vec2 point) { return point.y != 1; });
            });
    });
}

void follow_curves(const Skeleton& in, const Direction& direction, Skeleton& out) {
    reshape(in, Following::turned, CurveFollower(in, direction), out);
    for (int level = Direction::kCurvedLevels; level > 0; --level) {
        if (std::ranges::any_of(direction.curves_at(level).density.points,
                                [](Vec2 point) { return point.y > 1; }))
            add_extra_branches(Skeleton(out), direction, level, out);
    }
}

}  // namespace tw
