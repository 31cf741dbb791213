// All that decides the form and look of a layer's copies, with the season applied. Where they go on
// the wood is no part of it, so moving them does not make them again.
#pragma once

#include "core/document/season.h"
#include "core/files/assets.h"

namespace tw {

struct LayerSpec {
    int on = kTheWood;  // Its carrier's place in the group.
    int seed = 0;
    int variants = 3;
    OnLayer place;

    Stalk stalk;
    Arrangement branching{};  // Side shoots come from buds, so they stand as what it carries does.
    float flatness = 0;
    float long_in_sun = 0;
    float stalks_kept = 1;        // The share that are still on the tree.
    bool is_midrib = false;       // Its stalk is that of a frond,
    bool has_midrib = false;      // and is part of the mesh of these leaflets.
    bool has_green_foot = false;  // That midrib has a living sheath, and no fibre.

    Organ organ;  // Of the size that its look gives it. A plain leaf's is in the generator's units.
    OrganKind bears{};  // The first organ on it or above it.
    LeafLook look;
    Season life;
    Colour twig_colour{};  // For the twigs that a sprig's picture shows.
    bool is_plain = false;
    bool has_cards = true;  // A draft that will not show them does without.
    bool hangs = false;     // Its group points at the ground.
    bool rests = false;     // Its rosette stands upright on the ground.
    std::shared_ptr<const LayerAssets> assets;

    bool has_stalk() const { return stalk.kind != StalkKind::none; }
    bool has_organ() const { return organ.kind != OrganKind::none; }
    bool is_flower() const {
        return organ.kind == OrganKind::flower && assets->scans.empty() && !assets->organ;
    }
    bool is_big_leaf() const {
        return organ.kind == OrganKind::leaf && look.form == LeafForm::whole && !assets->organ;
    }
    bool is_solid() const {
        return is_turned(organ.kind) || is_fleshy(organ.kind) || look.form == LeafForm::berry;
    }
    bool is_narrow() const {
        return organ.kind == OrganKind::needle || organ.kind == OrganKind::leaflet;
    }
    // Whether its blades get their outline from their texture.
    bool is_cut_out() const {
        return !is_solid() && (!is_narrow() || !look.image.empty() ||
                               (organ.kind == OrganKind::leaflet && look.lobes > 0));
    }
    // Whether each blade wears one of four cells, two by two, of its texture.
    bool has_cells() const { return is_green(organ.kind) && !is_solid() && !is_plain; }
    // Whether its blades have the proportions of the artist's picture.
    bool is_fitted() const {
        return look.fit && !assets->scans.empty() && !assets->organ && !is_solid();
    }
    // Whether the artist's pictures give its colours, and not only its outline.
    bool is_pictured() const {
        return !assets->scans.empty() && !(assets->scans[0].is_silhouette && is_outlined());
    }
    bool is_outlined() const {
        return (organ.kind == OrganKind::leaf || organ.kind == OrganKind::petal) && !is_solid() &&
               !assets->organ;
    }
    bool is_drawn() const {
        return look.shape == LeafShape::drawn && is_outlined() && assets->scans.empty();
    }
    bool has_textures_of(const LayerSpec& other) const;
    bool operator==(const LayerSpec&) const = default;
};

inline constexpr int kBladeCells = 4;
inline constexpr int kMidribCell = 3;

// A layer on the wood, and then those that it carries.
using GroupSpec = std::vector<LayerSpec>;

// The layers of its group, without those above the first that are hidden.
std::vector<int> shown_group_of(Layers layers, int index);
GroupSpec spec_of_group(const Document& document, std::span<const int> group, const Assets& assets);

}  // namespace tw
