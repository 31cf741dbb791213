#include "core/structure/steps/fitting.h"

#include "core/base/jobs.h"
#include "core/structure/steps/reshape.h"

namespace tw {
namespace {

// Without the few twigs that reach furthest.
Box crown_box_of(const Skeleton& tree) {
    Box box;
    std::vector<float> values(tree.stems.size());
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::transform(tree.stems, values.begin(), [&](const Stem& stem) {
            return tree.nodes_of(stem).back().position[axis];
        });
        const auto skipped = std::ssize(values) / (axis == 1 ? 200 : 40);
        std::ranges::nth_element(values, values.begin() + skipped);
        box.lower[axis] = values[skipped];
        std::ranges::nth_element(values, values.end() - 1 - skipped);
        box.upper[axis] = *(values.end() - 1 - skipped);
    }
    return box;
}

// The height at which the first trunk first forks or branches.
float bole_height(const Skeleton& tree) {
    float height = tree.nodes_of(tree.stems[0]).back().position.y;
    for (const Stem& stem : tree.stems) {
        if (stem.parent == 0) height = std::min(height, tree.nodes[stem.first_node].position.y);
    }
    return height;
}

// A line that rises, as nodes whose arcs are their heights.
template <class Points, class ToNode>
Course by_height(const Points& points, ToNode to_node) {
    Course line;
    for (const auto& point : points) {
        const Node node = to_node(point);
        if (line.empty() || node.position.y > line.back().arc)
            line.push_back({node.position, node.radius, node.position.y});
    }
    if (line.empty()) line.push_back({Vec3(0), 0, 0});
    if (line.size() == 1) line.push_back(line[0]);
    return line;
}

// Takes the bole to the crown's underside, and the species' crown to the whole of its box.
class Stretch {
public:
    Stretch(const Skeleton& tree, const Environment& around)
        : from_(crown_box_of(tree)),
          to_(around.crown_bounds()),
          from_trunk_(by_height(tree.nodes_of(tree.stems[0]), std::identity())),
          to_trunk_(by_height(around.trunk(), [](Vec4 point) { return Node{point, point.w, 0}; })) {
        to_.lower.y = std::max(to_.lower.y, 0.F);
        from_.upper.y = std::max(from_.upper.y, 1e-3F);
        const bool has_pictured_trunk = to_trunk_[0].radius > 0;
        from_bole_ = std::clamp(bole_height(tree), 0.02F * from_.upper.y, 0.9F * from_.upper.y);
        to_bole_ = std::max(
            has_pictured_trunk ? to_trunk_.back().arc : to_.lower.y + 0.05F * to_.size().y, 1e-3F);
        const bool is_pole =
            std::ranges::count(tree.stems, kNoStem, &Stem::parent) == std::ssize(tree.stems);
        // A palm's fronds spread from the middle of its crown.
        if (is_pole) to_.upper.y = mix(to_bole_, to_.upper.y, 0.5F);
        to_.upper.y = std::max(to_.upper.y, 1.01F * to_bole_);
        const float rise = to_.upper.y / from_.upper.y;
        spread_ = glm::min(to_.size() / glm::max(from_.size(), 1e-3F), is_pole ? rise : 6 * rise);
        girth_ = std::min(cube_root(spread_.x * spread_.z * rise), rise);
        foot_radius_ = std::max(node_at(from_trunk_, 0.7F * from_bole_).radius, 1e-9F);
        if (has_pictured_trunk)
            girth_ = std::clamp(to_trunk_[0].radius / foot_radius_, 0.1F * girth_, 4 * girth_);
        // Of several trunks, none is the middle.
        is_clump_ = tree.stems.size() > 1 && tree.stems[1].parent == kNoStem;
        if (is_clump_) from_trunk_ = by_height(Course(), std::identity());
    }

    Vec3 moved(Vec3 point) const {
        const float t = (point.y - from_bole_) / (from_.upper.y - from_bole_);
        // A longer bole keeps its flare near the ground.
        const float low = std::max(point.y / from_bole_, 0.F);
        const float height =
            t < 0 ? to_bole_ * low * mix(std::min(from_bole_ / to_bole_, 1.F), 1.F, low)
                  : mix(to_bole_, to_.upper.y, t);
        const float in_crown = smoothstep(0, 0.6F, t);
        const Vec3 from_axis = mix(node_at(from_trunk_, std::min(point.y, from_bole_)).position,
                                   from_.centre(), in_crown);
        const Vec3 to_axis = mix(node_at(to_trunk_, height).position, to_.centre(), in_crown);
        // Several trunks gather into the one that a picture shows.
        const float gathered =
            to_trunk_[0].radius > 0 && is_clump_ ? mix(0.1F, 1.F, smoothstep(-0.1F, 0.4F, t)) : 1;
        const Vec3 place = to_axis + (point - from_axis) * spread_ * gathered;
        return {place.x, height, place.z};
    }

