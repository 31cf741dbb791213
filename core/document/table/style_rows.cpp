// The rows of stylised trees.
#include "core/document/table/groups.h"

namespace tw {
namespace {

constexpr std::array<Choice, 4> kFoliageStyles{{{"natural", "Natural"},
                                                {"blobs", "Solid blobs"},
                                                {"tiers", "Solid tiers"},
                                                {"cards", "Clumps of cards"}}};

const char* unless_stylised(const Document& document, int /*index*/) {
    return document.style.is_on() ? nullptr : "The foliage is natural.";
}

}  // namespace

// clang-format off
void add_style_rows(Table& table) {
    Group<Stylisation> group{"style.", MemberOf<&Document::style>(), stage::kBark | stage::kFoliage};
    add_rows(table, group, {
        {.key = "foliage", .label = "Style", .field = &Stylisation::foliage, .choices = kFoliageStyles, .stages = stage::kTree,
         .help = "Replaces the leaves with a few bold shapes that follow the crown, and gives the whole tree one small material."},
    });
    group.idle = unless_stylised;
    add_rows(table, group, {
        {.key = "triangles", .label = "Triangles", .field = &Stylisation::triangles, .range = {60, 200000}, .slider = {200, 8000}, .help = "The most triangles in the whole tree."},
        {.key = "clumps", .label = "Clumps", .field = &Stylisation::clumps, .range = {1, 200}, .slider = {1, 30}, .help = "How many blobs, tiers or clumps the crown is gathered into."},
        {.key = "size", .label = "Fullness", .field = &Stylisation::size, .range = {0.3, 3}, .slider = {0.6, 1.6}, .unit = Unit::times, .help = "Swells or shrinks each of them."},
        {.key = "lumpiness", .label = "Lumpiness", .field = &Stylisation::lumpiness, .range = {0, 1}, .help = "From smooth and regular to ragged."},
        {.key = "flat", .label = "Flat shading", .field = &Stylisation::is_flat, .help = "Gives each face one colour and one normal, for a faceted look."},
        {.key = "low_colour", .label = "Low foliage", .field = &Stylisation::low_colour, .help = "The gradient's colour under each clump and low in the crown."},
        {.key = "high_colour", .label = "High foliage", .field = &Stylisation::high_colour, .help = "The gradient's colour on top. In autumn it turns to the leaf's autumn colour."},
        {.key = "wood_colour", .label = "Wood", .field = &Stylisation::wood_colour, .help = "The colour of the trunk and limbs."},
    });
}
// clang-format on

}  // namespace tw
