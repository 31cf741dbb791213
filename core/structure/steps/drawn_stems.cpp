#include "core/structure/steps/drawn_stems.h"

#include <utility>
#include "core/structure/steps/clothing.h"
#include "core/structure/steps/reshape.h"

namespace tw {
namespace {

// Saved trees depend on these numbers. They are apart from any generator's.
enum class DrawnDraw : std::uint8_t { wobble = 222, trellis = 223, twin = 226 };

struct Junction {
    std::uint32_t stem = kNoStem;
    Node at{};
};

// On the stem that it names if that is still there, and otherwise on the nearest thick wood.
Junction junction_for(const DrawnStem& drawn, float radius, const Skeleton& tree) {
    constexpr float kThinnessCost = 40;
    Junction best;
    float least = kHuge;
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        const std::span<const Node> nodes = tree.nodes_of(stem);
        const bool is_named = stem.key == drawn.host;
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const float t = share_nearest(drawn.path[0], nodes[i - 1].position, nodes[i].position);
            const Node at{mix(nodes[i - 1].position, nodes[i].position, t),
                          mix(nodes[i - 1].radius, nodes[i].radius, t),
                          std::min(mix(nodes[i - 1].arc, nodes[i].arc, t), nodes[i].arc)};
            const float apart = glm::distance(at.position, drawn.path[0]);
            const bool is_kept =
                is_named && (stem.is_drawn || apart < 2 * at.radius + 0.03F * tree.scale);
            const float cost = is_kept ? -1 / (apart + 1)
                                       : apart + kThinnessCost * std::max(radius - at.radius, 0.F);
            if (best.stem != kNoStem && (cost >= least || (stem.is_dead && !is_kept))) continue;
            least = cost;
            best = {index, at};
        }
    }
    return best;
}

// It starts at `foot`, and blends into the line that was drawn.
Course course_along(const DrawnStem& drawn, Vec3 foot, float wobble) {
    const auto pieces = static_cast<float>(drawn.path.size() - 1);
    const int steps = std::clamp(5 * static_cast<int>(pieces), 16, 160);
    const float length = length_of(drawn.path) + 1e-6F;
    Course course{{foot, 0, 0}};
    Vec3 before = drawn.path[0];
    float passed = 0;
    for (int step = 1; step <= steps; ++step) {
        const float t = static_cast<float>(step) / static_cast<float>(steps);
        const Vec3 point = spline_at(drawn.path, t * pieces);
        passed += glm::distance(std::exchange(before, point), point);
        const Key draws = derive(drawn.key, DrawnDraw::wobble, step / 2);
        const Vec3 place =
            point + (foot - drawn.path[0]) * square(saturate(1 - passed / length)) +
            Vec3(signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2)) *
                (wobble * smoothstep(0, 0.2F, t));
        course.push_back(
            {place, 0,
             course.back().arc + std::max(glm::distance(place, course.back().position), 1e-5F)});
    }
    return course;
}

// Lays each node on the surface that the path is near there, as far off it as `height_of` says.
// The points of the path lie just outside, which tells one side from the other.
template <class Height>
void lay_on_surface(const DrawnStem& drawn, const Surfaces& set, Course& course, Height height_of) {
    if (!drawn.on_surface) return;
    const float reach = length_of(drawn.path) / static_cast<float>(drawn.path.size()) + 0.1F;
    Polyline normals;
    for (const Vec3 point : drawn.path)
        normals.push_back(set.nearest(point, reach).value_or(Contact{.normal = kUp}).normal);
    normals[0] = normals[1];  // The first may be inside the wood that it leaves.
    for (std::size_t i = 1; i < course.size(); ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(course.size() - 1);
        const Vec3 normal =
            normalize_or(spline_at(normals, t * static_cast<float>(normals.size() - 1)), kUp);
        Node& node = course[i];
        if (const auto hit =
                set.first_hit(node.position + normal * (reach / 2), -normal, 1.5F * reach))
            node.position = mix(node.position, hit->point + normal * height_of(node, t),
                                drawn.host == 0 ? 1 : smoothstep(0, 0.12F, t));
        node.arc = course[i - 1].arc +
                   std::max(glm::distance(node.position, course[i - 1].position), 1e-5F);
    }
}

