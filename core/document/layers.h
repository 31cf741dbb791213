// A layer is one kind of organ and where it goes. core/document/table/layer_rows.cpp explains each
// field.
#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "core/document/looks.h"

namespace tw {

enum class Organ { leafy_shoot, needled_shoot, frond, flower, fruit, cone };
enum class Arrangement { alternate, opposite, two_ranked, whorled, bunched, fanned };

enum class Bearer { tree, ivy, lianas };

constexpr bool is_green(Organ organ) {
    return organ <= Organ::frond;
}

// Its twigs stay on the tree when its blades have gone.
constexpr bool is_shoot(Organ organ) {
    return organ <= Organ::needled_shoot;
}

struct Layer {
    std::string name = "Leaves";
    bool shown = true;
    Organ organ = Organ::leafy_shoot;
    int seed = 0;

    // Where it goes.
    Bearer bearer = Bearer::tree;
    int vines = 6;
    float density = 4;
    int at_tips = 1;
    int least_level = 1;
    int most_level = 20;
    float thickest = 0.03F;
    float reach = 2;
    float least_light = 0.2F;
    float lowest = 0;
    float highest = 1;

    // How it hangs.
    float angle = 45;
    float angle_spread = 15;
    float flatness = 0.3F;
    float lift = 0.1F;
    float levelling = 0;

    // Its calendar.
    float appears = 0;
    float falls = 1;
    bool lasts = false;

    // Its stem.
    float length = 0.4F;
    float thickness = 0.005F;
    int side_shoots = 3;
    bool branches_twice = false;
    float zigzag = 14;
    float arch = 10;

    // Its blades, flowers or fruit.
    Arrangement arrangement = Arrangement::alternate;
    int blades = 18;
    int bundle = 1;
    float bare = 0.2F;
    float blade_length = 0.08F;
    float blade_width = 0.6F;
    float blade_angle = 55;
    float blade_droop = 0.2F;
    float seek_light = 0.6F;
    float wear = 0;
    float taper = 0;
    LeafShape shape = LeafShape::oval;
    Colour colour = rgb(0x47652a);
    Colour second_colour = rgb(0xc98a22);

    // The artist's own.
    std::string image;
    StalkSide stalk_at = StalkSide::find;
    std::string mesh;

    bool operator==(const Layer&) const = default;
};

inline bool is_foliage_of_tree(const Layer& layer) {
    return is_green(layer.organ) && layer.bearer == Bearer::tree;
}

// The tree's own first green layer, which wears the document's leaf and takes the place of the
// generator's leaves, even while it is hidden. -1 if there is none.
inline int main_layer(std::span<const Layer> layers) {
    const auto found = std::ranges::find_if(layers, is_foliage_of_tree);
    return found == layers.end() ? -1 : static_cast<int>(found - layers.begin());
}

}  // namespace tw
