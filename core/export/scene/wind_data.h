// The sway of a vertex, packed into UV sets. docs/wind.glsl unpacks it.
#pragma once

#include <string>

#include "core/document/scene.h"
#include "core/structure/wind/wind.h"

namespace tw {

// What a shader needs besides the vertices, by the names of its uniforms.
using WindUniforms = std::vector<std::pair<std::string, std::vector<double>>>;

class WindData {
public:
    // The most that engines agree on, beside the texture's own.
    static constexpr int kSets = 3;

    WindData(std::span<const Sway> sways, Scene weather);

    WindUniforms uniforms() const;

    // For the trunk, limb and branch that bear the place. Finer stems ride on those.
    std::array<Vec2, kSets> at(Anchor anchor) const;

private:
    std::span<const Sway> sways_;
    Scene weather_;
    float reach_ = 0.001F;  // No coordinate of a pivot is further from the origin.
};

}  // namespace tw
