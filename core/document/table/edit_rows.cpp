// The lists of edits by hand.
#include <climits>
#include <set>

#include "core/base/limits.h"
#include "core/document/table/cut_date_rows.h"
#include "core/document/table/groups.h"

namespace tw {
namespace {

constexpr std::array<Choice, 4> kScarKinds{
    {{"none", "None"}, {"knot", "Knot"}, {"burl", "Burl"}, {"hollow", "Hollow"}}};

const char* unless_cut(const Document& document, int index) {
    return document.edits[index].keep < 1 ? nullptr : "It makes no cut.";
}

const char* always_cuts(const Document& /*document*/, int /*index*/) {
    return nullptr;
}

Result<> check_one_edit_a_stem(const Document& document) {
    std::set<Key> stems;
    for (const StemEdit& edit : document.edits) {
        if (!stems.insert(edit.stem).second)
            return fail("edits.{}: its stem has an edit already; keep the one you mean",
                        stems.size());
    }
    return {};
}

}  // namespace

void add_edit_list(TableOf<Document>& table) {
    // clang-format off
    ListOf<Document>& list = add_list<&Document::edits>(table, "edits", kMostEdits, stage::kSkeleton, {
        {.key = "stem", .traits = trait::kRequired, .label = "Stem", .field = &StemEdit::stem,
         .help = "The hash of the stem's path from the seed."},
        {.key = "keep", .label = "Keep", .field = &StemEdit::keep, .range = {0, 1},
         .help = "How far along the stem it is cut. 0 removes it, and 1 leaves it whole."},
        {.key = "length", .label = "Length", .field = &StemEdit::length, .range = {0.05, 10}, .slider = {0.3, 2.5}, .unit = Unit::times,
         .help = "Stretches the stem. What grows on it spreads out, and keeps its size."},
        {.key = "bend", .label = "Bend", .field = &StemEdit::bend, .range = {-180, 180}, .unit = Unit::degrees,
         .help = "The axis about which the stem bends, as long as the angle in degrees."},
        {.key = "roll", .label = "Roll", .field = &StemEdit::roll, .range = {0, INT_MAX},
         .help = "Unless it is 0, a seed for new twists and lengths of the stem and all that grows on it."},
        {.key = "dead", .label = "Dead", .field = &StemEdit::is_dead, .help = "The stem and all that grows on it stand grey and leafless."},
        {.key = "broken", .label = "Broken", .field = &StemEdit::is_broken, .help = "Where it is cut, it is splintered and not sawn."},
        {.key = "scar", .label = "Scar", .field = &StemEdit::scar, .choices = kScarKinds, .help = "What the stem bears at one place."},
        {.key = "scar_at", .label = "Scar at", .field = &StemEdit::scar_at, .range = {0, 1}, .help = "How far along the stem that is."},
        {.key = "scar_bearing", .label = "Scar faces", .field = &StemEdit::scar_bearing, .range = {-360, 360}, .unit = Unit::degrees,
         .help = "The bearing that it faces. 0 is +Z, and 90 is +X."},
        {.key = "scar_size", .label = "Scar size", .field = &StemEdit::scar_size, .range = {0.2, 3}, .slider = {0.5, 2}, .unit = Unit::times, .help = "How large that knot, burl or hollow is."},
        {.key = "thickness", .label = "Thickness", .field = &StemEdit::thickness, .range = {0.05, 10}, .slider = {0.3, 3}, .unit = Unit::times,
         .help = "Of the stem and its forks. A branch is never thicker than what it grows on."},
        {.key = "profile", .label = "Profile", .field = &StemEdit::profile, .range = {0, 4}, .slider = {0, 2},
         .help = "A factor on its thickness, from its foot to its tip."},
        {.key = "protected", .label = "Keep in LODs", .field = &StemEdit::is_protected,
         .help = "Lower LODs spend their triangles first on this stem and all that grows on it."},
        {.key = "moves", .label = "Moves", .field = &StemEdit::moves, .range = {-100, 100},
         .help = "How far evenly spaced points between its foot and tip have been moved, in its own lengths."},
        {.key = "place.level", .label = "Level", .field = {&StemEdit::place, &StemPlace::level}, .range = {-1, 255},
         .help = "The stem's level, or -1 if its place is not known. If a setting takes the stem away, the edit goes to the one nearest that place."},
        {.key = "place.seed", .label = "Seed", .field = {&StemEdit::place, &StemPlace::seed}, .range = {INT_MIN, INT_MAX},
         .help = "The seed whose tree that place is in."},
        {.key = "place.added", .label = "Added", .field = {&StemEdit::place, &StemPlace::is_added},
         .help = "The stem is a root, or it clothes a drawn stem or fills a volume."},
        {.key = "place.foot", .label = "Foot", .field = {&StemEdit::place, &StemPlace::foot}, .range = {-1000, 1000},
         .help = "Where the stem started, in shares of the tree's size."},
        {.key = "place.tip", .label = "Tip", .field = {&StemEdit::place, &StemPlace::tip}, .range = {-1000, 1000},
         .help = "Where it ended."},
        {.key = "place.age", .label = "Age", .field = {&StemEdit::place, &StemPlace::age}, .range = {0, 200}, .unit = Unit::years,
         .help = "The age of a grown tree at that time. At any other, the edit waits for its own stem."},
    });
    add_cut_date_rows<&Document::edits, unless_cut>(list);
    list.check = check_one_edit_a_stem;
    list.is_sparse = true;
    ListOf<Document>& earlier = add_list<&Document::earlier_cuts>(table, "earlier_cuts", kMostEdits, stage::kSkeleton, {
        {.key = "stem", .traits = trait::kRequired, .label = "Stem", .field = &EarlierCut::stem,
         .help = "A stem that was cut, and whose edit now holds a later cut."},
        {.key = "keep", .label = "Keep", .field = &EarlierCut::keep, .range = {0, 1}, .help = "How far along the stem it was cut."},
    });
    add_cut_date_rows<&Document::earlier_cuts, always_cuts>(earlier);
    // clang-format on
}

}  // namespace tw
