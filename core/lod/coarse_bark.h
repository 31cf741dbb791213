// Bark within a triangle budget: fewer sides and rings, then only the stems that show most.
#pragma once

#include <vector>

#include "core/tree/tree.h"
#include "core/wood/fused/fused_wood.h"
#include "core/wood/tubes/wood_mesher.h"

namespace tw {

class CoarseBark {
public:
    explicit CoarseBark(const Tree& tree);

    // Gives the thickest limbs of a fused tree a coarse surface, in place of any earlier one.
    void fuse(const Tree& tree, std::size_t budget, const std::stop_token& stop);
    // Plans as much as fits, in place of any earlier plan.
    void fit(std::size_t budget);

    std::size_t triangle_count() const { return mesher_.triangle_count() + fused_triangles(); }
    bool keeps(std::size_t stem) const { return is_fused(stem) || mesher_.triangles_of(stem) > 0; }
    std::vector<Part> parts();

private:
    bool is_fused(std::size_t stem) const { return fused_ && fused_->holds[stem] != 0; }
    std::size_t fused_triangles() const { return fused_ ? fused_->triangle_count() : 0; }
    std::vector<Part> with_dead_apart(std::span<const Part> tubes) const;
    void plan(float tolerance, std::size_t stems);
    // The finest tolerance, from `tolerance` down, at which every stem fits. It is left planned.
    float refine(float tolerance, std::size_t budget);
    // How many of the planned stems fit.
    std::size_t stems_within(std::size_t budget) const;

    const Skeleton& skeleton_;
    MaterialRoles roles_;
    BarkOptions options_;
    float finest_;
    std::vector<std::uint32_t> order_;
    std::vector<std::uint8_t> kept_;
    std::size_t kept_count_ = 0;
    std::optional<FusedWood> fused_;
    WoodMesher mesher_;
};

}  // namespace tw
