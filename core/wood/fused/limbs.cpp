#include "core/wood/fused/limbs.h"

#include "core/base/jobs.h"
#include "core/structure/environment/surfaces.h"
#include "core/structure/steps/roots.h"

namespace tw {
namespace {

// By stem: the thickest child that starts at its tip and is nearly as thick, or kNoStem.
std::vector<std::uint32_t> find_heirs(const Skeleton& tree) {
    std::vector<std::uint32_t> heirs(tree.stems.size(), kNoStem);
    const auto radius_of = [&](std::uint32_t stem) {
        return tree.nodes[tree.stems[stem].first_node].radius;
    };
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (stem.parent == kNoStem || stem.vine_layer != 0 || stem.is_root) continue;
        const Node& tip = tree.nodes_of(tree.stems[stem.parent]).back();
        std::uint32_t& heir = heirs[stem.parent];
        if (stem.attachment >= tip.arc - 0.05F * tip.radius && radius_of(index) >= tip.radius / 2 &&
            (heir == kNoStem || radius_of(index) > radius_of(heir)))
            heir = index;
    }
    return heirs;
}

// At steps of about half a radius, so that smoothing by neighbours rounds every corner enough.
void append_sections(const Skeleton& tree, std::uint32_t index, Vec2 arcs, const LimbChoice& choice,
                     std::vector<Section>& out) {
    constexpr float kMostSteps = 300;
    constexpr float kLeastStep = 0.002F;  // Of the tree's size.
    const float least_radius = choice.least_radius;
    const float least_step =
        !choice.wanted.empty() && choice.wanted[index] != 0 ? 0 : kLeastStep * tree.scale;
    const Stem& stem = tree.stems[index];
    const std::span<const Node> nodes = tree.nodes_of(stem);
    for (float arc = arcs.x;;) {
        const Node node = node_at(nodes, arc);
        const float radius = std::max(node.radius, least_radius);
        if (out.empty() || glm::distance(out.back().position, node.position) > radius / 100)
            out.push_back({.position = node.position,
                           .radius = radius,
                           .anchor = make_anchor(index, arc / stem.span)});
        const float step = std::max({0.5F * radius, (arcs.y - arcs.x) / kMostSteps, least_step});
        float next = arc + 1.3F * step < arcs.y ? arc + step : arcs.y;
        // A step that is longer than the wood is thick would cut a corner that twigs start on.
        const auto corner = std::ranges::upper_bound(nodes, arc + radius / 2, {}, &Node::arc);
        if (step > 2 * radius && corner != nodes.end()) next = std::min(next, corner->arc);
        if (!(next > arc)) return;
        arc = next;
    }
}

void smooth_sections(std::vector<Section>& sections) {
    constexpr int kRounds = 5;
    for (int round = 0; round < kRounds; ++round) {
        Section before = sections[0];
        for (std::size_t i = 1; i + 1 < sections.size(); ++i) {
            const Section own = sections[i];
            // Thin wood is sampled coarsely, and must keep to the line that its twigs start on.
            const float weight =
                0.5F *
                saturate(1.2F * own.radius /
                         (glm::distance(before.position, sections[i + 1].position) + 1e-12F));
            sections[i].position =
                mix(own.position, (before.position + sections[i + 1].position) / 2.F, weight);
            sections[i].radius =
                mix(own.radius, (before.radius + sections[i + 1].radius) / 2, weight / 2);
            before = own;
        }
    }
}

// A root that sank by degrees would show as a point. It keeps its back well above the ground, and
// then dives.
void keep_proud(std::vector<Section>& root, Vec3 ground_normal) {
    constexpr float kLevel = 0.2F;  // These are depths of its middle, in its radii.
    constexpr Vec2 kDive(1, 1.45F);
    Vec3 before = root[0].position;
    for (Section& own : root) {
        const Vec3 way = normalize_or(own.position - std::exchange(before, own.position), kUp);
        const float depth = -glm::dot(own.position, ground_normal) / own.radius;
        own.position +=
            ground_normal *
            (own.radius * std::max(depth - kLevel, 0.F) * smoothstep(kDive.y, kDive.x, depth) *
             smoothstep(0.8F, 0.5F, std::abs(glm::dot(way, ground_normal))));
    }
}

// A root spreads against stone, once it is clear of the wood that bears it.
void press_against(const Surfaces& stone, std::vector<Section>& root) {
    constexpr float kReach = 2;  // In its radii.
    for (Section& own : root) {
        if (const std::optional<Contact> near = stone.nearest(own.position, kReach * own.radius))
            own.pressed = near->normal * (smoothstep(kReach, 1, near->distance / own.radius) *
                                          smoothstep(2, 5, own.arc / root[0].radius));
    }
}

void frame_sections(std::vector<Section>& sections, float twist) {
    Vec3 side(0, 0, -1);  // So a trunk's seam is at the back.
    for (std::size_t i = 0; i < sections.size(); ++i) {
        Section& own = sections[i];
        const Section& before = sections[i == 0 ? 0 : i - 1];
        const float step = glm::distance(before.position, own.position);
        own.bare_radius = own.radius;
        own.arc = i == 0 ? 0 : before.arc + step;
        own.tangent = normalize_or(
            sections[std::min(i + 1, sections.size() - 1)].position - before.position, kUp);
        side +=
            glm::cross(own.tangent, side) *
            std::clamp(twist * step / std::max(own.radius, sections[0].radius / 2), -0.3F, 0.3F);
        side -= own.tangent * glm::dot(side, own.tangent);
        own.side = side =
            glm::length(side) > 0.01F ? glm::normalize(side) : perpendicular(own.tangent);
    }
}

class LimbTracer {
public:
    LimbTracer(const Skeleton& tree, const Document& document, const LimbChoice& choice)
        : tree_(tree),
          document_(document),
          wood_(aged_wood(document)),
          choice_(choice),
          heirs_(find_heirs(tree)) {}

