#include "core/tree/vines_on_wood.h"

#include "core/base/limits.h"
#include "core/structure/climber/vine_stems.h"
#include "core/wood/fused/limbs.h"

namespace tw {
namespace {

bool has_gripping_vines(const Layer& layer) {
    return layer.grows_vines() && layer.wood.grips;
}

// The limbs as they will be meshed, with their buttresses and fluting, up to a height.
std::vector<Triangle> faces_of_wood(const Skeleton& tree, Document document, float ceiling) {
    constexpr float kThinnest = 0.07F;  // These two are in metres.
    constexpr float kEdge = 0.16F;
    constexpr std::size_t kMostLimbs = 40;
    if (!is_fused(document))
        document.wood = {.buttress = 0,
                         .slope = document.wood.slope,
                         .downhill = document.wood.downhill,
                         .fluting = 0};
    std::vector<Triangle> faces;
    for (const Limb& limb : trace_limbs(tree, document, {kThinnest, kMostLimbs, 1e-4F}).all) {
        const int sides = static_cast<int>(std::clamp(kTau * limb.girth / kEdge, 5.F, 40.F));
        Polyline before;
        float arc = -kHuge;
        for (const Section& section : limb.sections) {
            if (section.arc < arc + std::max(kEdge, section.radius / 3)) continue;
            arc = section.arc;
            Polyline ring(sides);
            for (int side = 0; side < sides; ++side)
                ring[side] =
                    limb.point_at({static_cast<float>(side) / static_cast<float>(sides), arc});
            for (int side = 0; side < sides && !before.empty(); ++side) {
                const int next = (side + 1) % sides;
                faces.push_back({before[side], before[next], ring[next]});
                faces.push_back({before[side], ring[next], ring[side]});
            }
            before = std::move(ring);
            if (section.position.y > ceiling || section.radius < kThinnest / 4) break;
        }
    }
    return faces;
}

class HostTree {
public:
    explicit HostTree(const Skeleton& tree) : tree_(tree) {
        constexpr float kThinnest = 0.03F;
        for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
            const Stem& stem = tree.stems[index];
            if (!stem.is_root && stem.vine_layer == 0 &&
                (stem.parent == kNoStem || tree.nodes[stem.first_node].radius > kThinnest))
                limbs_.push_back(index);
        }
        for (const std::uint32_t limb : limbs_) {
            Box& box = boxes_.emplace_back();
            for (const Node& node : tree.nodes_of(tree.stems[limb]))
                box.add(Box{node.position - node.radius, node.position + node.radius});
        }
    }

    std::pair<std::uint32_t, float> place_near(Vec3 point) const {
        std::tuple<float, std::uint32_t, float> best{kHuge, 0, 0};
        for (std::size_t place = 0; place < limbs_.size(); ++place) {
            const Vec3 off = point - glm::clamp(point, boxes_[place].lower, boxes_[place].upper);
            if (glm::dot(off, off) > square(std::clamp(std::get<0>(best), 0.F, kMostPlace)))
                continue;
            const std::uint32_t limb = limbs_[place];
            const std::span<const Node> nodes = tree_.nodes_of(tree_.stems[limb]);
            for (std::size_t i = 1; i < nodes.size(); ++i) {
                const Node at =
                    between(nodes[i - 1], nodes[i],
                            share_nearest(point, nodes[i - 1].position, nodes[i].position));
                best = std::min(best, {glm::distance(point, at.position) - at.radius, limb,
                                       std::min(at.arc, nodes[i].arc)});
            }
        }
        return {std::get<1>(best), std::get<2>(best)};
    }

    // They crowd on one side at first, and spread as there are more.
    std::vector<VineFoot> feet_of_ivy(const OnWood& wood, Key key, const Surfaces& set) const {
        std::vector<std::uint32_t> trunks = limbs_;
        std::erase_if(trunks,
                      [&](std::uint32_t limb) { return tree_.stems[limb].parent != kNoStem; });
        std::vector<VineFoot> feet;
        for (int vine = 0; vine < wood.vines; ++vine) {
            const Key own = derive(key, 0, vine);
            const Node foot = node_at(tree_.nodes_of(tree_.stems[trunks[vine % trunks.size()]]), 0);
            const Vec3 way = bearing_of(360 * unit_field(key, 0) +
                                        16 * static_cast<float>(vine * (vine % 2 * 2 - 1)));
            Vec3 place = foot.position + way * (1.8F * foot.radius + 0.05F);
            place.y = set.height_under(place + kUp * foot.radius);
            feet.push_back(
                {own, place, 0,
                 tree_.bounds.upper.y * wood.highest * mix(0.5F, 1.F, unit_field(own, 0))});
        }
        return feet;
    }

