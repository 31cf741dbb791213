#include "core/wood/twig_detail.h"

namespace tw {
namespace {

constexpr int kTwigDraw = 223;
// These are in the radii of a tip. Wood beyond the second is a limb, which is left alone.
constexpr float kCurvedBelow = 14;
constexpr float kLimbFrom = 32;

// Hermite's cubic through the nodes, which strays at most `most` from the straight pieces.
Vec3 curve_at(std::span<const Node> nodes, float arc, float most) {
    const auto [i, t] = place_on(nodes, arc);
    const Vec3 run = nodes[i + 1].position - nodes[i].position;
    const auto slope = [&](std::size_t piece) {
        return (normalize_or(nodes[piece + 1].position - nodes[piece].position, Vec3(0)) *
                    glm::length(run) +
                run) /
               2.F;
    };
    const Vec3 bow =
        mix(slope(i == 0 ? i : i - 1) - run, run - slope(i + 2 < nodes.size() ? i + 1 : i), t) *
        (t * (1 - t));
    return nodes[i].position + run * t +
           bow * (most / std::sqrt(glm::dot(bow, bow) + square(most) + 1e-20F));
}

class TwigDetailer {
public:
    TwigDetailer(const Skeleton& tree, float tip_radius)
        : tree_(tree), tip_(tip_radius), goes_on_(tree.stems.size()) {
        out_.start_from(tree);
        out_.stems = tree.stems;
        out_.nodes = tree.nodes;
        out_.bounds = tree.bounds;
        for (const Stem& stem : tree.stems) {
            if (stem.parent != kNoStem &&
                stem.attachment >= 0.999F * tree.nodes_of(tree.stems[stem.parent]).back().arc)
                goes_on_[stem.parent] = 1;
        }
    }

    Skeleton detail(std::span<const float> pixels) {
        std::vector<std::uint8_t> is_moved(tree_.stems.size());
        for (std::uint32_t index = 0; index < tree_.stems.size(); ++index) {
            const Stem& stem = tree_.stems[index];
            if (stem.parent != kNoStem && is_moved[stem.parent] != 0) {
                out_.nodes[stem.first_node].position +=
                    node_at(out_.nodes_of(out_.stems[stem.parent]), stem.attachment).position -
                    node_at(tree_.nodes_of(tree_.stems[stem.parent]), stem.attachment).position;
                is_moved[index] = 1;
            }
            const std::span<const Node> nodes = tree_.nodes_of(stem);
            if (pixels[index] == kHuge || stem.is_root || nodes.back().radius > kLimbFrom * tip_ ||
                !(nodes.back().arc > nodes[0].arc))
                continue;
            redraw(index, pixels[index]);
            is_moved[index] = 1;
        }
        return std::move(out_);
    }

private:
    Node node_on(const Stem& stem, float arc) const {
        constexpr float kMostBow = 25;  // In the radii of a tip.
        const float radius = node_at(line_, arc).radius;
        const float thinness = smoothstep(kLimbFrom * tip_, kCurvedBelow * tip_, radius);
        return {curve_at(line_, arc, kMostBow * tip_ * thinness),
                stem.is_dead ? std::max(radius, tip_ / 2) : std::hypot(radius, tip_), arc};
    }

    // As shares of the way. The line's own nodes are among them, as one internode of thick wood can
    // span several of its bends and all of its flare.
    std::vector<float> steps_between(const Node& from, const Node& to) const {
        constexpr float kLeastApart = 0.02F;
        const float run = to.arc - from.arc;
        const float near_end = std::min(1.7F * to.radius / run, 0.3F);
        std::vector<float> steps;
        for (auto own = std::ranges::upper_bound(line_, from.arc, {}, &Node::arc);
             own != line_.end() && own->arc < to.arc; ++own)
            steps.push_back((own->arc - from.arc) / run);
        for (const float t : {near_end, 0.5F, 1 - near_end}) {
            if (std::ranges::none_of(steps,
                                     [&](float own) { return std::abs(own - t) < kLeastApart; }))
                steps.push_back(t);
        }
        std::ranges::sort(steps);
        return steps;
    }

