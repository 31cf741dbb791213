// What the artist has asked the lower LODs to keep: picked stems, and all that is near the ground.
#pragma once

#include "core/tree/tree.h"

namespace tw {

class Protection {
public:
    explicit Protection(const Tree& tree)
        : height_(tree.document.lod.protected_height), weights_(tree.skeleton->stems.size(), 1) {
        const Buffer<Stem>& stems = tree.skeleton->stems;
        for (std::size_t index = 0; index < stems.size(); ++index) {
            const Stem& stem = stems[index];
            if (stem.parent != kNoStem && weights_[stem.parent] > 1)
                weights_[index] = stem.is_fork ? weights_[stem.parent] : kProtected;
            for (const StemEdit& edit : tree.document.edits) {
                if (edit.is_protected && edit.stem == stem.key) weights_[index] = kPicked;
            }
        }
    }

    // How many times more it matters than anything else of its size.
    float weight_of_stem(std::size_t stem, Vec3 place) const {
        return std::max(weights_[stem], height_ > 0 && place.y < height_ ? kProtected : 1);
    }
    float weight_of_organ(Anchor anchor, Vec3 place) const {
        return std::min(weight_of_stem(anchor_stem(anchor), place), kProtected);
    }

private:
    static constexpr float kProtected = 25;
    static constexpr float kPicked = 1e4F;

    float height_;
    std::vector<float> weights_;  // By stem.
};

}  // namespace tw
