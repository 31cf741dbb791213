// Orients leaves a batch at a time, which lets the compiler vectorise the trigonometry.
#pragma once

#include <array>

#include "core/skeleton/skeleton.h"

namespace tw::weber_penn {

class LeafBatch {
public:
    LeafBatch(Leaf* out, float bend) : out_(out), bend_(bend) {}

    // The leaf faces as `frame`, turned about z, then down about x, then towards the light.
    void add(const Leaf& leaf, const Quat& frame, float turn, float down) {
        // Field by field: a whole copy would wait for the narrow stores that have just made it.
        out_[count_].position = leaf.position;
        out_[count_].size = leaf.size;
        out_[count_].anchor = leaf.anchor;
        out_[count_].chance = leaf.chance;
        frames_[0][count_] = frame.x;
        frames_[1][count_] = frame.y;
        frames_[2][count_] = frame.z;
        frames_[3][count_] = frame.w;
        turns_[count_] = turn;
        downs_[count_] = down;
        xs_[count_] = leaf.position.x;
        zs_[count_] = leaf.position.z;
        if (++count_ == kSize) flush();
    }

    // Leaves have no orientation until this has run.
    void flush();

private:
    friend void orient(LeafBatch& batch);
    static constexpr int kSize = 128;
    using Column = std::array<float, kSize>;

    Leaf* out_;
    float bend_;
    int count_ = 0;
    std::array<Column, 4> frames_{};
    Column turns_{};
    Column downs_{};
    Column xs_{};
    Column zs_{};
};

}  // namespace tw::weber_penn
