// Reads the artist's own leaf, shoot, fruit or shape from an OBJ file.
#pragma once

#include "core/base/colour.h"
#include "core/environment/triangle_tree.h"
#include "core/geometry/mesh.h"
#include "core/io/files.h"

namespace tw {

struct ModelMaterial {
    std::string name;
    Colour colour = rgb(0xcccccc);
    Path colour_map;  // Each of these may be empty.
    Path opacity_map;
    Path normal_map;
    Path roughness_map;
};

// The file's +Y becomes z, its length, and +Z becomes y, its upper side. The origin stays, and the
// longest side becomes 1. Missing normals and texture coordinates are made up.
struct Model {
    Mesh mesh;
    std::vector<int> material_of;  // By triangle. -1 where the file names none.
    std::vector<ModelMaterial> materials;
};

Result<Model> load_model(const Path& path);

// For a shape, in the file's own axes and units.
Result<std::vector<Triangle>> load_triangles(const Path& path);

// For one blade, with one material.
Result<Mesh> read_leaf_model(std::string_view text);
Result<Mesh> load_leaf_model(const Path& path);

}  // namespace tw
