#include "core/structure/vigour/stand.h"

namespace tw::vigour {
namespace {

// Without the settings that only affect the finished tree.
Growth as_simulated(Growth growth, bool is_placed) {
    const Growth usual;
    if (!is_placed) growth.scale = usual.scale;
    for (float Growth::* field :
         {&Growth::age, &Growth::generation_radius, &Growth::pipe_model, &Growth::flare,
          &Growth::leaf_ideal_age, &Growth::leaf_age_tolerance, &Growth::leaf_size,
          &Growth::leaf_width})
        growth.*field = usual.*field;
    growth.batch_leaves = usual.batch_leaves;
    growth.auto_balance = usual.auto_balance;
    growth.only_trunk = usual.only_trunk;
    return growth;
}

}  // namespace

Conditions::Conditions(const Document& document, Environment surroundings)
    : growth(document.growth),
      seed(document.seed),
      grove(document.grove),
      around(std::move(surroundings)) {
    // Rounding keeps a grove the same when it is resized.
    constexpr float kPlacesAUnit = 8;
    for (GroveTrunk& trunk : grove)
        trunk.position =
            glm::round(trunk.position * Vec3(1, 0, 1) * (kPlacesAUnit / metres())) / kPlacesAUnit;
    for (const EarlierCut& cut : document.earlier_cuts) {
        if (cut.when.is_dated())
            edits.push_back({.stem = cut.stem, .keep = cut.keep, .when = cut.when});
    }
    for (const StemEdit& edit : document.edits) {
        if (edit.keep < 1 && edit.when.is_dated())
            edits.push_back({.stem = edit.stem, .keep = edit.keep, .when = edit.when});
    }
    std::ranges::copy_if(document.strokes, std::back_inserter(strokes), [](const Stroke& stroke) {
        return stroke.brush == Brush::prune && stroke.when.is_dated();
    });
    std::erase_if(around.bodies, [](const Body& body) {
        // A ground would make another tree of it wherever it was moved. Limbs are turned from it
        // later.
        if (body.shape().is_touched()) return true;
        return !body.is_in_the_way() && !(body.shape().cuts() && body.shape().when.is_dated());
    });
    around.raised_floors.clear();
    growth = as_simulated(growth, !around.bodies.empty() || !strokes.empty());
}

bool Conditions::is_same_as(const Conditions& other) const {
    return growth == other.growth && seed == other.seed && grove == other.grove &&
           edits == other.edits && strokes == other.strokes &&
           std::ranges::equal(around.bodies, other.around.bodies);
}

Stand::Stand(Conditions given)
    : conditions(std::move(given)),
      key(derive(static_cast<Key>(conditions.seed), Draw::tree)),
      surroundings(conditions.around, conditions.metres()),
      wind(bearing_of(form.wind_towards) * form.wind),
      side_light(bearing_of(form.light_from) * form.side_light) {
    for (int order = 0; order < Growth::kLevelSets; ++order)
        habits.at(order) = growth.habit_at(order);
    trunks.push_back({.room = {growth, 0}});
    for (const GroveTrunk& other : conditions.grove)
        trunks.push_back({other.position, other.planted, {growth, 0}});
}

float Stand::grown_at(float age) const {
    constexpr float kLeast = 0.02F;  // Or new wood would have no direction.
    return age >= end ? 1 : std::max((age - start) / years(), kLeast);
}

Buffer<Vec3> Stand::tips_at(float grown) const {
    Buffer<Vec3> tips(wood.size());
    for (std::size_t index = 0; index < wood.size(); ++index) {
        const Internode& node = wood[index];
        tips[index] = index < drops.size()      ? node.tip - drops[index] * (1 - grown)
                      : node.parent == kNoJoint ? node.tip
                                                : tips[node.parent] + run_of(node) * grown;
    }
    return tips;
}

void Stand::weigh() {
    // A branch's own shoots keep the lead until a side branch has this much more light.
    constexpr float kIncumbency = 1.5F;
    loads.assign(wood.size(), {});
    for (const Bud& bud : buds) {
        Load& load = loads[bud.node];
        load.light += bud.light;
        if (bud.is_open) load.strongest = bud.light;
    }
    for (auto index = static_cast<std::uint32_t>(wood.size()); index-- > 0;) {
        const Internode& node = wood[index];
        Load& own = loads[index];
        own.lost += node.lost;
        if (node.parent == kNoJoint) continue;
        own.length += glm::distance(node.tip, wood[node.parent].tip);
        Load& parent = loads[node.parent];
        parent.light += own.light;
        parent.length += own.length;
        parent.lost += own.lost;
        const bool leads =
            own.light * (node.is_first ? 1 / kIncumbency : kIncumbency) > parent.strongest;
        parent.strongest = leads ? own.light : parent.strongest;
        parent.dominant = leads ? index : parent.dominant;
    }
}

}  // namespace tw::vigour