    // A twig turns a little at each node, away from the bud that it bears there.
    void redraw(std::uint32_t index, float pixel) {
        constexpr float kInternode = 15;  // In the radii of a tip, and more for each of its own.
        constexpr float kInternodeInRadii = 5;
        constexpr float kMostNodes = 200;
        constexpr float kBudLength = 7;  // In its radii.
        const Stem stem = out_.stems[index];
        const std::span<const Node> nodes = out_.nodes_of(stem);
        line_.assign(nodes.begin(), nodes.end());
        const float length = line_.back().arc - line_[0].arc;
        const bool ends_in_bud = goes_on_[index] == 0 && !stem.is_dead &&
                                 line_.back().arc > 0.999F * stem.span &&
                                 line_.back().radius < 3 * tip_;
        const float bud =
            ends_in_bud ? std::min(kBudLength * node_on(stem, line_.back().arc).radius, length / 3)
                        : 0;
        const float end = line_.back().arc - bud;
        std::vector<Node> drawn{node_on(stem, line_[0].arc)};
        Vec3 last_turn(0);
        for (int count = 0; drawn.back().arc < end; ++count) {
            const Key key = derive(stem.key, kTwigDraw, count);
            const Node from = drawn.back();
            const float step = std::max({(kInternode * tip_ + kInternodeInRadii * from.radius) *
                                             mix(0.55F, 1.3F, unit_field(key, 0)),
                                         12 * pixel, length / kMostNodes});
            const bool is_last = from.arc + 1.4F * step > end || !(from.arc + step > from.arc);
            Node node = node_on(stem, is_last ? end : from.arc + step);
            const float youth = is_last ? 0 : smoothstep(kLimbFrom * tip_, 2 * tip_, node.radius);
            const Vec3 along = direction_at(line_, node.arc);
            const Vec3 out = glm::angleAxis(kGoldenAngle * static_cast<float>(count) +
                                                kTau * unit_field(stem.key, 0),
                                            along) *
                             perpendicular(along);
            const Vec3 turn = out * (youth * std::min(0.07F * step, 1.3F * node.radius) *
                                     mix(0.3F, 1.4F, unit_field(key, 1)));
            for (const float t : steps_between(from, node)) {
                Node& between = drawn.emplace_back(node_on(stem, mix(from.arc, node.arc, t)));
                between.position += mix(last_turn, turn, t);
            }
            node.position += last_turn = turn;
            if (youth > 0 && pixel < 1.5F * node.radius)
                add_side_growth(index, node, along, out, key);
            node.radius *= 1 + youth * mix(0.2F, 0.5F, square(unit_field(key, 2)));
            drawn.push_back(node);
        }
        if (ends_in_bud) add_bud(drawn, direction_at(line_, end), bud);
        out_.stems[index].first_node = out_.nodes.size();
        out_.stems[index].node_count = drawn.size();
        out_.nodes.insert(out_.nodes.end(), drawn.begin(), drawn.end());
    }

    static void add_bud(std::vector<Node>& line, Vec3 way, float length) {
        // Each is a share of its length, and its radius there beside the twig's.
        constexpr std::array kProfile{Vec2(0.05F, 0.88F), Vec2(0.15F, 1.18F), Vec2(0.28F, 1.33F),
                                      Vec2(0.42F, 1.33F), Vec2(0.57F, 1.17F), Vec2(0.72F, 0.9F),
                                      Vec2(0.87F, 0.52F), Vec2(1, 0)};
        const Node foot = line.back();
        for (const Vec2 ring : kProfile)
            line.push_back({foot.position + way * (length * ring.x), foot.radius * ring.y,
                            foot.arc + length * ring.x});
    }

