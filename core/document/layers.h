// A layer is a placement, a stalk and an organ. It grows on the wood or on another layer.
// core/document/table/layer_rows.cpp and organ_rows.cpp explain each field.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/curve.h"
#include "core/document/looks.h"

namespace tw {

// Add to the end of each. Scripts may use their numbers, and an OrganKind's goes into a seed.
enum class Bearer { tree, ivy, lianas, generator };
enum class Arrangement {
    alternate,
    opposite,
    two_ranked,
    whorled,
    bunched,
    fanned,
    ring,
    dome,
    cone,
    spike,
    raceme,
    panicle,
    catkin,
    umbel,
    disc,
    rosette,
    rim,
    hands
};
enum class StalkKind { none, twig, soft, green };
enum class OrganKind { leaf, needle, leaflet, flower, fruit, cone, petal, none, fleshy, column };
enum class FlowerForm { single, doubled, bell, trumpet, pea, daisy };

constexpr bool is_fleshy(OrganKind kind) {
    return kind == OrganKind::fleshy || kind == OrganKind::column;
}

constexpr bool is_green(OrganKind kind) {
    return kind <= OrganKind::leaflet || is_fleshy(kind);
}

// A body that ripens.
constexpr bool is_turned(OrganKind kind) {
    return kind == OrganKind::fruit || kind == OrganKind::cone;
}

// Each tip of the stalk has the whole count. In the others, the stalk and its side shoots share it.
constexpr bool is_head(Arrangement arrangement) {
    return arrangement >= Arrangement::ring && arrangement <= Arrangement::rim;
}

// A head that has a width, a length and a profile.
constexpr bool is_packed(Arrangement arrangement) {
    return arrangement >= Arrangement::dome && arrangement <= Arrangement::rosette;
}

// A spike, raceme, panicle or catkin takes up the end of its stalk. Other heads stand on its tip.
constexpr bool follows_stalk(Arrangement head) {
    return head >= Arrangement::spike && head <= Arrangement::catkin;
}

// The placement of a layer that grows on the wood.
struct OnWood {
    Bearer bearer = Bearer::tree;
    int vines = 6;
    bool grips = true;
    float density = 4;
    int at_tips = 1;
    float tip_share = 1;
    int least_level = 1;
    int most_level = 20;
    float thickest = 0.03F;
    float reach = 2;
    float least_light = 0.2F;
    float lowest = 0;
    float highest = 1;
    Curve distribution;

    float angle = 45;
    float angle_spread = 15;
    float lift = 0.1F;
    float levelling = 0;
    float long_in_sun = 0;
    float by_girth = 0;
    float one_way = 0;

    bool has_vines() const { return bearer == Bearer::ivy || bearer == Bearer::lianas; }
    bool operator==(const OnWood&) const = default;
};

// The placement of a layer that grows on another.
struct OnLayer {
    Arrangement arrangement = Arrangement::alternate;
    int count = 18;
    int bundle = 1;
    float bare = 0.2F;
    float angle = 55;
    float droop = 0.2F;
    float seek_light = 0.6F;
    float head_width = 0.04F;
    float head_length = 0.04F;
    Curve profile;
    float one_sided = 0;

    bool operator==(const OnLayer&) const = default;
};

struct Stalk {
    StalkKind kind = StalkKind::none;
    float length = 0.4F;
    float thickness = 0.005F;
    int side_shoots = 3;
    bool branches_twice = false;
    float zigzag = 14;
    float arch = 10;
    Colour colour = rgb(0x6f8a3c);
    float tip = 0.15F;
    float coil = 0;
    bool has_sheath = false;

    bool operator==(const Stalk&) const = default;
};

struct Organ {
    OrganKind kind = OrganKind::leaf;
    float length = 0.08F;
    float width = 0.6F;
    float gap = 0;
    float taper = 0;
    float wear = 0;
    float tilt = 0;

    FlowerForm flower = FlowerForm::single;
    float cupping = 0.2F;
    float heart = 0.12F;
    float stamens = 0.2F;
    float sepals = 1;
    float buds = 0;

    Curve contour;
    float depth = 1;
    float bend = 0;
    int ribs = 0;
    float rib_depth = 0.3F;
    float cup = 0;
    float calyx = 0;
    float scales = 0.3F;
    int spines = 0;
    float spine_length = 0.02F;

    bool operator==(const Organ&) const = default;
};

inline constexpr int kTheWood = -1;
inline constexpr int kNoLayer = -1;
// The keys that start with "leaf." are those of the layer of this name.
inline constexpr const char* kLeafName = "leaf";

struct Layer {
    std::string name = "Layer";
    int on = kTheWood;  // Or an earlier layer.
    bool shown = true;
    int seed = 0;
    int variants = 3;
    bool is_canopy = false;

    OnWood wood;
    OnLayer place;
    float flatness = 0.3F;
    Stalk stalk;
    Organ organ;
    LeafLook look;

    float appears = 0;
    float falls = 1;
    bool lasts = false;

    bool has_stalk() const { return stalk.kind != StalkKind::none; }
    bool has_organ() const { return organ.kind != OrganKind::none; }
    bool is_built_flower() const {
        return organ.kind == OrganKind::flower && look.image.empty() && look.mesh.empty();
    }
    bool is_big_leaf() const {
        return organ.kind == OrganKind::leaf && look.form == LeafForm::whole && look.mesh.empty();
    }
    bool is_on(Bearer bearer) const { return on == kTheWood && wood.bearer == bearer; }
    bool grows_vines() const { return shown && on == kTheWood && wood.has_vines(); }
    // Whether the artist's mesh replaces its stalk and all that grows on that, and not one organ.
    bool is_whole_model() const { return on == kTheWood && has_stalk() && !look.mesh.empty(); }
    bool operator==(const Layer&) const = default;
};

using Layers = std::span<const Layer>;

// The leaves that a generator places, which a new document has.
Layer generators_leaves();

// The layer on the wood that carries this one.
int root_of(Layers layers, int index);
// It, and then all that grow on it or on those.
std::vector<int> group_of(Layers layers, int index);
// The first in its group that has an organ. Itself, if none has.
int first_organ_of(Layers layers, int index);
// The last of that name, or kNoLayer.
int leaf_layer_of(Layers layers);
// The layer itself, or else generators_leaves().
const Layer& leaf_of(Layers layers);

// Whether each copy is one leaf, of the size that the generator gives it.
bool is_plain_leaf(Layers layers, int index);

// A layer's calendar, within that of each layer that carries it.
struct Calendar {
    float appears;
    float falls;
    bool lasts;
};
Calendar calendar_of(Layers layers, int index);

}  // namespace tw
