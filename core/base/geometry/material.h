// What a part's surface is like, for the viewport and for every writer.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/image/mipmaps.h"

namespace tw {

// Leaves shine and let light through, which wood does not.
struct LeafOptics {
    float gloss = 0;
    float translucency = 0;
};

// How one bark gives way to that of the next age, and what grows on both. Each scale is the
// repeats of its texture in one repeat of the material's own.
struct BarkBlend {
    static constexpr Vec3 kMoss{0.046F, 0.056F, 0.016F};

    std::shared_ptr<const Texture> colour;  // These four are the other bark's.
    std::shared_ptr<const Texture> normal;
    Vec2 scale{1};
    float polish = 0;
    bool is_older = false;
    float first_age = 0;  // Of the younger of the two, which counts the barks before it.
    float softness = 0;   // Of the edge between them, as a share of the way from one to the other.

    std::shared_ptr<const Texture> height;  // Of the older.
    Vec2 depth{0};                          // From its black to its white, in its repeats.
    // Four noises: rosettes of lichen, grit, cushions of moss, and broad patches.
    std::shared_ptr<const Texture> growth;
    Vec2 growth_scale{1};
    Vec3 lichen{0};

    Vec2 height_scale() const { return is_older ? scale : Vec2(1); }
};

// A leaf's underside is paler and greyer: about twice as bright, for a green leaf.
inline Vec3 colour_beneath(Vec3 colour, float underside) {
    constexpr Vec3 kBloom{0.04F, 0.052F, 0.026F};
    return colour + underside * kBloom * (1.F - colour);
}

// What a blade lets through, as a multiple of what its upper side reflects. At the usual
// translucency a green leaf passes 1.3 times in green and almost no blue (Noda and others 2013).
// A paler blade has less left to pass, and a white petal keeps its hue.
Vec3 glow_of(Vec3 colour, float translucency);

struct Material {
    std::shared_ptr<const Texture> colour;  // Null until BuildGoal::materials.
    std::shared_ptr<const Texture> normal;  // Null if the surface is smooth.
    std::optional<LeafOptics> leaf_optics;
    std::string name;            // The end of its name in a file, such as "twig_bark".
    bool is_baked = false;       // From the full tree, for one of its LODs.
    float polish = 0;            // The gloss of something solid, such as fruit.
    float underside = 0;         // How much paler a leaf is beneath.
    bool has_roughness = false;  // As the normal map's alpha.
    bool has_veins = false;      // That alpha is instead the share of the glow that they let by.
    std::shared_ptr<const Texture>
        height;  // Grey, with white high. Only files use it. It may be null.
    std::shared_ptr<const Texture> occlusion;  // Likewise, with white open to the sky.
    int layer = -1;                            // The one whose look it has, if any.
    float relief = 0;                       // From the height map's black to its white, in metres.
    std::shared_ptr<const BarkBlend> bark;  // Null unless it is a tree's own bark.

    float translucency() const { return leaf_optics.value_or(LeafOptics{}).translucency; }
    // These two are multiples of its colour.
    Vec3 glow() const {
        return translucency() > 0 ? glow_of(mean_colour(*colour), translucency()) : Vec3(0);
    }
    Vec3 gain_beneath() const {
        if (underside == 0) return Vec3(1);
        const Vec3 mean = glm::max(mean_colour(*colour), 0.01F);
        return colour_beneath(mean, underside) / mean;
    }
    // As glTF, USD and Blender have it.
    double roughness() const {
        constexpr double kRoughestLeaf = 0.7;
        constexpr double kSmoothestLeaf = 0.2;
        constexpr double kSmoothnessOfSolid = 0.65;
        return leaf_optics ? std::lerp(kRoughestLeaf, kSmoothestLeaf, leaf_optics->gloss)
                           : 1 - kSmoothnessOfSolid * polish;
    }
    // The share of its diffuse light that passes through. A file's colour is brightened by as much,
    // which leaves the true reflection.
    double transmission() const {
        constexpr Vec3 kUsualLeaf{0.05F, 0.08F, 0.03F};
        const float glow = glow_of(kUsualLeaf, translucency()).y;
        return glow / (1 + glow);
    }
};

// A place in a tree's list of materials.
using MaterialIndex = std::size_t;

}  // namespace tw
