#include "core/structure/growth/treelib/room.h"

#include <bit>
#include <span>

#include "core/base/lanes.h"

namespace tw::growth {

[[gnu::flatten]] Room::Path Room::path_of(Vec3 from, Vec3 to) const {
    Path path;
    if (per_unit_ == 0) return path;
    path.count =
        1 + static_cast<int>(std::min(glm::distance(from, to) * per_unit_, Path::kMostCells - 1.F));
    for (int step = 0; step < path.count; ++step) {
        const glm::uvec3 cell = glm::ivec3(
            mix(from, to, static_cast<float>(step + 1) / static_cast<float>(path.count)) *
                per_unit_ +
            524288.5F);
        path.cells[step] = derive(cell.x, cell.y, cell.z);
    }
    return path;
}

// A hash table that drops an entry on collision, so a few overlaps go unnoticed.
void Room::enter(const Claim& claim) {
    Cell& cell = cells_[claim.slot & (cells_.size() - 1)];
    // A taken cell keeps its owner. A mask, because no processor could predict the branch.
    const std::uint32_t keeps = -static_cast<std::uint32_t>(cell.name == claim.cell.name);
    cell = {claim.cell.name, (cell.branch & keeps) | (claim.cell.branch & ~keeps)};
}

void Room::renew(const Plant& plant) {
    std::erase_if(claims_,
                  [&](const Claim& claim) { return plant.branches[claim.cell.branch].is_shed; });
    cells_.assign(std::bit_ceil(8 * plant.living.size() + 256), {});
    constexpr std::size_t kAhead = 16;
    for (std::size_t i = 0; i < claims_.size(); ++i) {
        prefetch(
            &cells_[claims_[std::min(i + kAhead, claims_.size() - 1)].slot & (cells_.size() - 1)]);
        enter(claims_[i]);
    }
}

void Room::take(const Path& path, std::uint32_t branch) {
    for (const Key hash : std::span(path.cells).first(path.count))
        enter(
            claims_.emplace_back(Claim{static_cast<std::uint32_t>(hash), {name_of(hash), branch}}));
}

bool Room::is_taken(const Path& path, std::uint32_t own, std::uint32_t parent) const {
    bool taken = false;
    for (const Key hash : std::span(path.cells).first(path.count)) {
        const Cell& cell = cells_[hash & (cells_.size() - 1)];
        taken |= cell.name == name_of(hash) && cell.branch != own && cell.branch != parent;
    }
    return taken;
}

}  // namespace tw::growth
