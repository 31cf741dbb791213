// Turns a stem's nodes into rings: fewer where it is straight, more at corners and collars.
#pragma once

#include "core/wood/tubes/stem_plan.h"

namespace tw {

// How finely one stem is meshed.
struct StemGauge {
    float radius;  // At its base.
    float tolerance;
    bool bears_stems;
};

StemGauge gauge_of(std::span<const Node> nodes, bool bears_stems, float tolerance);

// By stem: whether any stem sprouts from its side.
std::vector<std::uint8_t> stems_that_bear(const Skeleton& tree);

// Holds working memory, so one serves many stems.
class CentreLine {
public:
    CentreLine(const Skeleton& tree, const BarkOptions& options) : tree_(tree), options_(options) {}

    // Returns the arc at which the collar ends, or a negative number if the stem has none.
    float append_rings(const Stem& stem, const StemGauge& gauge, Buffer<Ring>& rings);

    // The few nodes that the stem's tube runs through. They last until the next call.
    std::span<const Node> course_of(const Stem& stem, const StemGauge& gauge);
    // Whether the last piece of that tube narrows to a point.
    bool is_pointed() const {
        return line_.back().radius <= std::max(gauge_.tolerance, options_.least_radius);
    }

private:
    void simplify(std::span<const Node> nodes, float tolerance);
    void start_inside_parent(const Stem& stem);
    void round_corners();
    float add_collar(const Stem& stem);
    void emit(const Stem& stem, bool buried, Buffer<Ring>& rings) const;

    const Skeleton& tree_;
    const BarkOptions& options_;
    StemGauge gauge_{};
    Buffer<Node> line_;
    Buffer<Node> spare_;
};

}  // namespace tw
