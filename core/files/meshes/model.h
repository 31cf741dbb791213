// The artist's own leaf, shoot or fruit, with its materials.
#pragma once

#include "core/base/geometry/mesh.h"
#include "core/base/geometry/triangle.h"
#include "core/files/images/scans.h"

namespace tw {

struct ModelMaterial {
    std::string name;
    Colour colour = rgb(0xcccccc);
    ScanFiles maps;

    // Exporters give a surface that was never painted a plain grey.
    bool is_painted() const {
        return !maps.colour.empty() || colour.r != colour.g || colour.g != colour.b;
    }
};

// The file's up becomes z, its length, and its front becomes y, its upper side. The origin stays,
// and the longest side becomes 1. Missing normals and texture coordinates are made up.
struct Model {
    Mesh mesh;
    std::vector<int> material_of;  // By triangle. -1 where the file names none.
    std::vector<ModelMaterial> materials;
    Warnings warnings;
};

}  // namespace tw
