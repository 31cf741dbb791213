// The artist's mesh as one leaf, which has one texture for all of its materials.
#pragma once

#include "core/document/looks.h"
#include "core/files/meshes/model_file.h"

namespace tw {

struct LeafModel {
    Mesh mesh;
    // What it wears. None if the leaf has an image, or if its materials were never painted.
    std::optional<Scan> scan;
};

// Each warning starts with `key`.
Result<LeafModel> load_leaf_model(const LeafLook& look, std::string_view key, Warnings& warnings);

}  // namespace tw
