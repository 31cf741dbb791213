// Turns a skeleton's stems into the parts of a tree's wood.
#pragma once

#include <memory>
#include <vector>

#include "core/document/document.h"
#include "core/geometry/part.h"

namespace tw {

struct BarkOptions {
    float tolerance;     // How far the surface may stray from the true one, in metres.
    float least_radius;  // Thinner stems are drawn this thick.
    std::span<const std::uint8_t> kept;  // By stem; all are if this is empty.
    float collar;
    float cap_depth;  // In trunk radii.
    float tile_size;
    float twig_radius;
    bool lobed = true;
    bool keeps_width = false;  // A tube of few sides swells until it looks as wide as its circle.
};

BarkOptions bark_options(const Document& document, const Skeleton& tree);

// It plans first, so that a size can be refused or fitted to a budget before any vertex is written.
// It holds working memory, and is not for two threads at once.
class WoodMesher {
public:
    WoodMesher() = default;
    WoodMesher(const WoodMesher&) = delete;
    WoodMesher& operator=(const WoodMesher&) = delete;
    virtual ~WoodMesher() = default;

    // Replaces any earlier plan. The skeleton must last for as long as this one is used.
    virtual void plan(const Skeleton& tree, const BarkOptions& options) = 0;
    virtual std::size_t triangle_count() const = 0;
    // 0 for a stem that is left out.
    virtual std::size_t triangles_of(std::size_t stem) const = 0;
    // Of the latest plan. None is empty.
    virtual std::vector<Part> mesh(MaterialIndex old_bark, MaterialIndex twigs) = 0;
};

}  // namespace tw
