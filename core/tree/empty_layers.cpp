#include "core/tree/empty_layers.h"

#include "core/base/limits.h"
#include "core/structure/buds/placing.h"

namespace tw {
namespace {

template <class Change>
Emptiness cured_by(std::string reason, std::string cure, int layer, Change change) {
    return {std::move(reason), std::move(cure),
            [=](Document& document) { change(document.layers.at(layer)); }};
}

bool has_place(const Tree& tree, const BudRule& rule) {
    return most_placements(*tree.skeleton, rule) > kPlacementLimit.most ||
           !place_at_buds(*tree.skeleton, rule).empty();
}

// The rules are lifted one after another, until some copy has a place.
Emptiness why_not_on_wood(const Tree& tree, int root) {
    struct Lift {
        const char* reason;
        const char* cure;
        void (*apply)(OnWood& wood);
    };
    // clang-format off
    constexpr std::array<Lift, 5> kLifts{{
        {"No branch of its levels is within its heights.", "Allow any height", [](OnWood& wood) { wood.lowest = 0; wood.highest = 1; }},
        {"The tree has no living branch of its levels.", "Allow any level", [](OnWood& wood) { wood.least_level = 0; wood.most_level = OnWood().most_level; }},
        {"All the wood is too thick for it.", "Allow thicker wood", [](OnWood& wood) { wood.thickest = std::max(wood.thickest, 2.F); }},
        {"Too few grow on each metre and at each tip.", "Put one at each tip", [](OnWood& wood) { wood.at_tips = std::max(wood.at_tips, 1); }},
        {"It has no vines.", "Add vines", [](OnWood& wood) { wood.vines = std::max(wood.vines, OnWood().vines); }},
    }};
    // clang-format on
    BudRule rule = bud_rule(tree.document, *tree.environment, root);
    if (rule.bearer == Bearer::generator)
        return cured_by("The generator places no leaves on this tree.", "Grow it on the branches",
                        root, [](Layer& layer) { layer.wood.bearer = Bearer::tree; });
    if (has_place(tree, rule))
        return rule.least_light > 0
                   ? cured_by("It is too shaded wherever it could grow.", "Let it grow in shade",
                              root, [](Layer& layer) { layer.wood.least_light = 0; })
                   : Emptiness{"Its distribution, a shape or a brush has removed it all."};
    for (std::size_t count = 1; count <= kLifts.size(); ++count) {
        const Lift& last = kLifts.at(count - 1);
        BudRule alone = bud_rule(tree.document, *tree.environment, root);
        last.apply(alone);
        last.apply(rule);
        const bool is_enough =
            has_place(tree, alone) || (rule.has_vines() && count == kLifts.size());
        if (!is_enough && !has_place(tree, rule)) continue;
        return cured_by(last.reason, last.cure, root, [=](Layer& layer) {
            for (const Lift& lift : std::span(kLifts).first(count).last(is_enough ? 1 : count))
                lift.apply(layer.wood);
        });
    }
    return {"The tree has no living wood for it."};
}

}  // namespace

std::optional<Emptiness> why_empty(const Tree& tree, int layer) {
    constexpr float kInFull = 0.5F;  // Of the way through its calendar.
    const Layers layers = tree.document.layers;
    const std::vector<int> group = group_of(layers, layer);
    const auto is_in_group = [&](const Part& part) {
        return std::ranges::count(group, part.layer) > 0;
    };
    if (tree.document.style.is_on() ||
        std::ranges::any_of(tree.geometry.lods[0].parts, is_in_group))
        return std::nullopt;
    for (int own = layer; own != kTheWood; own = layers[own].on) {
        const std::string name = own == layer ? "It" : layers[own].name;
        if (!layers[own].shown)
            return cured_by(name + " is hidden.", "Show it", own,
                            [](Layer& hidden) { hidden.shown = true; });
        if (layers[own].on != kTheWood && layers[own].place.count == 0)
            return cured_by(name + " has a count of 0.", "Make it 5", own,
                            [](Layer& none) { none.place.count = 5; });
    }
    const int organ = first_organ_of(layers, layer);
    if (const int root = root_of(layers, layer);
        layers[root].is_whole_model() && layer != root && organ != first_organ_of(layers, root))
        return Emptiness{"The mesh of " + layers[root].name + " takes its place."};
    const auto has_stalk = [&](int member) { return layers[member].has_stalk(); };
    if (!layers[organ].has_organ() && std::ranges::none_of(group, has_stalk))
        return cured_by("It has no stalk and no organ.", "Give it a stalk", layer,
                        [](Layer& own) { own.stalk.kind = StalkKind::soft; });
    const Calendar calendar = calendar_of(layers, organ);
    if (season_of(layers[organ].organ.kind, calendar, tree.document.season).kept > 0)
        return why_not_on_wood(tree, root_of(layers, layer));
    if (calendar.falls <= calendar.appears)
        return cured_by("It has fallen before it appears.", "Keep it all year", layer,
                        [](Layer& own) { own.lasts = true; });
    return Emptiness{"It is out of season.", "Go to its season", [=](Document& document) {
                         document.season = mix(calendar.appears, calendar.falls, kInFull);
                     }};
}

}  // namespace tw