    Limbs trace() {
        Limbs limbs{{}, std::vector<int>(tree_.stems.size(), -1)};
        std::vector<std::uint32_t> firsts;
        const std::vector<std::uint8_t> wounded = wounded_stems();
        // At full detail, wounded stems and all that bears them are sure of a place.
        std::size_t reserved = 0;
        const auto is_reserved = [&](std::uint32_t index) {
            const std::uint32_t parent = tree_.stems[index].parent;
            return choice_.keeps_wounds && wounded[index] != 0 &&
                   (parent == kNoStem || heirs_[parent] != index);
        };
        for (std::uint32_t index = 0; index < wounded.size(); ++index)
            reserved += is_reserved(index) ? 1 : 0;
        for (const std::uint32_t index : chosen_stems(wounded)) {
            const Stem& stem = tree_.stems[index];
            const bool has_room =
                firsts.size() + (is_reserved(index) || firsts.empty() ? 0 : reserved) <
                choice_.most;
            if (limbs.of_stem[index] >= 0 || !has_room) continue;
            reserved -= is_reserved(index) ? 1 : 0;
            limbs.all.push_back({.host = stem.parent == kNoStem ? -1 : limbs.of_stem[stem.parent]});
            for (std::uint32_t part = index; part != kNoStem; part = heirs_[part])
                limbs.of_stem[part] = static_cast<int>(firsts.size());
            firsts.push_back(index);
        }
        for_each_chunk(firsts.size(), 8, [&](Chunk chunk) {
            for (std::size_t limb = chunk.begin; limb < chunk.end; ++limb)
                shape(firsts[limb], limbs.all[limb]);
        });
        add_buttresses(limbs);
        add_marks(limbs);
        for (Limb& limb : limbs.all) {
            if (limb.host >= 0) seat_in_host(limbs.all[limb.host], limb);
        }
        return limbs;
    }

private:
    // By stem: whether it, or any that it bears, has a break or a scar.
    std::vector<std::uint8_t> wounded_stems() const {
        std::vector<Key> keys;
        for (const StemEdit& edit : document_.edits) {
            if (edit.is_wound()) keys.push_back(edit.stem);
        }
        std::ranges::sort(keys);
        std::vector<std::uint8_t> wounded(tree_.stems.size());
        for (std::size_t index = wounded.size(); index-- > 0;) {
            const Stem& stem = tree_.stems[index];
            if (std::ranges::binary_search(keys, stem.key) ||
                (!choice_.wanted.empty() && choice_.wanted[index] != 0))
                wounded[index] = 1;
            if (stem.parent != kNoStem) wounded[stem.parent] |= wounded[index];
        }
        return wounded;
    }

