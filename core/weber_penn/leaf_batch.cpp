#include "core/weber_penn/leaf_batch.h"

#include "core/weber_penn/equations.h"

namespace tw::weber_penn {

[[gnu::flatten]] void LeafBatch::flush() {
    const auto frame_of = [&](int leaf) {
        Quat frame{};
        for (int part = 0; part < 4; ++part) frame[part] = frames_[part][leaf];
        return frame;
    };
    for (int leaf = 0; leaf < count_; ++leaf) {
        const Quat placed = frame_of(leaf) * turn_z(turns_[leaf]) * turn_x(downs_[leaf]);
        const Quat lit = seek_light(placed, xs_[leaf], zs_[leaf], bend_);
        for (int part = 0; part < 4; ++part) frames_[part][leaf] = lit[part];
    }
    for (int leaf = 0; leaf < count_; ++leaf) out_[leaf].orientation = pack(frame_of(leaf));
    out_ += count_;
    count_ = 0;
}

}  // namespace tw::weber_penn
