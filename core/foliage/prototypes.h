// The few variants of one layer's organ, each in every form, and what they wear.
#pragma once

#include "core/base/geometry/part.h"
#include "core/foliage/organ_material.h"

namespace tw {

// What one variant has of one material.
struct OrganPiece {
    int variant = 0;
    bool is_stem = false;
    Forms forms;
    int blades = 0;  // Leaves or needles.
};

struct Prototypes {
    // A Form's material is an index into `materials`, or this for the tree's twig bark.
    static constexpr MaterialIndex kTwigBark = ~MaterialIndex{0};

    OrganSpec spec;
    int variants = 1;
    OrganMaterial own;  // Of generated blades.
    // Each name is a prefix, which the tree completes. The blades' material comes first.
    std::vector<Material> materials;
    std::vector<OrganPiece> pieces;
    float shade =
        0;  // What a fully grown one covers, on average over directions, in square metres.
};

// From the foot to the furthest vertex.
inline float reach_of(const Mesh& mesh) {
    float reach = 0;
    for (const Vertex& vertex : mesh.vertices)
        reach = std::max(reach, glm::length(vertex.position));
    return reach;
}

}  // namespace tw
