// Turns a skeleton's stems into the parts of a tree's wood, each stem as one closed tube.
#pragma once

#include "core/wood/tubes/bark_plan.h"

namespace tw {

// It plans first, so that a size can be refused or fitted to a budget before any vertex is written.
// It holds working memory, and is not for two threads at once.
class WoodMesher {
public:
    // Replaces any earlier plan. The skeleton must last for as long as this one is used.
    void plan(const Skeleton& tree, const BarkOptions& options);
    std::size_t triangle_count() const { return plan_.triangle_count(); }
    // 0 for a stem that is left out.
    std::size_t triangles_of(std::size_t stem) const { return plan_.stems[stem].index_count() / 3; }
    // Of the latest plan. None is empty.
    std::vector<Part> mesh(MaterialIndex old_bark, MaterialIndex twigs);

private:
    const Skeleton* tree_ = nullptr;
    BarkOptions options_{};
    BarkPlan plan_;
    Pool<Mesh> old_meshes_;
    Pool<Mesh> twig_meshes_;
};

}  // namespace tw