    // Roots and stubs are looked at from close by, so they count as thicker than they are.
    std::vector<std::uint32_t> chosen_stems(std::span<const std::uint8_t> wounded) const {
        constexpr float kTieBreak = 1e-3F;  // Keeps thick before thin among those that are raised.
        std::vector<float> worth(tree_.stems.size());
        std::vector<std::uint32_t> order;
        for (std::size_t index = worth.size(); index-- > 0;) {
            const Stem& stem = tree_.stems[index];
            const float diameter = 2 * tree_.nodes[stem.first_node].radius;
            const bool is_near =
                stem.is_root || (stem.level == 1 && stem.length < stem.span / 2 && !stem.is_fork);
            const bool is_raised =
                stem.parent == kNoStem || wounded[index] != 0 ||
                (is_near && stem.vine_layer == 0 && diameter > choice_.thinnest / 3);
            worth[index] = std::max({worth[index], stem.vine_layer != 0 ? -1 : diameter,
                                     is_raised ? choice_.thinnest + kTieBreak * diameter : 0});
            if (worth[index] < choice_.thinnest) continue;
            order.push_back(index);
            if (stem.parent != kNoStem)
                worth[stem.parent] = std::max(worth[stem.parent], worth[index]);
        }
        std::ranges::sort(order, {},
                          [&](std::uint32_t index) { return std::pair(-worth[index], index); });
        return order;
    }

    void shape(std::uint32_t first, Limb& limb) const {
        const Stem& stem = tree_.stems[first];
        const std::span<const Node> nodes = tree_.nodes_of(stem);
        // A fork begins a little way back, so that it peels away smoothly.
        if (stem.is_fork)
            append_sections(tree_, stem.parent,
                            {std::max(stem.attachment - 1.5F * nodes[0].radius,
                                      tree_.nodes_of(tree_.stems[stem.parent])[0].arc),
                             stem.attachment},
                            choice_, limb.sections);
        for (std::uint32_t part = first; part != kNoStem; part = heirs_[part]) {
            const Stem& own = tree_.stems[part];
            const std::span<const Node> line = tree_.nodes_of(own);
            append_sections(tree_, part, {line[0].arc, line.back().arc}, choice_, limb.sections);
            const bool is_cut = line.back().arc < 0.999F * own.span;
            limb.end = !is_cut ? LimbEnd::tip : own.is_broken ? LimbEnd::broken : LimbEnd::sawn;
        }
        if (limb.sections.size() == 1) {
            limb.sections.resize(2, limb.sections[0]);
            limb.sections[1].position.y += limb.sections[0].radius;
        }
        const Surfaces* ground =
            tree_.touches && tree_.touches->has_ground() ? tree_.touches.get() : nullptr;
        const Node foot = node_at(nodes, 0);
        limb.ground_normal =
            glm::normalize(kUp - (ground != nullptr && stem.parent == kNoStem
                                      ? ground->rise_around(foot.position, 1.5F * foot.radius)
                                      : ground_rise(wood_)));
        if (stem.is_root && ground == nullptr) keep_proud(limb.sections, limb.ground_normal);
        smooth_sections(limb.sections);
        frame_sections(limb.sections, std::tan(std::clamp(wood_.twist, -60.F, 60.F) * kDegree));
        if (stem.is_root && stem.clings && ground != nullptr) press_against(*ground, limb.sections);
        limb.key = stem.key;
        limb.is_root = stem.is_root;
        limb.fluting = std::min(wood_.fluting + (stem.is_root ? 0.5F : 0), 1.5F);
        limb.lobes = stem.lobes;
        limb.lobe_depth = std::min(stem.lobe_depth, 0.5F);
        limb.girth = std::max(stem.parent == kNoStem ? bole_radius(nodes) : nodes[0].radius,
                              choice_.least_radius);
    }

    // They come from the skeleton, so a coarse surface that leaves its roots out has them too.
    void add_buttresses(Limbs& limbs) const {
        for (const Stem& stem : tree_.stems) {
            if (!stem.is_root || stem.level != 1 || limbs.of_stem[stem.parent] < 0) continue;
            Limb& trunk = limbs.all[limbs.of_stem[stem.parent]];
            const std::span<const Node> root = tree_.nodes_of(stem);
            const bool is_prop = stem.attachment > (0.4F + 0.6F * wood_.buttress) * trunk.girth;
            // A drawn root may leave the trunk below the ground, where arcs are negative.
            const float height = 3 * std::max(stem.attachment, 0.F) + 1e-6F;
            if (!is_prop)
                trunk.buttresses.push_back(
                    {normalize_or((root[1].position - root[0].position) * Vec3(1, 0, 1), {1, 0, 0}),
                     1.9F * wood_.buttress * root[0].radius, height});
        }
    }

