#include "core/foliage/stalk_mesh.h"

#include "core/base/geometry/simplify.h"
#include "core/wood/tubes/tubes.h"
#include "core/wood/twig_detail.h"

namespace tw {
namespace {

// Tubes that are open at the foot, where they are hidden in what carries them.
// `reshape(vertex, ring, stem, around)` may change each vertex. `around` runs from 0 to 1.
template <class Reshape>
Mesh open_tubes(const Skeleton& stalks, float tolerance, Reshape reshape) {
    const BarkOptions options{.tolerance = tolerance,
                              .least_radius = 0,
                              .collar = 0,
                              .cap_depth = 0,
                              // A copy wears a quarter of its texture.
                              .layout = {.size = Vec2(kTwigSheet / 2)},
                              .twig_radius = 0,
                              .joins_stems = false};
    BarkPlan plan;
    plan_bark(stalks, options, plan);
    Mesh tubes;
    Mesh unused;
    write_tubes(stalks, plan, options, tubes, unused);
    std::vector<std::uint32_t> indices;
    for (std::size_t stem = 0; stem < plan.stems.size(); ++stem) {
        const StemPlan& tube = plan.stems[stem];
        for (std::uint32_t i = 3 * tube.sides; i < tube.index_count(); ++i)
            indices.push_back(tubes.index(tube.first_index + i));
        for (std::uint32_t i = 0; i + tube.sides < tube.vertex_count(); ++i) {
            Vertex& vertex = tubes.vertices[tube.first_vertex + tube.sides + i];
            vertex.anchor = 0;
            vertex.tangent[3] = 0;
            reshape(vertex, plan.rings_of(stem)[1 + i / (tube.sides + 1)], stem,
                    static_cast<float>(i % (tube.sides + 1)) / static_cast<float>(tube.sides));
        }
    }
    return part_of_mesh(tubes, indices);
}

void as_it_is(Vertex& /*vertex*/, const Ring& /*ring*/, std::size_t /*stem*/, float /*around*/) {}

// Each is upright, and as wide on average as its stem.
Mesh slivers_of(const Skeleton& stalks, std::size_t count) {
    constexpr float kGain = 2.4F;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (const Stem& stem : std::span(stalks.stems).first(count)) {
        const std::span<const Node> nodes = stalks.nodes_of(stem);
        const Vec3 run = nodes.back().position - nodes[0].position;
        const Vec3 normal = normalize_or(glm::cross(run, Vec3(1, 1, 0)), kUp);
        const Vec3 across = normalize_or(glm::cross(run, normal), {1, 0, 0});
        for (const Vec2 uv : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1)}) {
            indices.push_back(vertices.size());
            vertices.push_back(
                {nodes[0].position + run * uv.y +
                     across * ((2 * uv.x - 1) * (1 - uv.y) * kGain * nodes[0].radius),
                 pack(normal), pack(across), uv, 0});
            vertices.back().tangent[3] = 0;
        }
    }
    return {vertices, indices};
}

// A lone needle stands on a woody peg, and those of a bundle share a sheath. Each twig ends in a
// plump bud.
Skeleton needle_feet(const Skeleton& stalks, std::span<const OrganPose> needles) {
    constexpr Vec2 kPeg{1.4F, 0.6F};  // Lengths and radii, in a needle's widths.
    constexpr Vec2 kSheath{5.5F, 1.05F};
    constexpr Vec2 kBud{0.19F, 0.045F};  // In its lengths.
    Skeleton feet;
    const auto add = [&](Vec3 from, Vec3 along, Vec2 size, std::span<const Vec2> profile) {
        std::vector<Node> nodes;
        for (const Vec2 point : profile)
            nodes.push_back(
                {from + along * (size.x * point.x), size.y * point.y, size.x * point.x});
        feet.add_stem({.key = feet.stems.size(), .parent = kNoStem, .span = size.x}, nodes);
    };
    for (std::size_t first = 0, end = 0; first < needles.size(); first = end) {
        Vec3 along(0);
        const OrganPose& needle = needles[first];
        for (; end < needles.size() && needles[end].foot == needle.foot &&
               glm::dot(needles[end].along, needle.along) > std::cos(kPi / 8);
             ++end)
            along += needles[end].along;
        const Vec2 size = (end - first > 1 ? kSheath : kPeg) * needle.width;
        add(needle.foot, glm::normalize(along), size + Vec2(stalks.nodes[0].radius / 2, 0),
            std::array{Vec2(0, 1.2F), Vec2(1, 0.8F)});
    }
    for (const Stem& stem : stalks.stems) {
        const std::span<const Node> nodes = stalks.nodes_of(stem);
        add(nodes.back().position, direction_at(nodes, stem.span), kBud * needles[0].length,
            std::array{Vec2(0, 0.6F), Vec2(0.25F, 1), Vec2(0.65F, 0.75F), Vec2(1, 0)});
    }
    return feet;
}

