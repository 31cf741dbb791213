#include "core/export/scene/compact_wind.h"

namespace tw {

CompactWind::CompactWind(const Tree& tree)
    : tree_(tree),
      has_one_trunk_(std::ranges::count(tree.skeleton->stems, kNoStem, &Stem::parent) == 1) {
    const Skeleton& skeleton = *tree.skeleton;
    Vec2 sums(0, 1e-20F);
    Vec2 swings(1e-20F);
    for (std::uint32_t index = 0; index < skeleton.stems.size(); ++index) {
        const Stem& stem = skeleton.stems[index];
        const Node& tip = skeleton.nodes_of(stem).back();
        const Limb limb = limb_at(tip.position, make_anchor(index, tip.arc / stem.span));
        most_reach_ = std::max(most_reach_, limb.reach);
        swings += Vec2(std::sqrt(limb.squares), limb.reach);
        sums += Vec2(limb.trunk_along, std::max(tip.position.y, 0.F));
    }
    swing_ = swings.x / swings.y;
    trunk_bend_ = (*tree.sway)[0].flexibility * sums.x / sums.y;
}

CompactWind::Limb CompactWind::limb_at(Vec3 position, Anchor anchor) const {
    Limb limb;
    while (anchor_stem(anchor) != kNoStem) {
        const Sway& sway = (*tree_.sway)[anchor_stem(anchor)];
        if (has_one_trunk_ && anchor_stem(sway.parent) == kNoStem) {
            limb.trunk_along = anchor_fraction(anchor);
            break;
        }
        const float reach =
            sway.flexibility * anchor_fraction(anchor) * glm::distance(position, sway.pivot);
        limb.reach += reach;
        limb.squares += reach * reach;
        limb.sway = &sway;
        anchor = sway.parent;
    }
    return limb;
}

Vec2 CompactWind::at(Vec3 position, Anchor anchor, float flutter) const {
    const Limb limb = limb_at(position, anchor);
    const Sway sway = limb.sway != nullptr ? *limb.sway : Sway{};
    const float pace = std::clamp(std::round((sway.flexibility - 40) / 5), 0.F, 63.F);
    const float reach = std::round(510 * std::sqrt(saturate(limb.reach / most_reach_)));
    // V stays within half precision even where a program stores it as 1 - V.
    return {std::round(sway.phase / kPhaseStep) + 64 * pace - 2048,
            std::round(7 * flutter) + 8 * reach - 2040};
}

WindUniforms CompactWind::uniforms() const {
    constexpr float kFlutterOfSize = 0.004F;
    const Scene& scene = tree_.document.scene;
    const Sway& trunk = (*tree_.sway)[0];
    return {{"wind", {scene.wind.x, scene.wind.y, scene.wind.z}},
            {"wind_gusts", {scene.gusts}},
            {"wind_tempo", {scene.wind_tempo}},
            {"wind_reach", {most_reach_}},
            {"wind_unison", {swing_}},
            {"wind_flutter", {kFlutterOfSize * tree_.skeleton->scale}},
            {"wind_trunk", {trunk_bend_, trunk.phase, trunk.rate}}};
}

}  // namespace tw