// Its twin grows on its host's twin, if that has one.
void add_twins(std::vector<DrawnStem>& drawn) {
    const auto twin_of = [](Key key, Mirror mirror) {
        return derive(key, DrawnDraw::twin, static_cast<std::uint32_t>(mirror));
    };
    for (std::size_t index = 0; index < drawn.size(); ++index) {
        DrawnStem twin = drawn[index];
        const Mirror mirror = std::exchange(twin.mirror, Mirror::none);
        if (mirror == Mirror::none) continue;
        twin.key = twin_of(twin.key, mirror);
        if (std::ranges::count(drawn, twin_of(twin.host, mirror), &DrawnStem::key) > 0)
            twin.host = twin_of(twin.host, mirror);
        for (Vec3& point : twin.path) point[mirror == Mirror::left_right ? 0 : 2] *= -1;
        drawn.insert(drawn.begin() + static_cast<std::ptrdiff_t>(++index), twin);
    }
}

std::uint32_t add_course(const DrawnStem& drawn, const Junction& junction, const Course& course,
                         Skeleton& tree) {
    const bool is_trunk = junction.stem == kNoStem;
    return tree.add_stem({.key = drawn.key,
                          .parent = junction.stem,
                          .attachment = junction.at.arc,
                          .span = course.back().arc,
                          .level = static_cast<std::uint8_t>(
                              is_trunk ? 0 : std::min(tree.stems[junction.stem].level + 1, 255)),
                          .is_drawn = true,
                          .is_added = true,
                          .is_root = drawn.kind == DrawnKind::root,
                          .clings = drawn.on_surface},
                         course);
}

// It has the taper and flare of the species' own.
std::uint32_t add_trunk(DrawnStem drawn, const Skeleton& species, const Surfaces& set,
                        Skeleton& tree) {
    // It must rise from its foot, whatever the first points of the stroke do.
    const float least = drawn.path[0].y + 0.02F * length_of(drawn.path);
    const auto risen = std::find_if(drawn.path.begin() + 1, drawn.path.end() - 1,
                                    [&](Vec3 point) { return point.y > least; });
    drawn.path.erase(drawn.path.begin() + 1, risen);
    const Stem& model = species.stems[0];
    const std::span<const Node> nodes = species.nodes_of(model);
    Course course = course_along(drawn, drawn.path[0], 0.002F * length_of(drawn.path));
    for (const float share : {0.015F, 0.03F, 0.05F}) {
        const Node extra = node_at(course, share * course.back().arc);
        const auto next = std::ranges::upper_bound(course, extra.arc, {}, &Node::arc);
        if (std::min(next->arc - extra.arc, extra.arc - (next - 1)->arc) >
            0.005F * course.back().arc)
            course.insert(next, extra);
    }
    const float size = course.back().arc / std::max(nodes.back().arc, 1e-6F);
    for (Node& node : course)
        node.radius = node_at(nodes, node.arc / size).radius * std::min(size, std::sqrt(size));
    thicken(course, drawn.thickness);
    lay_on_surface(drawn, set, course, [](const Node& node, float) { return node.radius; });
    const std::uint32_t index = add_course(drawn, {}, course, tree);
    tree.stems[index].lobes = model.lobes;
    tree.stems[index].lobe_depth = model.lobe_depth;
    return index;
}

std::uint32_t add_limb(const DrawnStem& drawn, const Surfaces& set, Skeleton& tree) {
    constexpr float kOfTrunk = 0.75F;  // Its stoutness.
    const std::span<const Node> trunk = tree.nodes_of(tree.stems[0]);
    const float length = length_of(drawn.path);
    const float stoutness =
        node_at(trunk, 0.2F * trunk.back().arc).radius / std::max(trunk.back().arc, 1e-6F);
    const float wanted = kOfTrunk * stoutness * length;
    const Junction junction = junction_for(drawn, 0.7F * wanted, tree);
    const float foot =
        std::min(std::min(wanted, 0.7F * junction.at.radius) * drawn.thickness, junction.at.radius);
    // A palm's or a cactus's limbs end as bluntly as its trunk.
    const float tip = std::clamp(node_at(trunk, 0.97F * trunk.back().arc).radius /
                                     (node_at(trunk, 0.2F * trunk.back().arc).radius + 1e-9F),
                                 0.04F, 1.F);
    Course course = course_along(drawn, junction.at.position, 0.004F * length);
    for (Node& node : course)
        node.radius = foot * mix(1.F, tip, std::pow(node.arc / course.back().arc, 0.9F));
    lay_on_surface(drawn, set, course, [](const Node& node, float) { return node.radius; });
    return add_course(drawn, junction, course, tree);
}