// A frond arches about x, and the leaves of a rosette about the circle that they stand on.
Vec3 hinge_of(std::span<const Node> stalk) {
    const Vec3 way = stalk.back().position;
    return stalk[0].position == Vec3(0) ? Vec3(1, 0, 0)
                                        : normalize_or({-way.y, way.x, 0}, {1, 0, 0});
}

}  // namespace

Mesh stalk_mesh(const Skeleton& stalks, std::span<const OrganPose> leaves, Forms::Index form,
                bool is_smooth) {
    constexpr float kBudLength = 7;  // Both in the radii of the twig's tip.
    constexpr float kBudRadius = 1.5F;
    if (stalks.stems.empty()) return {};
    if (form >= Forms::kLightest)
        return slivers_of(stalks, form == Forms::kLightest ? stalks.stems.size() : 1);
    const bool is_modelled = form == Forms::kModelled;
    const std::span<const Node> first = stalks.nodes_of(stalks.stems[0]);
    Skeleton shown = stalks;
    // A tube of few sides must be thicker to cover as much, and more so if it ends in a long point.
    for (Node& node : shown.nodes) node.radius *= is_modelled ? 1.1F : 1.45F;
    for (const OrganPose& leaf : is_modelled ? leaves : leaves.first(0)) {
        const float unit = first.back().radius;
        shown.add_stem(
            {.key = shown.stems.size(), .parent = kNoStem, .span = kBudLength * unit},
            std::array{Node{leaf.foot, kBudRadius * unit, 0},
                       Node{leaf.foot + leaf.along * (kBudLength * unit), 0, kBudLength * unit}});
    }
    // These give the first stem five sides and all its nodes, or three sides and about two pieces.
    constexpr float kStout = 0.003F;  // A radius, in metres.
    const float sides = is_smooth && first[0].radius > kStout ? 14 : 5;
    const float tolerance =
        is_modelled ? first[0].radius / sides
                    : std::max(first[0].radius, first.back().arc / (is_smooth ? 400 : 80));
    return open_tubes(shown, tolerance, as_it_is);
}

Mesh close_stalk_mesh(const Skeleton& stalks, std::span<const OrganPose> needles) {
    constexpr float kTipOfFoot = 0.38F;
    constexpr float kToleranceOfFoot = 1.F / 48;
    const float radius = stalks.nodes[0].radius;
    const Skeleton twigs =
        with_twig_detail(stalks, std::vector<float>(stalks.stems.size(), 0), kTipOfFoot * radius);
    Mesh mesh = open_tubes(twigs, kToleranceOfFoot * radius, as_it_is);
    if (needles.empty()) return mesh;
    const Mesh feet = open_tubes(needle_feet(stalks, needles), needles[0].width / 2, as_it_is);
    std::vector<Vertex> vertices(mesh.vertices.begin(), mesh.vertices.end());
    std::vector<std::uint32_t> indices = indices_of(mesh);
    for (const std::uint32_t index : indices_of(feet)) indices.push_back(vertices.size() + index);
    vertices.insert(vertices.end(), feet.vertices.begin(), feet.vertices.end());
    return {vertices, indices};
}

Mesh close_green_stalk_mesh(const Skeleton& stalks) {
    constexpr int kRings = 28;
    constexpr float kSwelling = 0.12F;  // At its foot, which is so many radii long.
    constexpr float kFoot = 4;
    constexpr float kTolerance = 0.012F;  // In its radii.
    Skeleton smooth;
    for (const Stem& stem : stalks.stems) {
        const std::span<const Node> coarse = stalks.nodes_of(stem);
        const float step = 0.5F / static_cast<float>(coarse.size() - 1);
        std::vector<Node> nodes;
        for (int ring = 0; ring <= kRings; ++ring) {
            const float t = std::pow(static_cast<float>(ring) / kRings, 1.5F);
            Node& node = nodes.emplace_back(node_along(coarse, t));
            const float reach = std::min({step, t, 1 - t});
            node.position = (node.position + node_along(coarse, t - reach).position +
                             node_along(coarse, t + reach).position) /
                            3.F;
            node.radius *= 1.04F + kSwelling * std::exp(-node.arc / (kFoot * node.radius + 1e-9F));
        }
        // Both ends are rounded off, inside what carries it and what it carries.
        const Node foot = nodes[0];
        for (const Vec2 point : {Vec2(0.9F, 0.85F), Vec2(1.8F, 0.55F)})
            nodes.insert(nodes.begin(),
                         {foot.position - direction_along(coarse, 0) * (point.x * foot.radius),
                          point.y * foot.radius, -point.x * foot.radius});
        const Node end = nodes.back();
        for (const Vec2 point : {Vec2(0.7F, 0.7F), Vec2(1, 0)})
            nodes.push_back({end.position + direction_along(coarse, 1) * (point.x * end.radius),
                             point.y * end.radius, end.arc + point.x * end.radius});
        smooth.add_stem({.key = stem.key, .parent = kNoStem, .span = nodes.back().arc}, nodes);
    }
    return open_tubes(smooth, kTolerance * stalks.nodes[0].radius, as_it_is);
}

