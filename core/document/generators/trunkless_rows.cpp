// The rows and the descriptor of a plant with no trunk.
#include "core/document/generators/registry.h"
#include "core/document/season.h"

namespace tw {
namespace {

const char* unless_it_forks(const Document& document, int /*index*/) {
    return document.trunkless.can_fork() ? nullptr : "Its stems do not branch.";
}

const char* unless_it_has_forks(const Document& document, int index) {
    return document.trunkless.forks > 0 ? unless_it_forks(document, index) : "It has no forks.";
}

const char* unless_canes(const Document& document, int /*index*/) {
    return document.trunkless.habit == GrowthHabit::canes ? nullptr : "It has no canes.";
}

const char* with_lone_stem(const Document& document, int /*index*/) {
    return document.trunkless.stems > 1 || document.trunkless.can_fork()
               ? nullptr
               : "Its one stem stands upright.";
}

const char* with_stubs(const Document& document, int /*index*/) {
    return document.trunkless.height < document.trunkless.thickness ? "Its stems are mere stubs."
                                                                    : nullptr;
}

const char* unless_bent(const Document& document, int index) {
    const char* reason = with_stubs(document, index);
    return reason != nullptr ? reason : with_lone_stem(document, index);
}

bool is_rosette(const Layer& layer) {
    return layer.on == kTheWood ? layer.wood.at_tips > 1
                                : layer.place.arrangement == Arrangement::rosette;
}

// Whether `test(layer, bears)` holds for some layer that is on the plant at this season.
template <class Test>
bool has_layer(const Document& document, Test test) {
    const Layers layers = document.layers;
    for (int index = 0; index < std::ssize(layers); ++index) {
        const int organ = first_organ_of(layers, index);
        const OrganKind bears = layers[organ].organ.kind;
        if (layers[index].shown && !layers[index].is_on(Bearer::generator) &&
            season_of(bears, calendar_of(layers, organ), document.season).kept > 0 &&
            test(layers[index], bears))
            return true;
    }
    return false;
}

const char* without_greenery(const Document& document, int /*index*/) {
    const auto is_counted = [](const Layer& layer, OrganKind bears) {
        return is_green(bears) &&
               (is_rosette(layer) || (layer.on == kTheWood && layer.wood.density > 0));
    };
    return has_layer(document, is_counted) ? nullptr : "It has no leaves to count.";
}

const char* without_flowers(const Document& document, int /*index*/) {
    const auto is_counted = [](const Layer& layer, OrganKind bears) {
        return !is_green(bears) && layer.on == kTheWood;
    };
    return has_layer(document, is_counted) ? nullptr : "It is not in flower or fruit.";
}

const char* without_rosette(const Document& document, int /*index*/) {
    return has_layer(document, [](const Layer& layer, OrganKind) { return is_rosette(layer); })
               ? nullptr
               : "Its leaves are not in rosettes.";
}

}  // namespace

// clang-format off
void add_trunkless_rows(Table& table) {
    static constexpr auto kHabits = std::to_array<Choice>({{"rosette", "Rosette"}, {"tuft", "Tuft"}, {"canes", "Canes"}, {"mat", "Mat"}});
    constexpr Traits kVaries = trait::kMutates | trait::kBlends;
    add_rows(table, Group<Trunkless>{"trunkless.", MemberOf<&Document::trunkless>(), stage::kSkeleton}, {
        {.key = "habit", .label = "Habit", .field = &Trunkless::habit, .choices = kHabits,
         .help = "A rosette has one upright stem, and smaller offsets around it. A tuft has many that do not branch. Canes branch into a dome, and a mat creeps."},
        {.key = "height", .traits = trait::kBlends, .label = "Stem height", .field = &Trunkless::height, .range = {0.005, 50}, .slider = {0.02, 4}, .unit = Unit::metres, .help = "Of its tallest stem, without what grows on it."},
        {.key = "foot", .traits = trait::kBlends, .label = "Foot", .field = &Trunkless::foot, .range = {0, 100}, .slider = {0, 1.5}, .unit = Unit::metres, .idle = with_lone_stem, .help = "The width of the ground that its stems rise from."},
        {.key = "stems", .label = "Stems", .field = &Trunkless::stems, .range = {1, 400}, .slider = {1, 60}, .help = "How many rise from the ground."},
        {.key = "spread", .traits = kVaries, .label = "Spread", .field = &Trunkless::spread, .range = {0, 100}, .slider = {0, 3}, .unit = Unit::times, .idle = with_lone_stem, .help = "How much wider its top is than its foot, in its own heights."},
        {.key = "unevenness", .traits = kVaries, .label = "Unevenness", .field = &Trunkless::unevenness, .range = {0, 0.9}, .idle = with_lone_stem, .help = "How much shorter than the tallest its other stems may be."},

        {.key = "fan", .traits = kVaries, .label = "Fan", .field = &Trunkless::fan, .range = {5, 90}, .unit = Unit::degrees, .idle = unless_canes, .help = "From a vase with a flat top to a dome that reaches the ground."},
        {.key = "arch", .traits = trait::kBlends, .label = "Arch", .field = &Trunkless::arch, .range = {-1, 1}, .idle = unless_bent, .help = "Below 0 a stem runs out and turns up. Above 0 it rises and bows over."},
        {.key = "kinks", .traits = kVaries, .label = "Kinks", .field = &Trunkless::kinks, .range = {0, 1}, .idle = with_stubs, .help = "How crooked its stems are."},
        {.key = "forks", .label = "Branches", .field = &Trunkless::forks, .range = {0, 8}, .idle = unless_it_forks, .help = "How many grow on each stem."},
        {.key = "orders", .label = "Levels", .field = &Trunkless::orders, .range = {1, 4}, .idle = unless_it_has_forks, .help = "How many times over it branches."},
        {.key = "bare", .traits = kVaries, .label = "Bare foot", .field = &Trunkless::bare, .range = {0, 0.8}, .idle = unless_it_has_forks, .help = "The share of each main stem that has no branch."},
        {.key = "thickness", .traits = kVaries, .label = "Thickness", .field = &Trunkless::thickness, .range = {0.0005, 3}, .slider = {0.002, 0.1}, .unit = Unit::metres, .help = "The diameter of a main stem at the ground."},
        {.key = "taper", .traits = trait::kBlends, .label = "Taper", .field = &Trunkless::taper, .range = {0, 0.98}, .idle = with_stubs, .help = "The share of that which it has lost at its tip."},

        {.key = "leaves", .label = "Leaves", .field = &Trunkless::leaves, .range = {0, 4}, .slider = {0, 2}, .unit = Unit::times, .idle = without_greenery, .help = "Multiplies the leaves or shoots of every green layer."},
        {.key = "flowers", .label = "Flowers", .field = &Trunkless::flowers, .range = {0, 4}, .slider = {0, 2}, .unit = Unit::times, .idle = without_flowers, .help = "Multiplies its flowers and fruit."},
        {.key = "openness", .label = "Openness", .field = &Trunkless::openness, .range = {0, 2}, .unit = Unit::times, .idle = without_rosette, .help = "Multiplies the angle at which the leaves of a rosette or tuft stand."},
    });
}

GeneratorDescriptor trunkless_descriptor() {
    return {
        .name = "trunkless", .label = "No trunk", .summary = "Grow a shrub, a tuft, a rosette or a mat.",
        .add_rows = add_trunkless_rows,
        .size_keys = {"trunkless.height", "trunkless.foot", "trunkless.thickness"},
        .starter = "hydrangea", .first_keys = {"trunkless.habit", "trunkless.stems"},
        .essentials = {
            {"Spread", "How far its stems lean out.", "trunkless.spread", {0, 2}},
            {"Arch", "From stems that turn up to stems that bow over.", "trunkless.arch", {-0.5, 0.5}},
            {"Openness", "From a tight rosette to one that lies flat.", "trunkless.openness", {0.4, 1.6}},
            {"Leaves", "How leafy it is.", "trunkless.leaves", {0, 2}},
            {"Flowers", "How many flowers or fruit it bears.", "trunkless.flowers", {0, 1.6}},
        },
        .last_keys = {"season"},
        .hint = "Its leaves and flowers are on the Foliage page, where Add shows others as pictures.",
        .is_unbranched = [](const Document& document) { return unless_it_has_forks(document, 0) != nullptr; },
    };
}
// clang-format on

}  // namespace tw