// A leader up the middle, and an arm to each side along every wire.
void add_espalier(const SceneShape& trellis, Key key, bool needs_trunk,
                  std::vector<DrawnStem>& drawn) {
    const float space = trellis.size.y / static_cast<float>(trellis.wires);
    const float half = trellis.size.x / 2;
    const Vec3 across = trellis.rotation() * Vec3(1, 0, 0);
    const auto wire_middle = [&](int wire) {
        return trellis.position + kUp * trellis.wire_height(wire);
    };
    if (needs_trunk)
        drawn.push_back({.key = key,
                         .kind = DrawnKind::trunk,
                         .path = {trellis.position * Vec3(1, 0, 1),
                                  wire_middle(trellis.wires - 1) + kUp * (0.4F * space)},
                         .thickness = 0.6F,
                         .branches = 0});
    for (int arm = 0; arm < 2 * trellis.wires; ++arm) {
        const Vec3 middle = wire_middle(arm / 2);
        const Vec3 way = arm % 2 == 0 ? across : -across;
        const float rise = 0.22F * std::min(space, half);
        if (middle.y < rise) continue;
        drawn.push_back({.key = derive(key, DrawnDraw::trellis, arm),
                         .host = key,
                         .path = {middle - kUp * rise, middle + way * (1.6F * rise),
                                  middle + way * (half / 2), middle + way * half},
                         .branches = 1.2F,
                         .reach = std::min(0.5F * space / half, 1.F),
                         .bare = 0.08F});
    }
}

}  // namespace

std::vector<DrawnStem> drawn_stems_of(const Document& document) {
    std::vector<DrawnStem> drawn;
    std::ranges::copy_if(document.drawn, std::back_inserter(drawn),
                         [](const DrawnStem& stem) { return stem.kind == DrawnKind::trunk; });
    const bool needs_trunk = drawn.empty();
    for (std::uint32_t index = 0; const SceneShape& shape : document.shapes) {
        if (shape.has_wires())
            add_espalier(shape, derive(0, DrawnDraw::trellis, index++), needs_trunk, drawn);
    }
    std::ranges::copy_if(document.drawn, std::back_inserter(drawn),
                         [](const DrawnStem& stem) { return stem.kind != DrawnKind::trunk; });
    add_twins(drawn);
    return drawn;
}

void keep_own_wood(const Skeleton& in, OwnWood kept, Skeleton& out) {
    const auto strip = [&](std::uint32_t index, Course& course) {
        if (kept == OwnWood::none || (kept == OwnWood::trunk && in.stems[index].parent != kNoStem))
            course.clear();
        return false;
    };
    reshape(in, Following::shifted, strip, out);
}

void add_drawn_stems(std::span<const DrawnStem> drawn, const Donor& species, int seed,
                     const Surfaces& set, Skeleton& tree) {
    for (const DrawnStem& stem : drawn) {
        if (stem.kind == DrawnKind::root) continue;
        const std::uint32_t index = stem.kind == DrawnKind::trunk
                                        ? add_trunk(stem, species.tree(), set, tree)
                                        : add_limb(stem, set, tree);
        // At once, as the next may have been drawn from one of its branches.
        clothe(stem, index, species, seed, tree);
    }
}

Course course_of_path(const DrawnStem& drawn, const Surfaces& set, float clearance) {
    Course course = course_along(drawn, drawn.path[0], 0);
    lay_on_surface(drawn, set, course, [&](const Node& /*node*/, float) { return clearance; });
    return course;
}

void add_drawn_roots(std::span<const DrawnStem> drawn, const Surfaces& set, Skeleton& tree) {
    // It lies on the ground, and ends below it.
    const auto height_of = [](const Node& node, float t) {
        return node.radius * (0.6F * smoothstep(0, 0.2F, t) - 2.2F * smoothstep(0.75F, 1, t));
    };
    for (const DrawnStem& root : drawn) {
        if (root.kind != DrawnKind::root) continue;
        const float length = length_of(root.path);
        const Junction junction = junction_for(root, 0.02F * length, tree);

        const float foot =
            std::min(std::min(0.11F * length, 0.6F * junction.at.radius) * root.thickness,
                     junction.at.radius);
        Course course = course_along(root, junction.at.position, 0.006F * length);
        for (Node& node : course) {
            const float t = node.arc / course.back().arc;
            node.radius = foot * mix(1.F, 0.3F, t);
            node.position.y += height_of(node, t);
        }
        lay_on_surface(root, set, course, height_of);
        add_course(root, junction, course, tree);
    }
}

}  // namespace tw
