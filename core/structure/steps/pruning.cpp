#include "core/structure/steps/pruning.h"

#include "core/structure/environment/brush_cover.h"
#include "core/structure/steps/hand_edits.h"

namespace tw {
namespace {

// The share of its span at which a stroke cuts the stem, or 1.
float kept_under(const BrushCover& cover, float radius, const Stem& stem,
                 std::span<const Node> nodes) {
    // Thick wood is spared, and so is a limb that only passes under the brush.
    constexpr float kLongestCut = 5;  // In the brush's radii.
    const float from = std::max(nodes[0].arc, nodes.back().arc - kLongestCut * radius);
    const int steps = 1 + static_cast<int>(3 * (nodes.back().arc - from) / radius);
    for (int step = 0; step <= steps; ++step) {
        const Node node = node_at(nodes, mix(from, nodes.back().arc,
                                             static_cast<float>(step) / static_cast<float>(steps)));
        if (node.radius < 0.15F * radius && cover.at(node.position) > 0)
            return saturate(node.arc / stem.span);
    }
    return 1;
}

// A root that lies in view is cut wherever the brush first meets it.
void prune_gripping_roots(const BrushCover& cover, const Skeleton& tree, std::span<float> kept) {
    for (std::size_t index = 0; index < kept.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (!stem.is_root || !stem.clings || stem.is_drawn) continue;
        const std::span<const Node> nodes = tree.nodes_of(stem);
        const auto met = std::ranges::find_if(
            nodes, [&](const Node& node) { return cover.at(node.position) > 0; });
        if (met != nodes.end()) kept[index] = std::min(kept[index], saturate(met->arc / stem.span));
    }
}

// A limb dies if its outer half is under the brush. The trunk is spared.
bool is_killed_by(const BrushCover& cover, const Stem& stem, std::span<const Node> nodes) {
    return stem.parent != kNoStem && !stem.is_root && cover.at(nodes.back().position) > 0 &&
           cover.at(node_at(nodes, (nodes[0].arc + nodes.back().arc) / 2).position) > 0;
}

// The share at which it first leaves the shears. The trunk may have to rise into them.
float kept_within(const Body& shears, const Stem& stem, std::span<const Node> nodes) {
    float before = shears.distance(nodes[0].position);
    if (before > 0 && stem.level > 0) return 0;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
        const float distance = shears.distance(nodes[i].position);
        if (distance > 0 && before <= 0)
            return saturate(mix(nodes[i - 1].arc, nodes[i].arc, before / (before - distance)) /
                            stem.span);
        before = distance;
    }
    return 1;
}

bool cuts_at_last(const Document& document, const Stroke& stroke) {
    return stroke.brush == Brush::kill ||
           (stroke.brush == Brush::prune && !answers(document, stroke.when));
}

bool cuts_at_last(const Document& document, const SceneShape& shape) {
    return shape.cuts() && !answers(document, shape.when);
}

}  // namespace

bool cuts_finished_tree(const Document& document) {
    const auto cuts = [&](const auto& item) { return cuts_at_last(document, item); };
    return std::ranges::any_of(document.strokes, cuts) ||
           std::ranges::any_of(document.shapes, cuts) ||
           (has_ground(document) && !document.strokes.empty());
}

void prune_finished_tree(const Skeleton& in, const Document& document, const Environment& around,
                         Skeleton& out) {
    std::vector<float> kept(in.stems.size(), 1);
    std::vector<std::uint8_t> is_dead(in.stems.size());
    const auto cut_each = [&](const auto& kept_of) {
        for (std::size_t index = 0; index < in.stems.size(); ++index) {
            const Stem& stem = in.stems[index];
            if (!stem.is_drawn && !stem.is_root) kept[index] = std::min(kept[index], kept_of(stem));
        }
    };
    for (const Stroke& stroke : document.strokes) {
        const BrushCover cover(stroke);
        if (stroke.brush == Brush::prune) prune_gripping_roots(cover, in, kept);
        if (!cuts_at_last(document, stroke)) continue;
        for (std::size_t index = 0; stroke.brush == Brush::kill && index < is_dead.size(); ++index)
            is_dead[index] |=
                is_killed_by(cover, in.stems[index], in.nodes_of(in.stems[index])) ? 1 : 0;
        if (stroke.brush == Brush::kill) continue;
        cut_each([&](const Stem& stem) {
            return kept_under(cover, stroke.radius, stem, in.nodes_of(stem));
        });
    }
    for (const Body& body : around.bodies) {
        if (cuts_at_last(document, body.shape()))
            cut_each([&](const Stem& stem) { return kept_within(body, stem, in.nodes_of(stem)); });
    }
    std::vector<StemEdit> cuts;
    for (std::size_t index = 0; index < in.stems.size(); ++index) {
        if (kept[index] < 1 || is_dead[index] != 0)
            cuts.push_back(
                {.stem = in.stems[index].key, .keep = kept[index], .is_dead = is_dead[index] != 0});
    }
    apply_edits(in, cuts, out);
}

}  // namespace tw
