// The properties of Quesa's renderer that decide how meshes and textures are sent to the GPU.
#pragma once

#include <span>

#include "core/document/document.h"
#include "core/tree/geometry.h"

namespace tw {

// Which copies on the GPU can no longer be used.
struct Outdated {
    bool meshes = false;
    bool records = false;
    bool textures = false;
};

Outdated outdated_by(const RenderSettings& settings, const RenderSettings& before);

// Empty unless the settings ask for strips. They are parted by the largest index.
std::vector<std::uint32_t> strips_for(const RenderSettings& settings, const Mesh& mesh);

// For a cut-out's texels, if the settings ask for it.
void premultiply(std::span<Pixel> pixels);

}  // namespace tw
