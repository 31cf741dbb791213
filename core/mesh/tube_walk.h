// Carries a twist-free frame and the texture's coordinates from ring to ring along a stem.
#pragma once

#include "core/mesh/bark_plan.h"

namespace tw {

// Old bark wraps a whole number of times, so it has no seam; its v quickens as the stem narrows,
// so the pattern keeps its proportions. Twigs are too thin for a whole repeat, and too plain to
// show a seam, so they are mapped at true scale.
class TubeWalk {
public:
    TubeWalk(const StemPlan& plan, std::span<const Ring> rings, const BarkOptions& options)
        : rings_(rings), side_(plan.side), v_(plan.v), per_metre_(1 / options.tile_size) {
        if (!plan.is_twig) repeats_ = std::max(1.F, std::round(kTau * mean_radius() * per_metre_));
        keep_side_square();
    }

    const Ring& ring() const { return rings_[index_]; }
    Vec3 side() const { return side_; }
    float v() const { return v_; }

    // How far u runs around a ring of this radius.
    float u_span(float radius) const {
        return repeats_ > 0 ? repeats_ : kTau * radius * per_metre_;
    }

    void advance() {
        v_ += v_step();
        ++index_;
        keep_side_square();
    }

    // Stops at the last ring at or before `arc`.
    void advance_to(float arc) {
        while (index_ + 2 < rings_.size() && rings_[index_ + 1].arc <= arc) advance();
    }

    float v_at(float arc) const {
        return v_ + v_step() * saturate((arc - ring().arc) /
                                        std::max(rings_[index_ + 1].arc - ring().arc, 1e-20F));
    }

private:
    // Weighted by surface, since that is where the texture shows.
    float mean_radius() const {
        float area = 1e-30F;
        float sum = 0;
        for (std::size_t i = 1; i < rings_.size(); ++i) {
            const float radius = (rings_[i - 1].radius + rings_[i].radius) / 2;
            area += radius * (rings_[i].arc - rings_[i - 1].arc);
            sum += square(radius) * (rings_[i].arc - rings_[i - 1].arc);
        }
        return sum / area;
    }

    float v_step() const {
        const Ring& next = rings_[index_ + 1];
        const Vec3 step = next.position - ring().position;
        const float distance =
            std::sqrt(glm::dot(step, step) + square(next.radius - ring().radius));
        constexpr float kMostCrowding = 2.5F;
        const float around = repeats_ / std::max(kPi * (ring().radius + next.radius), 1e-20F);
        return distance *
               (repeats_ > 0 ? std::min(around, kMostCrowding * per_metre_) : per_metre_);
    }

    void keep_side_square() {
        const Vec3 tangent = ring().tangent;
        const Vec3 flattened = side_ - tangent * glm::dot(side_, tangent);
        const float squared = glm::dot(flattened, flattened);
        side_ = squared > 1e-4F ? flattened * (1 / std::sqrt(squared)) : perpendicular(tangent);
    }

    std::span<const Ring> rings_;
    std::size_t index_ = 0;
    Vec3 side_;
    float v_;
    float per_metre_;
    float repeats_ = 0;
};

}  // namespace tw
