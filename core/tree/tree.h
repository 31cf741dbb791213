// A finished tree. It never changes, so threads share it freely, and rebuilds share its parts.
#pragma once

#include "core/base/image/panorama.h"
#include "core/base/result.h"
#include "core/document/document.h"
#include "core/foliage/prototypes.h"
#include "core/structure/environment/misfits.h"
#include "core/structure/occlusion.h"
#include "core/structure/wind/wind.h"
#include "core/tree/geometry.h"
#include "core/wood/bark/bark_materials.h"

namespace tw {

struct FusedWood;
class ScannedTrunk;

// The materials that the bark and leaf parameters describe.
struct MaterialRoles {
    MaterialIndex old_bark = 0;
    MaterialIndex twigs = 0;
    // A tree that has no need of these has its old bark for them.
    MaterialIndex leaves = 0;  // Of the layer named leaf.
    MaterialIndex limbs = 0;
    MaterialIndex foot = 0;
    MaterialIndex dead = 0;
    MaterialIndex sawn = 0;
    MaterialIndex palette = 0;
    MaterialIndex scanned = 0;  // The first of a scanned trunk's.

    MaterialIndex of(Bark bark) const {
        return ByBark<MaterialIndex>{{old_bark, limbs, twigs, foot, dead, sawn}}[bark];
    }
};

// Of a stylised crown: an ellipsoid, or a tier that rises `radii.y` from its centre.
struct Clump {
    Vec3 centre;
    Vec3 radii;
    Anchor anchor;
    Key key;
};

struct LayerGroupInTree {
    std::vector<int> layers;  // The document's number of each member.
    std::shared_ptr<const Prototypes> prototypes;
    MaterialIndex first_material =
        0;  // Of the prototypes' own, which are together in the tree's list.
};

struct Tree {
    Document document;
    std::shared_ptr<const Skeleton> skeleton;
    Geometry geometry;
    std::vector<Material> materials;  // Those that are baked for its LODs come last.
    MaterialRoles roles;
    std::vector<LayerGroupInTree> groups;  // One for each shown layer on the wood.
    std::vector<Clump> clumps;             // If it is stylised.
    FileReport files;
    Warnings picture_faults;            // Only a picture needs the sky and the companions.
    Warnings advice;                    // From its generator.
    std::vector<Misfit> misfits;        // They are in the advice too.
    std::vector<Key> lost_edits;        // The stems of hand edits that this tree does not have.
    std::vector<StemEdit> found_edits;  // The others, each with its stem's present place.
    std::shared_ptr<const Environment> environment = std::make_shared<Environment>();
    double geometry_ms = 0;  // The time that the skeleton and geometry took, when last made.

    // From BuildGoal::materials on.
    std::shared_ptr<const BarkMaterials> bark;
    std::shared_ptr<const FusedWood> fused;     // Null unless its wood is fused.
    std::shared_ptr<const ScannedTrunk> trunk;  // Null unless it has one.
    bool is_draft = false;                      // Of that wood, and perhaps of its bark.

    // From BuildGoal::lighting on.
    std::shared_ptr<const Occlusion> occlusion;
    std::shared_ptr<const Buffer<Sway>> sway;
    std::shared_ptr<const Panorama> sky;  // Null unless it has its own.
    // One for each of the document's. Null if it could not be read, which `picture_faults` then
    // says.
    std::vector<std::shared_ptr<const Tree>> companions;

    // With BuildGoal::viewport: coarse bark, for while the view moves on a slow machine.
    std::vector<Part> coarse_bark;

    const Material& material(const Part& part) const { return materials[part.material]; }
    MaterialIndex add_material(Material material) {
        materials.push_back(std::move(material));
        return materials.size() - 1;
    }
    // Of a part whose layer is plain leaves.
    const LayerSpec& plain_leaf_of(const Part& part) const {
        return std::ranges::find(groups, part.layer,
                                 [](const LayerGroupInTree& group) { return group.layers[0]; })
            ->prototypes->group[0];
    }
    // For a document that differs only in what needs no rebuild.
    void adopt(const Document& changed) {
        document = changed;
        for (Material& material : materials) {
            const LeafLook& look = (material.layer == kNoLayer ? leaf_of(document.layers)
                                                               : document.layers[material.layer])
                                       .look;
            if (material.leaf_optics) material.leaf_optics = {look.gloss, look.translucency};
        }
    }

    std::size_t leaf_count() const {
        std::size_t count = 0;
        for (const Part& part : geometry.lods[0].parts)
            count += part.placements ? part.copies() * part.blades : 0;
        return count;
    }
    // Of the skeleton and the full-detail geometry.
    std::size_t bytes_written() const {
        std::size_t bytes = std::span(skeleton->stems).size_bytes() +
                            std::span(skeleton->nodes).size_bytes() +
                            std::span(skeleton->leaves).size_bytes();
        for (const Part& part : geometry.lods[0].parts)
            bytes += std::span(part.mesh->vertices).size_bytes() + part.mesh->index_bytes().size();
        return bytes;
    }
};

using TreePtr = std::shared_ptr<const Tree>;

inline constexpr const char* kLostEdits =
    "some hand edits are for branches that this tree does not have";

// For files made from it. The editor shows lost edits in its own way.
inline Warnings warnings_of(const Tree& tree) {
    Warnings warnings = tree.files.warnings;
    add_new(warnings, tree.environment->guesses);
    add_new(warnings, tree.advice);
    if (!tree.lost_edits.empty()) warnings.emplace_back(kLostEdits);
    return warnings;
}

}  // namespace tw
