// The rows and lists of art direction: lean, curves, drawn stems, strokes and outlines.
#include <set>

#include "core/base/limits.h"
#include "core/document/generators/registry.h"
#include "core/document/table/cut_date_rows.h"
#include "core/document/table/groups.h"

namespace tw {
namespace {

constexpr std::array<Choice, 3> kOwnWoods{
    {{"all", "Trunk and limbs"}, {"trunk", "Trunk only"}, {"none", "None"}}};
constexpr std::array<Choice, 3> kDrawnKinds{
    {{"limb", "Limb"}, {"trunk", "Trunk"}, {"root", "Root"}}};
constexpr std::array<Choice, 3> kMirrors{
    {{"none", "None"}, {"left_right", "Left and right"}, {"front_back", "Front and back"}}};
constexpr auto kBrushes = std::to_array<Choice>({{"prune", "Prune"},
                                                 {"thin", "Thin"},
                                                 {"thicken", "Thicken"},
                                                 {"kill", "Kill"},
                                                 {"moss", "Moss"},
                                                 {"invite", "Grow here"},
                                                 {"bar", "Keep off"}});
constexpr Range kPlaces{-kMostPlace, kMostPlace};

const char* unless_outlined(const Document& document, int /*index*/) {
    return has_outline(document) ? nullptr : "The tree has no outline to match.";
}

const char* if_posed(const Document& document, int /*index*/) {
    if (is_all_drawn(document)) return "The trunk follows the line that it was given.";
    return is_confined(document) ? "The trunk leans towards its crown's shape; move that."
                                 : nullptr;
}

const char* unless_one_view(const Document& document, int index) {
    const auto has_view = [&](const std::string& picture, bool is_side) {
        return !picture.empty() ||
               std::ranges::any_of(document.loops, [&](const OutlineLoop& loop) {
                   return loop.is_side == is_side && !loop.erases;
               });
    };
    return has_view(document.outline.front, false) && has_view(document.outline.side, true)
               ? "The side view gives the depth."
               : unless_outlined(document, index);
}

const char* if_trained(const Document& document, int /*index*/) {
    return document.is_climber() ? "The climber grows on from it by itself." : nullptr;
}

const char* if_root(const Document& document, int index) {
    return document.drawn[index].kind == DrawnKind::root ? "A root bears nothing."
                                                         : if_trained(document, index);
}

const char* if_unclothed(const Document& document, int index) {
    return document.drawn[index].branches == 0 ? "It has no branches." : if_root(document, index);
}

const char* unless_pruning(const Document& document, int index) {
    return document.strokes[index].brush == Brush::prune ? nullptr : "It makes no cut.";
}

const char* if_unbranched(const Document& document, int /*index*/) {
    const auto is_unbranched = descriptor_of(document.generator).is_unbranched;
    return is_unbranched != nullptr && is_unbranched(document) ? "The plant has no branches."
                                                               : nullptr;
}

const char* unless_free_crown(const Document& document, int index) {
    return is_confined(document) || is_all_drawn(document)
               ? "What was drawn or placed gives the crown its form."
               : if_unbranched(document, index);
}

Result<> check_drawn(const Document& document) {
    std::set<Key> keys;
    for (const DrawnStem& stem : document.drawn) {
        if (stem.path.size() < 2)
            return fail("drawn.{}.path needs two points or more", keys.size());
        if (!keys.insert(stem.key).second)
            return fail("drawn.{}.key is another drawn stem's too; each needs its own",
                        keys.size());
    }
    return {};
}

Result<> check_strokes(const Document& document) {
    const auto empty = std::ranges::find(document.strokes, Polyline(), &Stroke::path);
    if (empty == document.strokes.end()) return {};
    return fail("strokes.{}.path needs a point", empty - document.strokes.begin());
}

// clang-format off
void add_curve_rows(Table& table, int level) {
    const Group<LevelCurves> group{
        .key_prefix = fmt::format("curves.level_{}.", level),
        .owner = [](auto& document, int index) -> auto& { return document.direction.curves[index - 1]; },
        .stages = stage::kSkeleton, .traits = trait::kFreeStanding, .index = level};
    add_rows(table, group, {
        {.key = "length", .label = "Length", .field = &LevelCurves::length, .range = {0, 4}, .slider = {0, 2},
         .help = "A factor on the length of these stems and all that they bear, from their parent's foot to its tip."},
        {.key = "angle", .label = "Angle", .field = &LevelCurves::angle, .range = {0, 4}, .slider = {0, 2},
         .help = "A factor on the angle between these stems and their parent, from its foot to its tip."},
        {.key = "density", .label = "Density", .field = &LevelCurves::density, .range = {0, 4}, .slider = {0, 2},
         .help = "A factor on the number of these stems, from their parent's foot to its tip."},
        {.key = "droop", .label = "Droop", .field = &LevelCurves::droop, .range = {0, 4}, .slider = {0, 2},
         .help = "Above 1 these stems bend down, and below it up, from their parent's foot to its tip."},
        {.key = "thickness", .label = "Thickness", .field = &LevelCurves::thickness, .range = {0, 4}, .slider = {0, 2},
         .help = "A factor on the thickness of these stems, from their parent's foot to its tip."},
    });
}

void add_drawn_list(TableOf<Document>& table) {
    add_list<&Document::drawn>(table, "drawn", kMostDrawnStems, stage::kSkeleton, {
        {.key = "key", .traits = trait::kRequired, .label = "Key", .field = &DrawnStem::key, .help = "Its identity, by which edits and other drawn stems name it."},
        {.key = "kind", .label = "Kind", .field = &DrawnStem::kind, .choices = kDrawnKinds, .idle = if_trained, .help = "A trunk starts at its first point. A limb or root joins the wood that is nearest to that."},
        {.key = "host", .label = "Host", .field = &DrawnStem::host, .help = "The stem that it joins, as long as the tree has that one."},
        {.key = "path", .traits = trait::kRequired, .label = "Path", .field = &DrawnStem::path, .range = kPlaces, .help = "The points that it passes through, in metres."},
        {.key = "thickness", .label = "Thickness", .field = &DrawnStem::thickness, .range = {0.05, 20}, .slider = {0.3, 4}, .unit = Unit::times, .idle = if_trained,
         .help = "Beside what the species gives a stem of this length."},
        {.key = "branches", .label = "Branches", .field = &DrawnStem::branches, .range = {0, 8}, .slider = {0, 3}, .unit = Unit::times,
         .idle = [](const Document& d, int i) { return d.is_climber() ? nullptr : if_root(d, i); },
         .help = "How many of the species' own branches clothe it. At 0 it has only those that you draw. On a climber it multiplies the side shoots."},
        {.key = "reach", .label = "Branch size", .field = &DrawnStem::reach, .range = {0.05, 4}, .slider = {0.1, 2}, .unit = Unit::times, .idle = if_unclothed,
         .help = "How far those branches reach."},
        {.key = "bare", .label = "Bare length", .field = &DrawnStem::bare, .range = {0, 0.95}, .idle = if_unclothed, .help = "The share of its length before the first of them."},
        {.key = "on_surface", .label = "On the surface", .field = &DrawnStem::on_surface,
         .idle = [](const Document& d, int) { return std::ranges::any_of(d.shapes, &SceneShape::is_touched) ? nullptr : "There is no ground or support."; },
         .help = "It lies on the ground or support that its points are near, and is still in the wind."},
        {.key = "mirror", .label = "Mirror", .field = &DrawnStem::mirror, .choices = kMirrors, .help = "Gives it a twin on the other side of the plant's foot."},
    }).check = check_drawn;
}

void add_stroke_lists(TableOf<Document>& table) {
    ListOf<Document>& strokes = add_list<&Document::strokes>(table, "strokes", kMostStrokes, stage::kSkeleton, {
        {.key = "brush", .label = "Brush", .field = &Stroke::brush, .choices = kBrushes, .help = "It cuts or kills the twigs under it, takes away or adds foliage, or paints moss. The last two say where a climber may grow."},
        {.key = "path", .traits = trait::kRequired, .label = "Path", .field = &Stroke::path, .range = kPlaces, .help = "The points that it passed over, in metres."},
        {.key = "eye", .label = "Eye", .field = &Stroke::eye, .range = {-1e6, 1e6}, .help = "Where it was seen from."},
        {.key = "radius", .label = "Radius", .field = &Stroke::radius, .range = {0.001, 1000}, .unit = Unit::metres, .help = "Of the brush, at those points."},
        {.key = "strength", .label = "Strength", .field = &Stroke::strength, .range = {0, 1}, .help = "How much it thins, thickens or paints."},
        {.key = "through", .label = "Right through", .field = &Stroke::through, .help = "It reaches the far side of the crown too."},
    });
    strokes.check = check_strokes;
    add_cut_date_rows<&Document::strokes, unless_pruning>(strokes);
    add_list<&Document::loops>(table, "outline.loops", kMostStrokes, stage::kSkeleton, {
        {.key = "path", .traits = trait::kRequired, .label = "Path", .field = &OutlineLoop::path, .range = {-10, 10},
         .help = "Its corners as across, up and 0, from the tree's foot and in the tree's heights."},
        {.key = "side", .label = "From the side", .field = &OutlineLoop::is_side, .help = "It belongs to the view from azimuth 90."},
        {.key = "erases", .label = "Erases", .field = &OutlineLoop::erases, .help = "It takes away what it surrounds."},
    });
}

}  // namespace

void add_direction_rows(Table& table) {
    const auto crown = [](auto& document, int) -> auto& { return document.direction.crown; };
    add_rows(table, Group<CrownForm>{.key_prefix = "crown.", .owner = crown, .stages = stage::kSkeleton, .traits = trait::kFreeStanding, .idle = unless_free_crown}, {
        {.key = "width", .label = "Width", .field = &CrownForm::width, .range = {0.1, 4}, .slider = {0.4, 1.6}, .unit = Unit::times, .help = "Spreads the finished crown, or draws it in."},
        {.key = "spire", .label = "Spire", .field = &CrownForm::spire, .range = {-2, 2}, .slider = {-1, 1}, .help = "Draws the finished crown's top to a point or, below 0, flattens it."},
        {.key = "lift", .label = "Lift", .field = &CrownForm::lift, .range = {-1, 1}, .help = "Raises the finished crown's lowest limbs or, below 0, lowers them. The top stays."},
        {.key = "droop", .label = "Droop", .field = &CrownForm::droop, .range = {-2, 2}, .slider = {-1, 1}, .help = "Bows the finished limbs down or, below 0, up."},
        {.key = "density", .label = "Density", .field = &CrownForm::density, .range = {0.02, 4}, .slider = {0.05, 2}, .unit = Unit::times, .idle = if_unbranched,
         .help = "Takes away small branches and twigs, or adds more. No limb moves."},
    });
    const Group<Direction> group{"", MemberOf<&Document::direction>(), stage::kSkeleton, trait::kFreeStanding};
    add_rows(table, group, {
        {.key = "lean.angle", .label = "Lean", .field = &Direction::lean, .range = {0, 80}, .slider = {0, 60}, .unit = Unit::degrees,
         .idle = if_posed, .help = "Tilts the trunk at its foot. Higher up it turns back towards the sky."},
        {.key = "lean.towards", .label = "Lean towards", .field = &Direction::lean_towards, .range = {-360, 360}, .slider = {-180, 180}, .unit = Unit::degrees,
         .idle = [](const Document& d, int) { return d.direction.lean > 0 ? if_posed(d, 0) : "The tree does not lean."; },
         .help = "The bearing of the lean. From the front, 0 is towards you and 90 is to the right."},
        {.key = "direction.spot", .traits = trait::kOfAnyPlant, .label = "Spot", .field = &Direction::spot, .range = kPlaces, .slider = {-10, 10},
         .idle = [](const Document& d, int) { return has_ground(d) || d.is_climber() ? nullptr : "The tree has no ground to stand on."; },
         .help = "Where in the set it is planted, in metres. It stands on the ground that is nearest to this height or, at 0, on the highest."},
        {.key = "direction.own_wood", .label = "Grown wood", .field = &Direction::own_wood, .choices = kOwnWoods,
         .idle = [](const Document& d, int) { return std::ranges::any_of(d.shapes, &SceneShape::has_wires) ? "The wires give the trunk and limbs." : nullptr; },
         .help = "What the species grows by itself, beside what you draw. Its trunk stays until you have drawn one."},
        {.key = "direction.above_ground", .label = "Above ground", .field = &Direction::above_ground,
         .idle = [](const Document& d, int) { return is_directed(d) ? "A shape, an outline or a drawn stem has turned it on." : nullptr; },
         .help = "Limbs turn aside from the ground, and do not dive under it."},
        {.key = "direction.fullness", .label = "Fullness", .field = &Direction::fullness, .range = {0.05, 4}, .slider = {0.1, 2}, .unit = Unit::times,
         .idle = [](const Document& d, int) { return fills_crown(d) ? nullptr : "The tree has no crown or outline to fill."; },
         .help = "How thickly foliage covers a crown volume or an outline."},
    });
    add_rows(table, Group<OutlinePictures>{"outline.", MemberOf<&Document::outline>(), stage::kSkeleton, trait::kFreeStanding}, {
        {.key = "front", .label = "Front", .field = &OutlinePictures::front, .extensions = image_extensions(),
         .help = "A cut-out, or a dark sketch on light paper. Seen from azimuth 0, the tree takes its outline and keeps its own height."},
        {.key = "side", .label = "Side", .field = &OutlinePictures::side, .extensions = image_extensions(), .help = "The same, seen from azimuth 90."},
        {.key = "depth", .label = "Depth", .field = &OutlinePictures::depth, .range = {0.1, 3}, .slider = {0.2, 1.6}, .unit = Unit::times,
         .idle = unless_one_view,
         .help = "How deep the crown is, beside a rounded one."},
        {.key = "looseness", .label = "Looseness", .field = &OutlinePictures::looseness, .range = {0, 1}, .idle = unless_outlined,
         .help = "At 0 the crown keeps close to the outline. At 1 it billows and straggles."},
    });
    for (int level = 1; level <= Direction::kCurvedLevels; ++level) add_curve_rows(table, level);
}
// clang-format on

void add_direction_lists(TableOf<Document>& table) {
    add_drawn_list(table);
    add_shape_list(table);
    add_stroke_lists(table);
}

}  // namespace tw
