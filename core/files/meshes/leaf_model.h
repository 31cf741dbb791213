// The artist's mesh as one leaf, which has one texture for all of its materials.
#pragma once

#include "core/document/looks.h"
#include "core/files/meshes/model_file.h"

namespace tw {

Result<Mesh> load_leaf_mesh(const LeafLook& look, Warnings& warnings);

// What that mesh wears, unless the leaf has an image. None if its materials were never painted.
std::optional<Scan> load_leaf_mesh_scan(const LeafLook& look, Warnings& warnings);

}  // namespace tw