    void add_marks(Limbs& limbs) const {
        for (std::size_t index = 0; index < document_.edits.size(); ++index) {
            const StemEdit& edit = document_.edits[index];
            const auto stem = edit.scar == ScarKind::none
                                  ? tree_.stems.end()
                                  : std::ranges::find(tree_.stems, edit.stem, &Stem::key);
            if (stem == tree_.stems.end() || limbs.of_stem[stem - tree_.stems.begin()] < 0)
                continue;
            Limb& limb = limbs.all[limbs.of_stem[stem - tree_.stems.begin()]];
            const Vec3 mark = node_at(tree_.nodes_of(*stem), edit.scar_at * stem->span).position;
            const float arc = std::ranges::min_element(limb.sections, {}, [&](const Section& own) {
                                  return glm::distance(own.position, mark);
                              })->arc;
            // A burl on thin wood is a gall that is thicker than the limb.
            constexpr float kGallOfTree = 0.006F;
            constexpr float kGallInGirths = 2;
            const float gall =
                edit.scar_size * std::min(kGallOfTree * tree_.scale, kGallInGirths * limb.girth);
            limb.fine_arcs.push_back(arc);
            limb.marks.push_back({index, arc, edit.scar == ScarKind::burl ? gall : 0});
            for (Section& section : limb.sections)
                section.radius = std::hypot(section.radius, limb.marks.back().gall_at(section.arc));
        }
    }

    // It is narrowed while it is inside its host, or one as thick would cut that in two. Returns
    // the section at which its middle comes out.
    Section bury_in_host(const Limb& host, Limb& limb) const {
        LimbProbe probe(host, limb.host_arc);
        Section exit = limb.sections[0];
        bool is_inside = true;
        for (Section& section : limb.sections) {
            const Section under = host.at(probe.find(section.position).place.y);
            const float apart = glm::distance(under.position, section.position);
            if (is_inside) exit = section;
            is_inside = is_inside && apart < under.radius;
            if (apart > 3 * under.radius) break;
            section.radius =
                std::max(std::min(section.radius, 0.55F * under.radius + 0.45F * apart),
                         choice_.least_radius);
        }
        return exit;
    }

    void seat_in_host(Limb& host, Limb& limb) const {
        constexpr float kFlare = 0.52F;
        constexpr float kFlareLength = 2.2F;  // In girths.
        const Vec3 foot = limb.sections[0].position;
        limb.host_arc = std::ranges::min_element(host.sections, {}, [&](const Section& own) {
                            return glm::dot(own.position - foot, own.position - foot);
                        })->arc;
        const Section exit = bury_in_host(host, limb);
        const Vec2 place = LimbProbe(host, limb.host_arc).find(exit.position).place;
        const Section under = host.at(place.y);
        limb.exit_arc = exit.arc;
        limb.host_radius = under.radius;
        const float slightness = limb.is_root ? 0 : saturate(1 - square(limb.girth / under.radius));
        if (slightness > 0) host.sockets.push_back({place, limb.girth, slightness});
        // Its seam goes in its crotch, so that the grain can run on from the wood below.
        const float seam =
            exit.turn_towards(limb.is_root && !host.is_root ? -under.tangent : under.tangent);
        // A twig on thick wood stands on a knuckle.
        const float flare = kFlare * document_.mesh.collar * slightness *
                            (1 + smoothstep(0.3F, 0.05F, limb.girth / under.radius));
        for (Section& section : limb.sections) {
            section.side = section.outward(seam);
            const float beyond =
                std::max(section.arc - exit.arc, 0.F) / (kFlareLength * limb.girth);
            section.radius *= 1 + flare / (1 + beyond + beyond * beyond * beyond);
        }
    }

    const Skeleton& tree_;
    const Document& document_;
    Wood wood_;
    LimbChoice choice_;
    std::vector<std::uint32_t> heirs_;
};

}  // namespace

Limbs trace_limbs(const Skeleton& tree, const Document& document, const LimbChoice& choice) {
    return LimbTracer(tree, document, choice).trace();
}

}  // namespace tw
