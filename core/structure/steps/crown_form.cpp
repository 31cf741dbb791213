#include "core/structure/steps/crown_form.h"

#include "core/structure/steps/reshape.h"

namespace tw {
namespace {

// A smooth map of the space about each trunk.
class Warp {
public:
    Warp(const Skeleton& tree, const CrownForm& form)
        : form_(form), height_(std::max(tree.bounds.upper.y, 1e-4F)) {
        constexpr float kLowestBase = 0.08F;  // Both are shares of the height.
        constexpr float kHighestBase = 0.85F;
        base_ = kHighestBase * height_;
        for (const Stem& stem : tree.stems) {
            const Vec3 foot = tree.nodes_of(stem)[0].position;
            axes_.push_back(stem.parent == kNoStem ? foot * Vec3(1, 0, 1) : axes_[stem.parent]);
            radius_ = std::max(
                radius_,
                glm::length((tree.nodes_of(stem).back().position - axes_.back()) * Vec3(1, 0, 1)));
            if (stem.parent != kNoStem) base_ = std::min(base_, foot.y);
        }
        base_ = std::max(base_, kLowestBase * height_);
    }

    Vec3 operator()(std::uint32_t stem, Vec3 point) const {
        constexpr float kSteadyAt = 0.35F;  // How far up the crown a spire keeps its width.
        constexpr float kTaper = 0.9F;
        constexpr float kShoulders = 0.3F;
        constexpr float kBow = 0.4F;
        Vec3 out = (point - axes_[stem]) * Vec3(1, 0, 1);
        const float up = saturate((point.y - base_) / (height_ - base_));
        const float reach = glm::length(out);
        const float bow = kBow * form_.droop * reach / radius_;
        out *= form_.width * std::exp(-kTaper * form_.spire * (up - kSteadyAt)) /
               std::sqrt(1 + bow * bow);
        const float y = lifted(point.y) - reach * (kShoulders * form_.spire * up + bow);
        return axes_[stem] + out + kUp * y;
    }

private:
    float lifted(float y) const {
        constexpr float kMostRise = 0.6F;  // Of the crown's depth,
        constexpr float kMostFall = 0.8F;  // and of the bare trunk.
        const float shift =
            form_.lift * (form_.lift > 0 ? kMostRise * (height_ - base_) : kMostFall * base_);
        return y + shift * saturate(y < base_ ? y / base_ : (height_ - y) / (height_ - base_));
    }

    CrownForm form_;
    float height_;
    float base_;
    float radius_ = 1e-4F;
    std::vector<Vec3> axes_;  // By stem: the foot of its trunk.
};

// Thin wood curves towards the ground, or the sky, by a share of the way there.
void hang(float droop, float scale, Course& course) {
    constexpr float kPliantRadius = 0.0015F;  // Of the tree's size.
    constexpr float kMostShare = 0.55F;
    const Vec3 way = normalize_or(course.back().position - course[0].position, kUp);
    const Vec3 hinge =
        glm::cross(kUp, way) *
        (kMostShare * droop / (1 + square(course[0].radius / (kPliantRadius * scale))));
    bend(course, [&](float along) { return glm::normalize(Quat(1, hinge * (0.4F + along))); });
}

}  // namespace

bool changes_form(const CrownForm& form) {
    return form.width != 1 || form.spire != 0 || form.lift != 0 || form.droop != 0;
}

void form_crown(const Skeleton& in, const CrownForm& form, Skeleton& out) {
    const Warp warp(in, form);
    const auto follow = [&](std::uint32_t index, Course& course) {
        const std::span<const Node> nodes = in.nodes_of(in.stems[index]);
        const Vec3 shift = course[0].position - warp(index, nodes[0].position);
        for (std::size_t i = 1; i < nodes.size(); ++i)
            course[i].position = warp(index, nodes[i].position) + shift;
        if (in.stems[index].level > 1 && form.droop != 0) hang(form.droop, in.scale, course);
        return true;
    };
    reshape(in, Following::shifted, follow, out);
}

}  // namespace tw
