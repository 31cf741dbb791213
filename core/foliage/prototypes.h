// The few variants of a group of layers, each in every form, and what they wear.
#pragma once

#include "core/base/geometry/part.h"
#include "core/foliage/organ_material.h"

namespace tw {

// What one variant has of one layer in one material.
struct Piece {
    int variant = 0;
    int member = 0;  // Its layer's place in the group.
    bool is_stalk = false;
    bool stays = false;  // Through the winter.
    Forms forms;
    int blades = 0;  // Leaves or needles.
    Box room;        // If it is not empty, it stands for the bounds of the modelled form.
};

struct Prototypes {
    // A Form's material is an index into `materials`, or this for the tree's twig bark.
    static constexpr MaterialIndex kTwigBark = ~MaterialIndex{0};

    GroupSpec group;
    int variants = 1;
    std::vector<OrganMaterial> organs;  // By member.
    // Each name lacks its layer's prefix, and `layer` is a place in the group. A layer's own comes
    // before those of its cards.
    std::vector<Material> materials;
    std::vector<Piece> pieces;  // None for a plain leaf, whose mesh depends on the tree.
    float shade = 0;     // What one copy covers, on average over directions, in square metres.
    float openness = 1;  // The mean of its leaves' or needles'.

    // Its name gains the word by which importers tell what it is.
    MaterialIndex add_material(Material material, int member, std::string_view prefix = "",
                               bool is_wood = false) {
        const OrganKind kind = group[member].organ.kind;
        material.name = fmt::format("{}{}", prefix,
                                    is_wood           ? "twig_bark"
                                    : is_green(kind)  ? "leaves"
                                    : is_turned(kind) ? "fruit"
                                                      : "blossom");
        material.layer = member;
        materials.push_back(std::move(material));
        return materials.size() - 1;
    }
};

// From the foot to the furthest vertex.
inline float reach_of(const Mesh& mesh) {
    float reach = 0;
    for (const Vertex& vertex : mesh.vertices)
        reach = std::max(reach, glm::length(vertex.position));
    return reach;
}

}  // namespace tw
