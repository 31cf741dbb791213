#include "core/structure/steps/shifting.h"

namespace tw {

std::span<Vec3> StemShifter::shifts_of(std::uint32_t stem) {
    const Stem& own = tree_.stems[stem];
    assert(own.parent == kNoStem || firsts_[own.parent] != kNone);
    const Vec3 foot = own.parent == kNoStem ? Vec3(0) : shift_at(own.parent, own.attachment);
    firsts_[stem] = shifts_.size();
    shifts_.resize(shifts_.size() + own.node_count, foot);
    return std::span(shifts_).last(own.node_count);
}

Vec3 StemShifter::shift_at(std::uint32_t stem, float arc) const {
    const auto [before, t] = place_on(tree_.nodes_of(tree_.stems[stem]), arc);
    return mix(shifts_[firsts_[stem] + before], shifts_[firsts_[stem] + before + 1], t);
}

void StemShifter::apply() {
    Buffer<Vec3> feet(tree_.stems.size());  // Of the others, which move whole.
    const auto shift_on = [&](std::uint32_t stem, float arc) {
        return stem == kNoStem          ? Vec3(0)
               : firsts_[stem] == kNone ? feet[stem]
                                        : shift_at(stem, arc);
    };
    Box bounds;
    for (std::size_t index = 0; index < tree_.stems.size(); ++index) {
        const Stem& stem = tree_.stems[index];
        const Vec3 foot = feet[index] = shift_on(stem.parent, stem.attachment);
        const Vec3* own = firsts_[index] == kNone ? nullptr : &shifts_[firsts_[index]];
        for (std::uint32_t i = 0; i < stem.node_count; ++i)
            bounds.add(tree_.nodes[stem.first_node + i].position += own != nullptr ? own[i] : foot);
    }
    tree_.bounds = bounds;
    for (Placement& leaf : tree_.leaves) {
        const std::uint32_t stem = anchor_stem(leaf.anchor);
        leaf.position += shift_on(stem, anchor_fraction(leaf.anchor) * tree_.stems[stem].span);
    }
}

}  // namespace tw
