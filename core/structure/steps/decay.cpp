#include "core/structure/steps/decay.h"

#include "core/structure/steps/hand_edits.h"

namespace tw {
namespace {

// Saved trees depend on these numbers. They are apart from any generator's.
enum class DecayDraw : std::uint8_t { fate = 215, stub = 216 };

// How many twigs end above each place, as a share of the most that do above any.
class Overhead {
public:
    explicit Overhead(const Skeleton& tree)
        : box_(tree.bounds.grown(1e-4F)), counts_(std::size_t{kSide} * kSide * kSide) {
        for (const Stem& stem : tree.stems) ++counts_[cell_of(tree.nodes_of(stem).back().position)];
        // Shade spreads as it falls.
        for (int y = kSide - 2; y >= 0; --y) {
            for (int column = 0; column < kSide * kSide; ++column) {
                const glm::ivec3 cell(column % kSide, y, column / kSide);
                for (const glm::ivec3 step :
                     {glm::ivec3(0, 1, 0), {1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}})
                    counts_[index_of(cell)] += counts_[index_of(cell + step)] / 5;
            }
        }
        most_ = std::ranges::max(counts_);
    }

    float at(Vec3 point) const { return counts_[cell_of(point)] / most_; }

private:
    static constexpr int kSide = 8;

    static std::size_t index_of(glm::ivec3 cell) {
        cell = glm::clamp(cell, 0, kSide - 1);
        return cell.y + kSide * (cell.x + kSide * cell.z);
    }
    std::size_t cell_of(Vec3 point) const {
        return index_of((point - box_.lower) / box_.size() * float{kSide});
    }

    Box box_;
    std::vector<float> counts_;
    float most_ = 1;
};

bool is_limb(const Stem& stem) {
    return !stem.is_fork && !stem.is_root && (stem.level == 1 || stem.level == 2);
}

// The most shaded of each level die, with a random spread.
std::vector<std::uint8_t> killed_by_shade(const Skeleton& tree, float share) {
    constexpr float kLuck = 0.35F;
    std::vector<std::uint8_t> is_dead(tree.stems.size());
    const Overhead overhead(tree);
    const auto shade_on = [&](std::span<const Node> nodes) {
        return overhead.at(nodes[0].position) + overhead.at(nodes.back().position);
    };
    for (const int level : {1, 2}) {
        std::vector<std::pair<float, std::uint32_t>> risks;
        for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
            const Stem& stem = tree.stems[index];
            if (is_limb(stem) && stem.level == level)
                risks.emplace_back(
                    shade_on(tree.nodes_of(stem)) + kLuck * uniform(stem.key, DecayDraw::fate),
                    index);
        }
        std::ranges::sort(risks, std::greater());
        risks.resize(round_to_int(share * static_cast<float>(risks.size())));
        for (const auto& risk : risks) is_dead[risk.second] = 1;
    }
    return is_dead;
}

// A twig is as old as the wood that it grows on, and few last until that is thick.
bool is_shed(const Skeleton& tree, const Stem& stem, float share, float thickest_limb) {
    if (stem.is_fork || stem.level < 2) return false;
    const float host = node_at(tree.nodes_of(tree.stems[stem.parent]), stem.attachment).radius;
    return tree.nodes[stem.first_node].radius < 0.6F * host &&
           unit_field(derive(stem.key, DecayDraw::fate), 3) <
               share * smoothstep(0.22F * thickest_limb, 0.52F * thickest_limb, host);
}

// Dead wood soon drops its tip and most of its twigs.
std::vector<StemEdit> damage_to(const Skeleton& tree, const Wood& wood) {
    constexpr float kDropped = 0.6F;
    std::vector<std::uint8_t> is_dead = killed_by_shade(tree, wood.dead);
    std::vector<StemEdit> edits;
    float thickest_limb = 1e-9F;
    for (const Stem& stem : tree.stems) {
        if (stem.level == 1)
            thickest_limb = std::max(thickest_limb, tree.nodes[stem.first_node].radius);
    }
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        const Key draws = derive(stem.key, DecayDraw::fate);
        const bool is_on_dead = stem.parent != kNoStem && is_dead[stem.parent] != 0;
        if (is_shed(tree, stem, wood.shedding, thickest_limb)) {
            edits.push_back({.stem = stem.key, .keep = 0});
        } else if (is_on_dead) {
            is_dead[index] = 1;
            edits.push_back({.stem = stem.key,
                             .keep = unit_field(draws, 1) < kDropped
                                         ? 0
                                         : mix(0.4F, 0.9F, unit_field(draws, 2)),
                             .is_broken = true});
        } else if (is_dead[index] != 0) {
            edits.push_back({.stem = stem.key,
                             .keep = mix(0.35F, 0.8F, unit_field(draws, 2)),
                             .is_dead = true,
                             .is_broken = true});
        } else if (is_limb(stem) && unit_field(draws, 1) < wood.breaks) {
            edits.push_back({.stem = stem.key,
                             .keep = mix(0.15F, 0.45F, unit_field(draws, 2)),
                             .is_broken = true});
        }
    }
    return edits;
}

// Most are dead and splintered, and the rest were sawn.
void add_stubs(int count, Skeleton& tree) {
    constexpr float kFormerLengths = 4;
    const Stem trunk = tree.stems[0];
    for (int stub = 0; stub < count; ++stub) {
        const Key key = derive(trunk.key, DecayDraw::stub, stub);
        const Key shape = derive(key, DecayDraw::stub);
        const std::span<const Node> nodes = tree.nodes_of(trunk);
        const Node foot = node_at(nodes, nodes.back().arc * mix(0.12F, 0.6F, unit_field(key, 0)));
        const Vec3 along = direction_at(nodes, foot.arc);
        const Vec3 out =
            glm::angleAxis(
                kGoldenAngle * static_cast<float>(stub) + kTau * unit_field(trunk.key, 1), along) *
            perpendicular(along);
        const Vec3 way = glm::normalize(out + along * mix(0.15F, 0.7F, unit_field(key, 1)));
        const bool is_sawn = unit_field(key, 2) < 0.3F;
        const float radius = foot.radius * mix(0.1F, 0.28F, unit_field(shape, 0));
        const float length = 1.15F * foot.radius / glm::dot(way, out) +
                             radius * (is_sawn ? 1.8F : mix(3.F, 9.F, unit_field(shape, 1)));
        if (radius <= 0) continue;
        tree.add_stem({.key = key,
                       .parent = 0,
                       .attachment = foot.arc,
                       .span = kFormerLengths * length,
                       .level = 1,
                       .is_dead = !is_sawn,
                       .is_broken = !is_sawn},
                      std::array{Node{foot.position, 1.15F * radius, 0},
                                 Node{foot.position + way * length, 0.85F * radius, length}});
    }
}

}  // namespace

void add_decay(const Skeleton& in, const Wood& wood, Skeleton& out) {
    apply_edits(in, damage_to(in, wood), out);
    add_stubs(wood.stubs, out);
}

}  // namespace tw
