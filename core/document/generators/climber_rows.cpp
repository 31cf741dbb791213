// The rows and the descriptor of a climber.
#include "core/document/generators/registry.h"

namespace tw {

// clang-format off
void add_climber_rows(Table& table) {
    static constexpr std::array<Choice, 3> kGrips{{{"clings", "Clings"}, {"twines", "Twines"}, {"scrambles", "Scrambles"}}};
    constexpr Traits kVaries = trait::kMutates | trait::kBlends;
    add_rows(table, Group<Climber>{"climber.", MemberOf<&Document::climber>(), stage::kSkeleton}, {
        {.key = "age", .label = "Age", .field = &Climber::age, .range = {0, 100}, .slider = {0, 25}, .unit = Unit::years, .help = "How long it has grown. An older plant has all the stems of a younger one."},
        {.key = "yearly", .label = "Yearly growth", .field = &Climber::yearly, .range = {0.02, 10}, .slider = {0.1, 3}, .unit = Unit::metres, .help = "How far its strongest shoots run in a year."},
        {.key = "stems", .label = "Stems", .field = &Climber::stems, .range = {1, 24}, .slider = {1, 8}, .help = "How many rise from each spot."},
        {.key = "girth", .traits = kVaries, .label = "Yearly gain", .field = &Climber::girth, .range = {0, 0.05}, .slider = {0, 0.012}, .unit = Unit::metres, .help = "The radius that its main stems gain in a year."},

        {.key = "grip", .label = "Grip", .field = &Climber::grip, .choices = kGrips,
         .help = "Ivy clings to any surface. Wisteria twines round what is thin, and reaches from one bar to the next. A rose scrambles, in canes that arch and lean."},
        {.key = "spacing", .traits = trait::kBlends, .label = "Spacing", .field = &Climber::spacing, .range = {0.03, 2}, .slider = {0.08, 0.5}, .unit = Unit::metres, .help = "The room that a shoot needs between it and the next."},
        {.key = "spread", .traits = kVaries, .label = "Spread", .field = &Climber::spread, .range = {0, 1}, .help = "At 0 every shoot makes straight for the light. At 1 they fan out sideways."},
        {.key = "wander", .traits = kVaries, .label = "Wander", .field = &Climber::wander, .range = {0, 2}, .slider = {0, 1}, .help = "How far its stems stray from their course."},
        {.key = "kinks", .traits = kVaries, .label = "Kinks", .field = &Climber::kinks, .range = {0, 1}, .help = "Small bends from side to side, which leave each stem on its course."},
        {.key = "cover", .traits = trait::kBlends, .label = "Cover", .field = &Climber::cover, .range = {0, 1}, .help = "Below 1, its lesser side shoots are taken away, and the rest stay where they are."},
        {.key = "hanging", .traits = kVaries, .label = "Hanging", .field = &Climber::hanging, .range = {0, 1}, .help = "How far the shoots that have let go hang down."},
        {.key = "span", .traits = kVaries, .label = "Span", .field = &Climber::span, .range = {0.05, 5}, .slider = {0.1, 1.5}, .unit = Unit::metres, .help = "How far a shoot can reach across a gap before its weight bends it down."},
        {.key = "bare", .label = "Bare foot", .field = &Climber::bare, .range = {0, 100}, .slider = {0, 4}, .unit = Unit::metres, .help = "The height to which it climbs before it branches."},
    });
}

GeneratorDescriptor climber_descriptor() {
    return {
        .name = "climber", .label = "Climber", .summary = "Grow it over a wall, a pergola or a rock.",
        .add_rows = add_climber_rows,
        .starter = "wall_ivy", .first_keys = {"climber.age", "climber.grip"},
        .essentials = {
            {"Density", "How closely its stems cover what they climb.", "climber.cover", {0, 1}},
            {"Gnarl", essential_help::kGnarl, "climber.kinks", {0, 1}},
            {"Hanging", "How far its loose shoots trail.", "climber.hanging", {0, 1}},
            {"Thickness", "The girth of its oldest stems.", "climber.girth", {0, 0.012}},
        },
        .hint = "Drop a mesh on the window for it to climb. The Plant tool sets where it starts, and the Brush where it may grow.",
        .age_key = "climber.age",
    };
}
// clang-format on

}  // namespace tw
