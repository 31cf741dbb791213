#include "core/foliage/grown_group.h"

#include "core/foliage/arranging.h"
#include "core/foliage/mosaic.h"
#include "core/foliage/stalk.h"

namespace tw {
namespace {

// The leaflets of a frond are longest below its middle.
float frond_profile(float place) {
    constexpr float kShortest = 0.3F;
    constexpr Vec2 kPartOfArch{0.2F, 0.97F};
    return kShortest + (1 - kShortest) * std::sin(kPi * mix(kPartOfArch.x, kPartOfArch.y, place));
}

// Needles are in the order of their age, and leaflets leave the last cell to their midrib.
int cell_of(OrganKind kind, float place, float chance) {
    const float share = kind == OrganKind::needle    ? 0.6F * place * place + 0.5F * chance
                        : kind == OrganKind::leaflet ? 0.74F * chance
                                                     : chance;
    return std::min(static_cast<int>(share * kBladeCells), kBladeCells - 1);
}

OrganPose pose_at(const Seat& seat, const LayerSpec& layer) {
    constexpr float kFoldSpread = 0.7F;  // Both are shares of the layer's own.
    constexpr float kCurlSpread = 0.6F;
    constexpr float kTorn = 0.5F;  // Of its length.
    constexpr float kDomeOfTwist = 1.1F;
    const Organ& organ = layer.organ;
    const bool is_leaf = organ.kind == OrganKind::leaf;
    const float size_spread = is_leaf ? 0.28F : 0.1F;
    const float loose_curl = is_leaf ? 0.35F : 0;  // Both are in radians.
    const float most_twist = organ.kind == OrganKind::petal ? 0.2F : 0.6F;
    const Key draws = derive(seat.key, SeatDraw::shape);
    const Key more = derive(draws, SeatDraw::shape);
    const float profile = organ.kind == OrganKind::leaflet ? frond_profile(seat.place) : 1;
    const float size =
        organ.length * layer.life.growth * (1 + size_spread * signed_field(draws, 0));
    const float length = size * profile * (unit_field(more, 0) < organ.wear / 2 ? kTorn : 1);
    const float drawn_stalk = is_leaf || organ.kind == OrganKind::petal ? layer.look.stalk : 0;
    const float twist = most_twist * signed_field(draws, 3);
    return {.foot = seat.foot + seat.along * (std::max(organ.gap - drawn_stalk, 0.F) * length),
            .along = seat.along,
            .up = seat.up,
            .outward = seat.outward,
            .length = length,
            .width = size * std::sqrt(profile) * organ.width,
            .fold = layer.look.fold * kDegree * (1 + kFoldSpread * signed_field(draws, 1)),
            .curl = layer.look.curl * kDegree * (1 + kCurlSpread * signed_field(draws, 2)) +
                    loose_curl * signed_field(draws, 2),
            .twist = twist,
            .dome = kDomeOfTwist * twist,
            .cell = cell_of(organ.kind, seat.place, unit_field(more, 1)),
            .key = seat.key};
}

// Each neighbour hides the solid angle of half its area. A sample stands for a crowd of them.
void find_openness(std::span<OrganPose> blades) {
    constexpr std::size_t kMostSamples = 48;
    constexpr float kOfItsRectangle = 0.65F;
    constexpr float kOfNearest = 2.2F;
    constexpr float kFromAbove = 0.9F;
    constexpr float kSpread =
        0.3F;  // Of the shade from other shoots, which differs from blade to blade.
    const std::size_t stride = (blades.size() / kMostSamples) | 1U;
    const auto middle_of = [](const OrganPose& own) {
        return own.foot + own.along * (own.length / 2);
    };
    std::vector<Vec4> others;  // Where each is, and its area.
    for (std::size_t i = 0; i < blades.size(); i += stride)
        others.emplace_back(middle_of(blades[i]), kOfItsRectangle * blades[i].length *
                                                      blades[i].width * static_cast<float>(stride));
    for (OrganPose& blade : blades) {
        const Vec3 middle = middle_of(blade);
        // It must not count itself. A sample misses its nearest neighbours.
        float hidden = stride == 1 ? -1.F : kOfNearest;
        for (const Vec4 other : others) {
            const Vec3 way = Vec3(other) - middle;
            const float squared = glm::dot(way, way);
            // More light comes from above than from below.
            hidden += other.w / (2 * squared + other.w + 1e-20F) *
                      (1 + kFromAbove * way.y / std::sqrt(squared + 1e-20F));
        }
        blade.openness =
            saturate(std::exp(-hidden / (2 * kTau)) *
                     (1 + kSpread * signed_field(derive(blade.key, SeatDraw::bundle), 0)));
    }
}

Seat at_tip(std::span<const Node> nodes, Key key, Seat seat) {
    seat.foot = nodes.back().position;
    seat.along = direction_along(nodes, 1);
    seat.up = normalize_or(seat.up - seat.along * glm::dot(seat.up, seat.along),
                           perpendicular(seat.along));
    seat.key = key;
    return seat;
}

void grow_copy(const GroupSpec& group, int member, const Seat& seat,
               std::vector<GrownLayer>& grown) {
    const LayerSpec& layer = group[member];
    GrownLayer& own = grown[member];
    if (!layer.has_stalk() && layer.has_organ()) own.organs.push_back(pose_at(seat, layer));
    if (!layer.has_stalk() && std::ranges::count(group, member, &LayerSpec::on) == 0) return;
    const Skeleton stalk = grow_stalk(layer, seat);
    const auto first = static_cast<std::uint32_t>(own.stalks.stems.size());
    for (Stem stem : layer.has_stalk() ? std::span(stalk.stems) : std::span<const Stem>()) {
        if (layer.has_organ())
            own.organs.push_back(pose_at(at_tip(stalk.nodes_of(stem), stem.key, seat), layer));
        if (stem.parent != kNoStem) stem.parent += first;
        own.stalks.add_stem(stem, stalk.nodes_of(stem));
    }
    for (int carried = member + 1; carried < std::ssize(group); ++carried) {
        if (group[carried].on != member) continue;
        for (const Seat& next : seats_on(stalk, seat.right(), group[carried]))
            grow_copy(group, carried, next, grown);
    }
}

}  // namespace

std::vector<GrownLayer> grow_group(const GroupSpec& group, int variant, int first) {
    assert(first < std::ssize(group));
    std::vector<GrownLayer> grown(group.size());
    GroupSpec own = group;
    const float stretch = stretch_of(group[0], variant);
    own[0].stalk.length *= stretch;
    // A short shoot has room for fewer leaves.
    for (LayerSpec& layer : std::span(own).subspan(1)) {
        if (layer.on == 0 && is_green(layer.bears) && stretch < 1)
            layer.place.count =
                static_cast<int>(std::ceil(static_cast<float>(layer.place.count) * stretch));
    }
    grow_copy(own, first,
              {.key = derive(static_cast<Key>(group[first].seed), SeatDraw::variant, variant)},
              grown);
    for (std::size_t member = 0; member < group.size(); ++member) {
        grown[member].room = turn_into_mosaic(group[member], grown[member].organs);
        if (is_green(group[member].organ.kind)) find_openness(grown[member].organs);
    }
    return grown;
}

double most_triangles_of(const GroupSpec& group) {
    constexpr double kOfBlade = 16;
    constexpr double kOfBody = 320;
    constexpr double kOfStem = 40;
    std::vector<double> copies;
    double triangles = 0;
    for (const LayerSpec& layer : group) {
        const int tips = layer.on != kTheWood && is_head(layer.place.arrangement)
                             ? most_stems_of(group[layer.on].stalk)
                             : 1;
        copies.push_back(layer.on == kTheWood ? 1 : copies[layer.on] * layer.place.count * tips);
        const std::optional<Mesh>& model = layer.assets->organ;
        const double organ = model              ? static_cast<double>(model->triangle_count())
                             : layer.is_solid() ? kOfBody
                                                : kOfBlade;
        // A layer with neither still takes time to arrange.
        triangles +=
            copies.back() * most_stems_of(layer.stalk) *
            std::max((layer.has_stalk() ? kOfStem : 0) + (layer.has_organ() ? organ : 0), 1.0);
    }
    return triangles;
}

}  // namespace tw
