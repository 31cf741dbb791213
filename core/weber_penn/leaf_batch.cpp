#include "core/weber_penn/leaf_batch.h"

#include "core/base/lanes.h"
#include "core/weber_penn/equations.h"

namespace tw::weber_penn {

TW_HOT_AND_WIDE void orient(LeafBatch& batch) {
    std::array<std::array<int, LeafBatch::kSize>, 4> parts;
    const float bend = batch.bend_;
    const auto& [x, y, z, w] = batch.frames_;
    // A whole batch, however many are in use, needs no scalar loop to finish it.
    for (int leaf = 0; leaf < LeafBatch::kSize; ++leaf) {
        const Quat placed =
            then_turn_x(then_turn_z({w[leaf], x[leaf], y[leaf], z[leaf]}, batch.turns_[leaf]),
                        batch.downs_[leaf]);
        const PackedQuat packed = pack(seek_light(placed, batch.xs_[leaf], batch.zs_[leaf], bend));
        for (int part = 0; part < 4; ++part) parts[part][leaf] = packed[part];
    }
    for (int leaf = 0; leaf < batch.count_; ++leaf) {
        for (int part = 0; part < 4; ++part)
            batch.out_[leaf].orientation[part] = static_cast<std::int16_t>(parts[part][leaf]);
    }
}

void LeafBatch::flush() {
    orient(*this);
    out_ += count_;
    count_ = 0;
}

}  // namespace tw::weber_penn