    // From the undersides of limbs that are level enough.
    std::vector<VineFoot> feet_of_lianas(const OnWood& wood, Key key) const {
        constexpr int kTriesEach = 20;
        constexpr float kSteepest = 0.85F;
        std::vector<VineFoot> feet;
        for (int tries = 0; std::ssize(feet) < wood.vines && tries < kTriesEach * wood.vines;
             ++tries) {
            const Key own = derive(key, 0, tries);
            const std::span<const Node> nodes =
                tree_.nodes_of(tree_.stems[limbs_[own % limbs_.size()]]);
            const Node top = node_at(
                nodes, mix(nodes[0].arc, nodes.back().arc, mix(0.25F, 0.85F, unit_field(own, 1))));
            const float height = top.position.y / tree_.bounds.upper.y;
            if (height > wood.lowest && height < wood.highest &&
                std::abs(direction_at(nodes, top.arc).y) < kSteepest)
                feet.push_back({.key = own,
                                .position = top.position,
                                .hangs = top.position.y * mix(0.45F, 0.95F, unit_field(own, 2))});
        }
        return feet;
    }

private:
    const Skeleton& tree_;
    std::vector<std::uint32_t> limbs_;
    std::vector<Box> boxes_;  // Of each of those.
};

}  // namespace

Result<> add_vines_on_wood(const Document& document, const Environment& around, Skeleton& tree) {
    constexpr float kYears = 10;
    constexpr float kDetour = 1.5F;  // Its stems' length, beside the height that they reach.
    constexpr Climber kIvy{.age = kYears,
                           .spacing = 0.24F,
                           .spread = 0.3F,
                           .hanging = 0.15F,
                           .span = 0.3F,
                           .girth = 0.0016F,
                           .cover = 1,
                           .kinks = 0};
    constexpr Climber kLiana{
        .age = kYears, .spacing = 0.4F, .wander = 0.9F, .span = 0.4F, .girth = 0.002F};
    float ceiling = -kHuge;
    for (const Layer& layer : document.layers) {
        if (has_gripping_vines(layer) && layer.wood.bearer == Bearer::ivy)
            ceiling = std::max(ceiling, layer.wood.highest * tree.bounds.upper.y);
    }
    if (std::ranges::none_of(document.layers, has_gripping_vines)) return {};
    const auto set = std::make_shared<Surfaces>(around.set);
    if (std::vector<Triangle> faces =
            ceiling > -kHuge ? faces_of_wood(tree, document, ceiling + 1) : std::vector<Triangle>();
        !faces.empty())
        set->bodies.emplace_back(SceneShape{.role = ShapeRole::support},
                                 std::make_shared<TriangleTree>(std::move(faces), true));
    const HostTree host(tree);
    for (int index = 0; index < std::ssize(document.layers); ++index) {
        const Layer& layer = document.layers[index];
        if (!has_gripping_vines(layer)) continue;
        const bool is_ivy = layer.wood.bearer == Bearer::ivy;
        const Key key = derive(tree.stems[0].key + layer.seed, 217, index);
        Climber climber = is_ivy ? kIvy : kLiana;
        climber.yearly =
            std::min(kDetour * tree.bounds.upper.y * layer.wood.highest + 1, kMostPlace) / kYears;
        const Result<std::vector<VineShoot>> shoots = grow_vine(
            climber,
            is_ivy ? host.feet_of_ivy(layer.wood, key, *set) : host.feet_of_lianas(layer.wood, key),
            {is_ivy ? *set : around.set, around, document.strokes});
        if (!shoots) return shoots.error();
        const VineHost on{index, [&](Vec3 point) { return host.place_near(point); }};
        add_vine_stems(*shoots, climber, &on, tree);
    }
    tree.touches = set;
    return check_limit(kStemLimit, tree.stems.size());
}

}  // namespace tw
