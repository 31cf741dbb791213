// The rows of the levels of detail, imposters and the forest.
#include "core/document/table/groups.h"

namespace tw {

// clang-format off
void add_lod_rows(Table& table) {
    const Group<LodSettings> chain{"lod.", MemberOf<&Document::lod>(), stage::kChain};
    add_rows(table, chain, {
        {.key = "budgets", .label = "Triangles", .field = &LodSettings::budgets, .range = {20, 2000000}, .slider = {200, 50000},
         .help = "The most triangles in LOD 1, 2 and so on. LOD 0 is full detail, and a billboard follows the last."},
        {.key = "wood_share", .label = "Wood", .field = &LodSettings::wood_share, .range = {0.05, 0.95},
         .help = "The share of each budget that goes to wood. It also gets whatever the foliage has no use for."},
        {.key = "protected_height", .label = "Protect below", .field = &LodSettings::protected_height, .range = {0, 1000}, .slider = {0, 6}, .unit = Unit::metres,
         .help = "Twigs and leaves below this height, which a player can walk up to, get triangles first. To protect one stem, right-click it."},
        {.key = "full_budget", .label = "LOD 0", .field = &LodSettings::full_budget, .range = {1000, 60000000}, .slider = {200000, 10000000},
         .stages = stage::kFoliage, .idle = [](const Document& d, int) { return d.layers.empty() ? "Only layers have lighter forms." : nullptr; },
         .help = "Layers take lighter forms of their organs until LOD 0 has no more triangles than this. Flowers and fruit are then thinned out. Above two million, it also allows a larger file."},
{.key = "density", .alias = "TL_LOD", .label = "Density", .field = &LodSettings::density, .range = {0.05, 4}, .slider = {0.25, 2}, .unit = Unit::times,
         .stages = stage::kChain | stage::kBark,
         .help = "Scales the bark's detail and every budget: 2 gives four times the triangles."},

        {.key = "texture_size", .label = "Card atlas", .field = &LodSettings::texture_size, .range = {128, 4096}, .slider = {512, 4096}, .unit = Unit::pixels,
         .help = "The side of the cluster cards' texture, rounded down to a power of two. Far LODs get half."},
        {.key = "card_corners", .label = "Card corners", .field = &LodSettings::card_corners, .range = {4, 8},
         .help = "More corners cut each card closer to its leaves, which saves overdraw but leaves triangles for fewer cards. At 4, an open crown may get twice as many three-cornered cards."},
        {.key = "billboard_size", .label = "Billboard", .field = &LodSettings::billboard_size, .range = {16, 1024}, .slider = {64, 512}, .unit = Unit::pixels,
         .help = "The side of each of the billboard's seventeen pictures."},
        {.key = "bones", .label = "Bones", .field = &LodSettings::bones, .range = {0, 4096}, .slider = {0, 256},
         .help = "For wind exported as bones: LOD 0 and 1 get this many, on the stems that carry the most, and each further LOD half, down to 2."},
    });

    using Render = RenderSettings;
    const Group<Render> ranges{"lod.", MemberOf<&Document::render>(), stage::kPicture, 0, Scope::scene};
    add_rows(table, ranges, {
        {.key = "falloff", .alias = "TL_LOD_FALLOFF", .label = "Falloff", .field = &Render::lod_falloff, .range = {0.01, 100}, .slider = {0.2, 4}, .unit = Unit::times,
         .help = "At 1, the next LOD takes over every four radii of the tree."},
        {.key = "fade", .label = "Cross-fade", .field = &Render::lod_fade, .range = {0, 1}, .slider = {0, 0.5},
         .help = "The share of each distance over which one LOD dissolves into the next."},
        {.key = "imposter_range", .alias = "TL_IMPOSTER_RANGE", .label = "Imposters past", .field = &Render::imposter_range, .range = {0, 100000}, .slider = {10, 400}, .unit = Unit::metres,
         .help = "Trees further off are drawn as one picture, taken from the side that the camera sees."},
        {.key = "max_distance", .alias = "TL_MAX_VIEWING_DISTANCE", .label = "Hidden past", .field = &Render::max_distance, .range = {0, 100000}, .slider = {50, 3000}, .unit = Unit::metres,
         .help = "Trees further off are not drawn."},

        {.key = "imposter_resolution", .alias = "TL_IMPOSTER_RESOLUTION", .label = "Imposter size", .field = &Render::imposter_resolution, .range = {8, 1024}, .slider = {32, 512}, .unit = Unit::pixels,
         .help = "The side of an imposter's colour and normal maps. From the horizon, a billboard of up to twice this size is used instead."},
        {.key = "imposters_per_frame", .alias = "TL_MAX_IMPOSTERS_PER_FRAME", .label = "Baked a frame", .field = &Render::imposters_per_frame, .range = {1, 1000}, .slider = {1, 20},
         .help = "The most imposters made in one frame. Billboards stand in for those still to come."},
    });

    add_rows(table, Group<Forest>{"forest.", MemberOf<&Document::forest>(), stage::kForest, 0, Scope::scene}, {
        {.key = "count", .label = "Trees", .field = &Forest::count, .range = {1, 100000},
         .help = "How many trees the forest view scatters."},
        {.key = "seeds", .label = "Seeds", .field = &Forest::seeds, .range = {1, 8},
         .help = "How many different trees it is made of."},
        {.key = "spacing", .label = "Spacing", .field = &Forest::spacing, .range = {0.1, 20}, .slider = {0.4, 3}, .unit = Unit::times,
         .help = "The mean distance between neighbours, in crown widths."},
    });
}
// clang-format on

}  // namespace tw
