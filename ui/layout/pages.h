// The inspector's pages, in the order of its rail.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/structure/skeleton.h"
#include "ui/widgets/theme.h"

namespace tw::ui {

enum class Page {
    none,
    essentials,
    tree,
    trunk,
    branches,
    pruning,
    edits,
    foliage,
    wood,
    bark,
    lod,
    scene,
    view
};

struct PageInfo {
    Page page;
    const char* icon;
    const char* name;
    const char* summary;
};

inline constexpr std::array<PageInfo, 12> kPages{{
    {Page::essentials, icon::kSliders, "Essentials", "Start here. These drive the other pages."},
    {Page::tree, icon::kTree, "Tree", "Its size and overall form."},
    {Page::trunk, icon::kTrunk, "Trunk", "The first stem, from which all others grow."},
    {Page::branches, icon::kBranches, "Branches", "Each level grows on the one before."},
    {Page::pruning, icon::kScissors, "Pruning",
     "Off at Strength 0. Drag a handle to trim the crown."},
    {Page::edits, icon::kHand, "By hand", "What the tools beside the picture have done."},
    {Page::foliage, icon::kLeaf, "Foliage", "Leaves, flowers and fruit, in layers."},
    {Page::wood, icon::kAnchor, "Wood", "Roots, fused forks, age and damage."},
    {Page::bark, icon::kBark, "Bark", "The surface of the stems."},
    {Page::lod, icon::kLayers, "LODs", "Lighter versions for games, made to a budget."},
    {Page::scene, icon::kSun, "Scene", "Season, weather and light."},
    {Page::view, icon::kEye, "View", "How the picture is drawn."},
}};

inline const PageInfo& page_info(Page page) {
    return kPages.at(std::ranges::find(kPages, page, &PageInfo::page) - kPages.begin());
}

inline std::string name_of_stem(const Stem& stem) {
    if (stem.is_root) return stem.is_drawn ? "Drawn root" : "Root";
    if (stem.is_drawn) return stem.level == 0 ? "Drawn trunk" : "Drawn limb";
    if (stem.level == 0) return stem.is_fork ? "Fork of the trunk" : "Trunk";
    return fmt::format("Level {} {}", stem.level, stem.is_fork ? "fork" : "branch");
}

inline std::string name_of_stems(int level) {
    return level == 0 ? "Trunk" : fmt::format("Level {}", level);
}

}  // namespace tw::ui
