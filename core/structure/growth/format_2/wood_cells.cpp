#include "core/structure/growth/format_2/wood_cells.h"

#include "core/base/limits.h"

namespace tw::growth {
namespace {

// Teschner et al.'s (2003) sum of products, mixed so that all its bits are of use.
std::uint32_t hash_of(Vec3 place) {
    // Above this offset, cutting off the fraction rounds to the nearest cell.
    const glm::uvec3 cell = glm::ivec3(place + 524288.5F);
    std::uint32_t hash = cell.x * 0x9E3779B1U + cell.y * 0x85EBCA77U + cell.z * 0xC2B2AE3DU;
    hash = (hash ^ (hash >> 15U)) * 0x2C1B3C6DU;
    return hash ^ (hash >> 16U);
}

void trace_in_lanes(const Lanes<Reach>& shoots, std::size_t count, float per_unit,
                    WoodCells::Paths& paths) {
    std::array<int, kLanes> steps;
    for_each_lane([&](std::size_t lane) {
        steps[lane] = 1 + static_cast<int>(std::min(shoots[lane].length * per_unit,
                                                    WoodCells::Paths::kMostSteps - 1.F));
    });
    paths.steps = *std::max_element(steps.begin(), steps.begin() + count);
    for (int step = 0; step < paths.steps; ++step) {
        for_each_lane([&](std::size_t lane) {
            Reach part = shoots[lane];
            part.length *=
                std::min(static_cast<float>(step + 1) / static_cast<float>(steps[lane]), 1.F);
            paths.hashes[step][lane] = hash_of(part.tip() * per_unit);
        });
    }
}

}  // namespace

bool WoodCells::make_room_for(std::size_t shoots) {
    // A flush begins within the limit, and at most doubles the tree.
    static_assert(2 * kLifeLimit.most < kOwner);
    const std::size_t size = std::bit_ceil(16 * shoots + 1024);
    if (per_unit_ == 0 || size <= cells_.size()) return false;
    cells_.assign(size, 0);
    mask_ = static_cast<std::uint32_t>(size - 1);
    return true;
}

void WoodCells::trace(const Lanes<Reach>& shoots, std::size_t count, Paths& paths) const {
    paths.steps = 0;
    if (per_unit_ == 0 || count == 0) return;
    vectorised<trace_in_lanes>(shoots, count, per_unit_, paths);
    for (std::size_t lane = 0; lane < count; ++lane) {
        for (int step = 0; step < paths.steps; ++step)
            prefetch(&cells_[paths.hashes[step][lane] & mask_]);
    }
}

}  // namespace tw::growth
