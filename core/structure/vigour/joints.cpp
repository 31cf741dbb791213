#include "core/structure/vigour/joints.h"

#include <unordered_set>

#include "core/base/powers.h"
#include "core/structure/growth/rules.h"

namespace tw::vigour {
namespace {

// By the pipe model (Shinozaki et al. 1964), a stem thickens with all that it has ever borne. A
// trunk has its girth from its age, and thins from there to twigs of a true size.
std::vector<float> radii_of(const Stand& stand, const Growth& growth, std::span<const Vec3> tips,
                            float age) {
    constexpr float kTwigOfShoot = 0.0034F;  // Its radius, by the species' shoot length.
    constexpr float kHeldBack = 0.42F;
    constexpr float kTwigLength = 0.4F;
    std::vector<float> radii(tips.size());
    for (std::size_t index = tips.size(); index-- > 0;) {
        const Internode& node = stand.wood[index];
        radii[index] += node.lost;
        if (node.parent == kNoJoint) continue;
        radii[node.parent] += radii[index] += glm::distance(tips[index], tips[node.parent]);
    }
    struct Taper {
        float radius;
        float wood;
        float years;
        float power;
    };
    std::vector<Taper> tapers(stand.trunks.size());
    for (std::size_t index = 0; index < tips.size(); ++index) {
        const Internode& node = stand.wood[index];
        Taper& taper = tapers[node.trunk];
        if (node.parent == kNoJoint) {
            const Trunk& trunk = stand.trunks[node.trunk];
            const Vec2 thriving = mix(trunk.last_thriving, trunk.thriving, stand.grown_at(age));
            taper.years = std::max(age - trunk.planted, 0.05F);
            taper.radius = growth::trunk_radius(growth, taper.years) * thriving.x / thriving.y;
            taper.wood =
                std::max(radii[index] / static_cast<float>(growth.architecture.stems), 1e-6F);
            taper.power =
                std::clamp(std::log(taper.radius / (kTwigOfShoot * growth.habit.segment_length)) /
                               std::log(taper.wood / kTwigLength + 2),
                           0.3F, 0.6F);
        }
        const float years = std::clamp(age - node.born, 0.3F, std::max(taper.years, 0.3F));
        radii[index] =
            growth.scale * taper.radius *
            power_of(std::min(years / taper.years, 1.F), 1 - growth.pipe_model) *
            power_of(std::max(radii[index], std::min(kTwigLength, taper.wood)) / taper.wood,
                     taper.power * growth.pipe_model);
        // A strict leader keeps the wood for itself, and its boughs stay slender.
        const float twig = growth.scale * kTwigOfShoot * growth.habit.segment_length;
        if (node.order > 0 && radii[index] > twig)
            radii[index] = mix(radii[index], twig, kHeldBack * square(growth.apical_control));
    }
    return radii;
}

// Regrowth is a small share of all that a cut tree has borne, but must still hold itself up.
void stiffen_regrowth(const Stand& stand, std::span<const Vec3> tips, float metres,
                      std::span<float> radii) {
    constexpr float kRadiusALength = 0.0045F;
    std::vector<float> lengths(tips.size());  // To its furthest tip.
    for (std::size_t index = tips.size(); index-- > 0;) {
        const Internode& node = stand.wood[index];
        if (node.parent == kNoJoint || !stand.trunks[node.trunk].is_managed) continue;
        const float length = lengths[index] + glm::distance(tips[index], tips[node.parent]);
        lengths[node.parent] = std::max(lengths[node.parent], length);
        radii[index] = std::max(radii[index], kRadiusALength * metres * length);
    }
}

// Wood is laid thickest on the inside of a bend, so a limb outgrows the kinks that it had as a
// twig.
void straighten(std::span<Joint> joints) {
    constexpr float kRadiiOfBend = 2.5F;
    constexpr int kRounds = 3;
    std::vector<std::uint32_t> next(joints.size(), kNoJoint);
    for (std::uint32_t index = 0; index < joints.size(); ++index) {
        const std::uint32_t parent = joints[index].parent;
        if (parent != kNoJoint &&
            (next[parent] == kNoJoint || joints[index].radius > joints[next[parent]].radius))
            next[parent] = index;
    }
    std::vector<std::pair<std::uint32_t, float>> bends;
    for (std::uint32_t index = 0; index < joints.size(); ++index) {
        const Joint& joint = joints[index];
        if (joint.parent == kNoJoint || next[index] == kNoJoint) continue;
        const float span =
            glm::distance(joints[joint.parent].position, joints[next[index]].position);
        const float share = kRadiiOfBend * joints[next[index]].radius / (span + 1e-9F);
        if (share > 0.1F) bends.emplace_back(index, std::min(share - 0.1F, 0.6F));
    }
    for (int round = 0; round < kRounds; ++round) {
        for (const auto& [index, share] : bends) {
            Joint& joint = joints[index];
            const Vec3 from = joints[joint.parent].position;
            const Vec3 chord = joints[next[index]].position - from;
            const float along = std::clamp(
                glm::dot(joint.position - from, chord) / (glm::dot(chord, chord) + 1e-20F), 0.1F,
                0.9F);
            joint.position = mix(joint.position, from + chord * along, share);
        }
    }
}

// Each cut leaves its stubs on a knuckle, and the wood swells over them.
void add_knuckle(const Internode& node, std::uint32_t joint, GrownJoints& out) {
    constexpr float kMostSwelling = 0.75F;
    constexpr float kCutsToSwell = 4;
    constexpr int kMostStubs = 14;
    std::vector<Joint>& joints = out.graph.joints;
    const Joint neck = joints[joint];
    const Vec3 run = neck.position - joints[neck.parent].position;
    const Vec3 along = normalize_or(run, kUp);
    const float radius =
        neck.radius *
        (1 + kMostSwelling * (1 - std::exp(-static_cast<float>(node.cuts - 1) / kCutsToSwell)));
    const auto add = [&](Key key, Vec3 position, float own, std::uint32_t parent, bool continues) {
        joints.push_back({key, position, own, parent, continues, false, true});
        out.shoots.push_back({kHuge, 0, false});
        return static_cast<std::uint32_t>(joints.size() - 1);
    };
    joints[joint].radius = radius;
    const Key key = derive(node.key, Draw::stub);
    const std::uint32_t brow =
        add(key, neck.position + along * (0.55F * radius), 0.85F * radius, joint, true);
    add(derive(key, Draw::stub), neck.position + along * (0.95F * radius), 0.4F * radius, brow,
        true);
    for (int stub = 0; stub < std::min(2 * (node.cuts - 1), kMostStubs); ++stub) {
        const Key own = derive(key, Draw::next, stub);
        const Vec3 way = growth::tilted(along, mix(0.7F, 1.9F, unit_field(own, 0)),
                                        kGoldenAngle * static_cast<float>(stub));
        add(own, neck.position + way * (radius * mix(1.15F, 1.45F, unit_field(own, 1))),
            radius * mix(0.25F, 0.45F, unit_field(own, 2)), joint, false);
    }
}

// Some of the branches that a limb has shed still stand as dead stubs.
void add_stub(const Internode& node, float metres, std::uint32_t joint, GrownJoints& out) {
    constexpr float kLeastLost = 3;
    constexpr float kChance = 0.3F;
    constexpr float kRadiusOfLost = 0.0078F;
    const Key key = derive(node.key, Draw::stub);
    std::vector<Joint>& joints = out.graph.joints;
    const Joint host = joints[joint];
    if (node.lost < kLeastLost || node.cuts > 0 || host.parent == kNoJoint ||
        unit_field(key, 0) > kChance)
        return;
    const float radius =
        std::min(kRadiusOfLost * metres * std::sqrt(node.lost), 0.3F * host.radius);
    const Vec3 way = growth::tilted(normalize_or(host.position - joints[host.parent].position, kUp),
                                    mix(0.8F, 1.3F, unit_field(key, 1)), kTau * unit_field(key, 2));
    const float length = radius * mix(3.F, 26.F, square(unit_field(key, 3)));
    const Vec3 knee = host.position + way * (1.2F * host.radius + length / 2);
    const Key end = derive(key, Draw::stub);
    joints.push_back({key, knee, radius, joint, false, true});
    joints.push_back({end, knee + (way + 0.4F * growth::scatter(end)) * (length / 2), 0.7F * radius,
                      static_cast<std::uint32_t>(joints.size() - 1), true, false, true, true});
    out.shoots.resize(joints.size(), {kHuge, 0, false});
}

Vigour vigour_of(const Bud& bud) {
    constexpr Vec2 kWeakAndStrong(0.3F, 1);
    const float vigour = bud.vigour * bud.light + bud.juvenile;
    return vigour < kWeakAndStrong.x || bud.role == Role::spur ? Vigour::weak
           : vigour > kWeakAndStrong.y                         ? Vigour::strong
                                                               : Vigour::usual;
}

// From its parent's joint. Nothing for a shoot that has only just begun, which would be wider than
// it is long.
std::optional<Vec3> run_of(const Stand& stand, std::uint32_t index, Vec3 run,
                           std::span<const float> radii) {
    constexpr float kLeastRadii = 4;
    constexpr float kOfKnuckle = 1.5F;
    const std::uint32_t parent = stand.wood[index].parent;
    const bool is_new = index >= stand.drops.size() && stand.years() > 0;
    if (is_new && stand.wood[parent].parent != kNoJoint &&
        glm::length(run) < kLeastRadii * radii[index])
        return {};
    // A twig on thick wood starts at the bark, and not at the pith.
    const float buried = radii[parent] * saturate(1 - 4 * radii[index] / radii[parent]) *
                         (stand.wood[parent].is_knuckle ? kOfKnuckle : 1);
    return run + normalize_or(run, kUp) * buried;
}

// `places` has the joint of each internode, if it has one.
void add_buds_and_scars(const Stand& stand, float metres, std::span<const std::uint32_t> places,
                        GrownJoints& out) {
    for (const Bud& bud : stand.buds) {
        const std::uint32_t joint = places[bud.node];
        if (joint == kNoJoint) continue;
        out.shoots[joint].light = bud.light;
        out.shoots[joint].is_end |= bud.is_open && !bud.is_first;
        if (bud.is_open)
            out.graph.joints[joint].vigour =
                stand.is_hedge(stand.trunks[stand.wood[bud.node].trunk]) ? Vigour::weak
                                                                         : vigour_of(bud);
    }
    for (std::uint32_t index = 0; index < places.size(); ++index) {
        const Internode& node = stand.wood[index];
        const Trunk& trunk = stand.trunks[node.trunk];
        if (places[index] == kNoJoint) continue;
        if (node.is_knuckle && node.cuts > 1) add_knuckle(node, places[index], out);
        if (!trunk.is_managed && node.tip.y > trunk.room.bole)
            add_stub(node, metres, places[index], out);
    }
}

}  // namespace

GrownJoints joints_of(const Stand& stand, const Document& document, float age) {
    const Growth& growth = document.growth;
    const Buffer<Vec3> tips = stand.tips_at(stand.grown_at(age));
    std::vector<float> radii = radii_of(stand, growth, tips, age);
    const float metres = growth.habit.segment_length * growth.scale;
    if (std::ranges::any_of(stand.trunks, &Trunk::is_managed))
        stiffen_regrowth(stand, tips, metres, radii);
    const int only =
        document.grove.empty() ? 0 : std::min<int>(growth.only_trunk, std::ssize(stand.trunks));
    std::unordered_set<Key> named;
    for (const StemEdit& edit : document.edits) named.insert(edit.stem);
    for (const EarlierCut& cut : document.earlier_cuts) named.insert(cut.stem);

    GrownJoints out{{.flare = growth.flare}};
    std::vector<Joint>& joints = out.graph.joints;
    joints.reserve(tips.size());
    std::vector<std::uint32_t> places(tips.size(), kNoJoint);
    for (std::uint32_t index = 0; index < tips.size(); ++index) {
        const Internode& node = stand.wood[index];
        if (only > 0 && node.trunk != only - 1) continue;
        Joint joint{node.key, only > 0 ? Vec3(0) : node.tip * metres,     radii[index], kNoJoint,
                    false,    !named.empty() && named.contains(node.key), node.cuts > 0};
        if (node.parent != kNoJoint) {
            const std::optional<Vec3> run =
                run_of(stand, index, (tips[index] - tips[node.parent]) * metres, radii);
            if (!run || places[node.parent] == kNoJoint) continue;
            // Regrowth starts stems of its own, so that a later edit of one leaves the cut alone.
            joint.is_named |= stand.wood[node.parent].cuts > 0;
            joint.parent = places[node.parent];
            joint.position = joints[joint.parent].position + *run;
        }
        places[index] = joints.size();
        joints.push_back(joint);
        out.shoots.push_back({age - node.born, 0, false});
    }
    straighten(joints);
    add_buds_and_scars(stand, metres, places, out);
    return out;
}

}  // namespace tw::vigour