    // Young wood has a bud at each node. Older wood has a spur at some, and the oldest has the
    // stub of one that has died.
    void add_side_growth(std::uint32_t index, const Node& node, Vec3 along, Vec3 out, Key key) {
        constexpr float kBudsBelow = 3.2F;  // In the radii of a tip.
        constexpr float kShareWithSpurs = 0.85F;
        constexpr float kSpursBelow = 8;
        const Stem& stem = tree_.stems[index];
        const Key draws = derive(key, kTwigDraw);
        const bool is_bud = node.radius < kBudsBelow * tip_ && !stem.is_dead;
        if (!is_bud && unit_field(draws, 0) > kShareWithSpurs) return;
        if (node.radius > kSpursBelow * tip_ * mix(0.5F, 1.F, unit_field(draws, 3))) {
            add_stub(index, node, glm::normalize(out + 0.4F * along), key);
            return;
        }
        const float radius =
            is_bud ? std::max(0.7F * tip_, 0.5F * node.radius)
                   : std::min(0.45F * node.radius, tip_ * mix(0.8F, 1.3F, unit_field(draws, 1)));
        Vec3 way = glm::normalize(out + along * (is_bud ? 1.2F : 0.45F));
        std::vector<Node> line{{node.position, 1.2F * radius, 0}};
        const auto extend = [&](float run, float thickness) {
            line.push_back(
                {line.back().position + way * run, radius * thickness, line.back().arc + run});
        };
        extend(node.radius * (is_bud ? 1.5F : 1.1F) + (is_bud ? 0 : radius), 1);
        const int rings =
            is_bud ? 0 : static_cast<int>(mix(4.F, 22.F, square(unit_field(draws, 2))));
        for (int ring = 0; ring < rings; ++ring) {
            const Key own = derive(draws, kTwigDraw, ring);
            way = glm::normalize(
                way + 0.12F * kUp +
                0.25F * Vec3(signed_field(own, 0), signed_field(own, 1), signed_field(own, 2)));
            extend(2 * radius, ring % 2 == 0 ? 0.72F : 0.9F);
        }
        if (!stem.is_dead) add_bud(line, way, 4.5F * radius);
        add_to(index, node, key, line);
    }

    void add_stub(std::uint32_t index, const Node& node, Vec3 way, Key key) {
        // Each is how far it stands out of the bark, and its radius there, in the stub's radii.
        constexpr std::array kProfile{Vec2(-1, 2.3F), Vec2(0.15F, 1.45F), Vec2(0.7F, 1),
                                      Vec2(1, 0.8F), Vec2(1.2F, 0.3F)};
        const Key draws = derive(key, kTwigDraw, 1);
        const float radius = mix(0.9F * tip_, 0.24F * node.radius, unit_field(draws, 0));
        const float length = mix(0.6F, 3.F, square(square(unit_field(draws, 1))));
        std::vector<Node> line{{node.position, radius, 0}};
        for (const Vec2 ring : kProfile) {
            const float arc = 1.08F * node.radius + radius * ring.x * (ring.x > 0.5F ? length : 1);
            line.push_back({node.position + way * arc, radius * ring.y, arc});
        }
        add_to(index, node, key, line);
    }

    void add_to(std::uint32_t index, const Node& node, Key key, std::span<const Node> line) {
        const Stem& stem = tree_.stems[index];
        out_.add_stem({.key = key,
                       .parent = index,
                       .attachment = node.arc,
                       .span = line.back().arc,
                       .level = static_cast<std::uint8_t>(std::min(stem.level + 1, 255)),
                       .is_dead = stem.is_dead},
                      line);
    }

    const Skeleton& tree_;
    float tip_;
    std::vector<std::uint8_t> goes_on_;  // By stem: whether another starts at its tip.
    Skeleton out_;
    std::vector<Node> line_;  // Of the stem that is being redrawn, as it was.
};

}  // namespace

Skeleton with_twig_detail(const Skeleton& tree, std::span<const float> pixels, float tip_radius) {
    assert(pixels.size() == tree.stems.size() && tip_radius > 0);
    return TwigDetailer(tree, tip_radius).detail(pixels);
}

}  // namespace tw