Mesh midrib_mesh(const Skeleton& stalks, Forms::Index form, bool ends_in_blade) {
    constexpr std::array kRings{18, 8, 4};               // By form.
    constexpr std::array kTolerances{0.15F, 0.5F, 1.F};  // By form, in the radius of its foot.
    constexpr std::size_t kMany =
        8;  // The ribs of a leaf that is twice compound are finer, and need fewer rings.
    constexpr float kLongestRib = 0.45F;  // In metres. Longer ones are the fronds of a rosette.
    if (stalks.stems.size() > kMany && !ends_in_blade && stalks.stems[0].span < kLongestRib)
        form = Forms::kLightest;
    constexpr float kSheathLength = 9;  // In that radius.
    constexpr float kSunk = 0.6F;
    // In the stalk's radius: its half width, its half depth and how far its edges rise.
    constexpr Vec3 kSection{1.05F, 0.65F, 0.3F};
    constexpr Vec3 kSectionOfSheath{3, 0.6F, 1.8F};
    // A stout petiole widens less than a midrib, and the rib of a pinna not at all.
    const bool is_pinna =
        !ends_in_blade && !stalks.stems.empty() && stalks.nodes[0].position != Vec3(0);
    const float sheath = ends_in_blade ? 0.35F : is_pinna ? 0 : 1;
    if (stalks.stems.empty()) return {};
    const auto section_at = [&](const Stem& stem, float arc) {
        return kSection + kSectionOfSheath * sheath *
                              (stem.level == 0
                                   ? std::exp(-std::max(arc, 0.F) /
                                              (kSheathLength * stalks.nodes_of(stem)[0].radius))
                                   : 0);
    };
    Skeleton widened;
    for (const Stem& stem : stalks.stems) {
        std::vector<Node> nodes;
        for (int ring = 0; ring <= kRings.at(form); ++ring) {
            // The rings crowd at the foot.
            Node& node = nodes.emplace_back(
                node_along(stalks.nodes_of(stem),
                           square(static_cast<float>(ring) / static_cast<float>(kRings.at(form)))));
            node.radius *= section_at(stem, node.arc).x;
        }
        if (!ends_in_blade) nodes.back().radius = 0;
        // The sheath of a rosette's leaf runs on down its stem, and sinks into it.
        if (const Node foot = nodes[0]; ends_in_blade && foot.position != Vec3(0)) {
            const float below = kSheathLength * foot.radius;
            nodes.insert(nodes.begin(),
                         {foot.position * kSunk - Vec3(0, 0, below), kSunk * foot.radius, -below});
        }
        widened.add_stem(stem, nodes);
    }
    return open_tubes(
        widened, kTolerances.at(form) * stalks.nodes[0].radius,
        [&](Vertex& vertex, const Ring& ring, std::size_t index, float around) {
            const Stem& stem = stalks.stems[index];
            const Vec3 section = section_at(stem, ring.arc);
            const Vec3 hinge = hinge_of(stalks.nodes_of(stem));
            const Vec3 side =
                normalize_or(hinge - ring.tangent * glm::dot(ring.tangent, hinge), kUp);
            const Vec3 top = glm::cross(ring.tangent, side);
            const Vec2 way(std::sin(kTau * around), -std::cos(kTau * around));
            vertex.position =
                ring.position +
                (side * way.x +
                 top * ((way.y * section.y + square(way.x) * section.z) / section.x)) *
                    ring.radius;
            vertex.normal =
                pack(glm::normalize(side * (way.x * kSection.y / kSection.x) + top * way.y));
            vertex.uv = {
                around, mix(is_pinna ? 0.5F : 0.F, 1.F, std::sqrt(saturate(ring.arc / stem.span)))};
        });
}

}  // namespace tw