    // Twigs change less than the trunk, so that they still bear foliage.
    float thickened(float radius) const {
        const float share = std::sqrt(saturate(radius / foot_radius_));
        return radius * std::pow(girth_, girth_ < 1 ? 0.5F + 0.5F * share : share);
    }

private:
    Box from_;
    Box to_;
    Course from_trunk_;
    Course to_trunk_;
    float from_bole_ = 0;
    float to_bole_ = 0;
    Vec3 spread_{1};
    float girth_ = 1;
    float foot_radius_ = 1;
    bool is_clump_ = false;
};

// The arcs between which a stem is first inside. kHuge where it never enters, or never leaves.
struct Passage {
    float enters = kHuge;
    float exits = kHuge;
};

// A trunk may cross a gap in the crown. A twig that starts outside is not followed.
Passage passage_of(const Stem& stem, std::span<const Node> nodes, const Environment& around,
                   float inset) {
    const float start = nodes[0].arc;
    const float end = nodes.back().arc;
    Passage passage;
    Vec2 before(start, 0);
    for (float arc = start;;) {
        const float outside = around.crown_distance(node_at(nodes, arc).position) + inset;
        if (outside <= 0) passage = {std::min(passage.enters, arc), kHuge};
        if (outside > 0 && passage.enters < kHuge && passage.exits == kHuge)
            passage.exits = mix(before.x, arc, before.y / (before.y - outside));
        const bool is_done = passage.exits < kHuge
                                 ? stem.parent != kNoStem
                                 : passage.enters == kHuge && stem.level > 0 &&
                                       (stem.level > 1 || arc > mix(start, end, 0.4F));
        if (is_done || arc >= end) return passage;
        before = {arc, outside};
        const float next = std::min(
            arc + std::max(0.7F * std::abs(outside), (end - start) / (stem.level < 2 ? 24.F : 5.F)),
            end);
        arc = next > arc ? next : end;
    }
}

}  // namespace

void stretch_to_crown(const Skeleton& in, const Environment& around, Skeleton& out) {
    const Stretch stretch(in, around);
    const auto move = [&](std::uint32_t index, Course& course) {
        const Stem& stem = in.stems[index];
        const Vec3 foot = course[0].position;
        course.assign(in.nodes_of(stem).begin(), in.nodes_of(stem).end());
        if (stem.parent == kNoStem) subdivide(course, 0.025F);
        const Vec3 slip =
            stem.parent == kNoStem ? Vec3(0) : foot - stretch.moved(course[0].position);
        for (Node& node : course)
            node = {stretch.moved(node.position) + slip, stretch.thickened(node.radius), node.arc};
        return true;
    };
    reshape(in, Following::shifted, move, out);
    const Vec3 size = out.bounds.size();
    out.scale = std::max({size.y, (size.x + size.z) / 2, 1e-3F});
}

void set_stems_free(const Environment& around, Skeleton& tree) {
    for (Stem& stem : tree.stems) {
        const std::span<const Node> nodes = tree.nodes_of(stem);
        const bool is_on_free = stem.parent != kNoStem && tree.stems[stem.parent].is_free;
        stem.is_free =
            !around.confines() ||
            (stem.is_drawn ? stem.level > 0 &&
                                 around.crown_distance(nodes.back().position) > 0.15F * stem.length
                           : is_on_free && (!tree.stems[stem.parent].is_drawn ||
                                            around.crown_distance(nodes[0].position) > 0));
    }
}

void clip_to_crown(const Skeleton& in, const Environment& around, float inset, std::size_t first,
                   Skeleton& out) {
    std::vector<Passage> passages(in.stems.size(), {0, kHuge});
    for_each_chunk(in.stems.size() - first, 128, [&](Chunk chunk) {
        for (std::size_t index = first + chunk.begin; index < first + chunk.end; ++index) {
            const Stem& stem = in.stems[index];
            if (!stem.is_drawn && !stem.is_root && !stem.is_free)
                passages[index] = passage_of(stem, in.nodes_of(stem), around, inset);
        }
    });
    // A stem also stays for as far as it carries a drawn one, and a trunk for any that enters.
    std::vector<float> ends(in.stems.size(), -kHuge);
    std::vector<bool> carries_drawn(in.stems.size());
    for (std::size_t index = in.stems.size(); index-- > first;) {
        const Stem& stem = in.stems[index];
        float& end = ends[index];
        if (passages[index].enters < kHuge)
            end =
                carries_drawn[index] ? std::max(end, passages[index].exits) : passages[index].exits;
        if (stem.parent == kNoStem) end = std::max(end, 0.1F * stem.span);
        if (stem.parent == kNoStem || end == -kHuge) continue;
        if (stem.is_drawn || carries_drawn[index]) carries_drawn[stem.parent] = true;
        if (const Stem& parent = in.stems[stem.parent];
            parent.level == 0 || stem.is_drawn || carries_drawn[index])
            ends[stem.parent] = std::max(ends[stem.parent], stem.attachment + 0.1F * parent.span);
    }
    const auto cut = [&](std::uint32_t index, Course& course) {
        if (ends[index] >= course.back().arc) return false;
        const float share = (ends[index] - course[0].arc) / (course.back().arc - course[0].arc);
        shorten(course, ends[index]);
        // A limb that had only grown so far would be thinner, and not a cone.
        if (!course.empty() && in.stems[index].parent != kNoStem)
            thicken(course, std::min(1.25F * std::pow(share, 0.7F), 1.F));
        return true;
    };
    reshape(in, Following::shifted, cut, out, first);
}

}  // namespace tw
