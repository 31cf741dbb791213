// How bark and organs look. bark_rows.cpp and organ_rows.cpp in core/document/table explain each.
#pragma once

#include <string>

#include "core/base/colour.h"
#include "core/base/polyline.h"

namespace tw {

enum class BottomCap { flat, pointed };

struct MeshSettings {
    float detail = 1;
    float collar = 1;
    BottomCap bottom_cap = BottomCap::flat;
    float cap_steepness = 1;
};

enum class BarkKind {
    furrowed,
    plated,
    smooth,
    fibrous,
    ringed,
    jointed,
    ribbed,
    ridged,
    scaly,
    flaking,
    peeling,
    mottled,
    shaggy,
    booted,
    spiny,
    shingled,
    banded,
    papery
};

// Its rings or ribs must meet around the stem.
inline bool is_regular(BarkKind kind) {
    return (kind >= BarkKind::ringed && kind <= BarkKind::ribbed) || kind == BarkKind::booted ||
           kind == BarkKind::spiny;
}

struct BarkLook {
    BarkKind kind = BarkKind::furrowed;
    Colour colour = rgb(0x756658);
    Colour groove_colour = rgb(0x2a211b);
    Colour twig_colour = rgb(0x5e4c38);
    int features = 10;
    float relief = 1;
    float marks = 0.3F;
    float lichen = 0.15F;
    Colour lichen_colour = rgb(0x8a937c);
    float tile_size = 0.6F;
    float twig_radius = 0.015F;
    int resolution = 512;
    std::string image;
    std::string bump_image;
    bool whole_set = true;

    bool operator==(const BarkLook&) const = default;
};

// The first six are the paper's.
enum class LeafShape {
    oval,
    triangle,
    three_lobed_oak,
    three_lobed_maple,
    five_lobed_maple,
    three_leaflets,
    hexagon,
    black_oak,
    lance,
    heart,
    needles,
    needle_tuft,
    frond,
    fan,
    blossom,
    scale_spray,
    ivy,
    ginkgo,
    star,
    fingered,
    drawn,
};

enum class LeafForm { card, folded_card, outline, camera_facing, berry, whole };
enum class VeinPattern { netted, feathered, parallel };

// Of a leaf's picture. Each from `bottom` on is a quarter turn clockwise from the last.
enum class StalkSide { find, bottom, left, top, right };

struct LeafLook {
    LeafShape shape = LeafShape::oval;
    // A drawn shape's right edge, from base to tip. Each z is 1 at a corner, and otherwise 0.
    Polyline margin{{0, 0, 1}, {0.22F, 0.2F, 0}, {0.3F, 0.5F, 0}, {0.16F, 0.82F, 0}, {0, 1, 1}};
    int lobes = 0;
    float lobe_depth = 0;
    int teeth = 0;
    float tooth_depth = 0.3F;
    float tip = 0;
    float base = 0;
    float stalk = 0.2F;
    int sprig = 1;

    Colour colour = rgb(0x4f7a28);
    Colour autumn_colour = rgb(0xc98a22);
    Colour vein_colour = rgb(0xa3b55e);
    float veins = 0.5F;
    int side_veins = 0;
    float pleats = 0.5F;
    float variation = 0.5F;
    float gloss = 0.4F;
    float translucency = 0.6F;
    VeinPattern venation = VeinPattern::netted;
    float flush = 0;
    Colour flush_colour = rgb(0xe8e0a8);
    float bud_tint = 0;
    Colour bud_colour = rgb(0xd8481c);
    float speckles = 0;
    float bloom = 0;
    float browning = 0;
    float splits = 0;
    float holes = 0;

    LeafForm form = LeafForm::card;
    float size = 1;
    float width = 1;
    float fold = 20;
    float curl = 0;
    float waves = 0.3F;
    float roll = 0;
    bool rotate = true;
    int resolution = 512;
    std::string image;
    bool outline_only = false;
    StalkSide stalk_at = StalkSide::find;
    std::string mesh;
    bool fit = true;

    bool operator==(const LeafLook&) const = default;
};

}  // namespace tw
