// What a document says of a generator. The program asks this, and never which one ran.
#pragma once

#include "core/base/params/rows.h"
#include "core/document/document.h"

namespace tw {

// One of the few plain controls on the editor's first page. It shows a parameter as a percentage.
struct Essential {
    std::string_view label;
    std::string_view help;
    std::string_view lead;
    Range span;  // The lead's values at 0% and 100%.
};

// For the Essentials that several generators have.
namespace essential_help {
inline constexpr std::string_view kWidth = "How far the branches reach.";
inline constexpr std::string_view kBareTrunk = "How much of the trunk is below the first branch.";
inline constexpr std::string_view kDensity = "How many branches and twigs fill the crown.";
inline constexpr std::string_view kGnarl = "How crooked the stems are.";
inline constexpr std::string_view kDroop = "From reaching for the sky to weeping.";
inline constexpr std::string_view kThickness = "The trunk's girth. Branches follow it.";
inline constexpr Range kWidths{0.4, 1.6};
inline constexpr Range kDensities{0.04, 1.96};
}  // namespace essential_help

// Gives a random factor near 1. `spread` is the logarithm of the largest at full strength.
using Mutator = std::function<float(float spread)>;

struct GeneratorDescriptor {
    std::string_view name;  // In presets, and the start of its parameters' keys.
    std::string_view label;
    std::string_view summary;
    void (*add_rows)(Table& table) = nullptr;
    // Those that scale its tree, the main one first. A plant that has none has no Height.
    std::vector<std::string_view> size_keys;

    // The rest may be left out.
    std::string_view starter;  // The preset whose values it starts from in the editor.
    std::vector<std::string_view> first_keys;  // Shown above its Essentials.
    std::vector<Essential> essentials;
    std::vector<std::string_view> last_keys{"lean.angle", "lean.towards", "wood.age", "season"};
    std::string_view hint =
        "Click a branch in the picture to prune or bend it. F1 shows the mouse and keys.";
    std::string_view age_key;    // If its tree has a life that can be played.
    bool size_leaps = false;     // One step of a slider can multiply its tree's size.
    bool scales_leaves = false;  // Its own leaves grow with its size keys.
    bool reads_leaf_rotation = false;
    // Whether its settings give a trunk and no more.
    bool (*is_unbranched)(const Document& document) = nullptr;
    // If it decides how many leaves the leaf texture shows, in place of leaf.sprig.
    int (*leaves_a_card)(const Document& document) = nullptr;
    // A sentence on what the settings of a level of branches do.
    std::string (*level_role)(const Document& document, int level) = nullptr;
    // Mutates whatever its rows' traits cannot reach.
    void (*mutate)(Document& document, const Mutator& factor) = nullptr;
};

}  // namespace tw
