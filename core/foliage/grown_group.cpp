#include "core/foliage/grown_group.h"

#include "core/foliage/arranging.h"
#include "core/foliage/heads.h"
#include "core/foliage/mosaic.h"
#include "core/foliage/organ_mesh.h"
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

// The last cell is the most weathered.
int cell_by_age(float youth, float chance) {
    return static_cast<int>(saturate(1.1F * (1 - youth) + 0.5F * (chance - 0.6F)) *
                            (kBladeCells - 0.5F));
}

// A front of opening runs through a head. Behind it all are open, and far ahead the buds are tiny.
float opening_at(const Seat& seat, const LayerSpec& layer) {
    constexpr float kFront = 0.3F;  // Its width, as a share of the head.
    constexpr float kFurledFrom = 0.8F;
    if (layer.organ.kind == OrganKind::flower)
        return std::clamp(
            (layer.life.open * (1 - layer.organ.buds) * (1 + kFront) - seat.order) / kFront, -1.F,
            1.F);
    const float furled = seat.youth < 0 ? 1 : smoothstep(kFurledFrom, 0.96F, seat.youth);
    return (1 - layer.look.roll * furled) * smoothstep(0.3F, 0.9F, layer.life.growth);
}

OrganPose pose_at(const Seat& seat, const LayerSpec& layer) {
    constexpr float kFoldSpread = 0.7F;  // Both are shares of the layer's own.
    constexpr float kCurlSpread = 0.6F;
    constexpr float kTorn = 0.5F;  // Of its length.
    constexpr float kDomeOfTwist = 1.1F;
    const Organ& organ = layer.organ;
    const bool is_leaf = organ.kind == OrganKind::leaf;
    const float size_spread = is_leaf && seat.youth < 0 ? 0.28F : 0.1F;
    // The leaves of a rosette arch as they age.
    const float arching = seat.youth < 0 ? 1 : mix(1.5F, 0.1F, seat.youth);
    const float loose_curl = is_leaf ? 0.35F
                             : organ.kind == OrganKind::fleshy
                                 ? 0.3F * smoothstep(0.5F, 0.2F, organ.width)
                                 : 0;  // Both are in radians.
    const bool lies_flat = organ.kind == OrganKind::leaflet && layer.on > 0 && seat.youth < 0;
    // Broad flesh is too stiff to twist, and is packed too closely.
    const bool is_stiff = organ.kind == OrganKind::fleshy && organ.width > 0.35F && seat.youth >= 0;
    const float most_twist = organ.kind == OrganKind::petal || lies_flat || is_stiff ? 0.2F : 0.6F;
    const Key draws = derive(seat.key, SeatDraw::shape);
    const Key more = derive(draws, SeatDraw::shape);
    const float profile = organ.kind == OrganKind::leaflet ? frond_profile(seat.place) : 1;
    const float size =
        organ.length * seat.size * layer.life.growth * (1 + size_spread * signed_field(draws, 0));
    const bool is_torn = unit_field(more, 0) < organ.wear / 2 && !layer.is_flower() &&
                         !is_fleshy(organ.kind) && !layer.is_big_leaf();
    const float length = size * profile * (is_torn ? kTorn : 1);
    const float drawn_stalk = is_leaf || organ.kind == OrganKind::petal ? layer.look.stalk : 0;
    const float unevenness = is_stiff ? 0.3F : 1;
    // The leaflets of a dead frond shrivel, each in its own way.
    constexpr Vec2 kShrivelling(2.6F, 2.2F);  // Of curl and twist, in radians.
    const float dead = organ.kind == OrganKind::leaflet ? smoothstep(0.6F, 1, organ.wear) : 0;
    const float twist = (most_twist + kShrivelling.y * dead) * signed_field(draws, 3);
    const Vec3 gap = seat.along * (std::max(organ.gap - drawn_stalk, 0.F) * length);
    return {
        .foot = seat.foot + gap,
        .along = seat.along,
        .up = seat.up,
        .outward = seat.outward,
        .length = length,
        .width = size * std::sqrt(profile) * organ.width,
        .fold = layer.look.fold * kDegree * (1 + unevenness * kFoldSpread * signed_field(draws, 1)),
        .curl = layer.look.curl * kDegree * arching *
                    (1 + unevenness * kCurlSpread * signed_field(draws, 2)) +
                loose_curl * arching * signed_field(draws, 2) +
                kShrivelling.x * dead * unit_field(more, 2),
        .twist = twist,
        .dome = kDomeOfTwist * twist,
        .cell = seat.youth < 0 || layer.is_narrow()
                    ? cell_of(organ.kind, seat.place, unit_field(more, 1))
                    : cell_by_age(seat.youth, unit_field(more, 1)),
        .key = seat.key,
        .open = opening_at(seat, layer),
        .pedicel = seat.pedicel + gap,
        .ray = seat.ray};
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

Seat at_tip(std::span<const Node> nodes, Key key, Vec3 right, float tilt, Seat seat) {
    const Vec3 along = direction_along(nodes, 1);
    const Vec3 up = normalize_or(glm::cross(along, right), perpendicular(along));
    const float nod = tilt * kDegree * (1 + 0.3F * signed_field(key, 1)) *
                      (seat.youth < 0 ? 1 : smoothstep(1, 0.7F, seat.youth));
    seat.foot = nodes.back().position;
    seat.along = along * std::cos(nod) - up * std::sin(nod);
    seat.up = up * std::cos(nod) + along * std::sin(nod);
    // Those on side shoots open in turn.
    if (key != seat.key) seat.order = unit_field(key, 2);
    seat.key = key;
    return seat;
}

// Moves what has been grown since `before` from the origin to its seat.
void move_to(const Seat& seat, std::span<const glm::uvec2> before, std::span<GrownLayer> grown) {
    const glm::mat3 turn(seat.right(), seat.up, seat.along);
    for (std::size_t member = 0; member < grown.size(); ++member) {
        Skeleton& stalks = grown[member].stalks;
        for (Stem& stem : std::span(stalks.stems).subspan(before[member].x)) {
            for (Node& node : std::span(stalks.nodes).subspan(stem.first_node, stem.node_count)) {
                node = {seat.foot + turn * node.position * seat.size, node.radius * seat.size,
                        node.arc * seat.size};
                stalks.bounds.add(node.position);
            }
            for (float* length : {&stem.attachment, &stem.span, &stem.length}) *length *= seat.size;
        }
        for (OrganPose& organ : std::span(grown[member].organs).subspan(before[member].y)) {
            organ.foot = seat.foot + turn * organ.foot * seat.size;
            for (Vec3* run : {&organ.pedicel, &organ.ray}) *run = turn * *run * seat.size;
            for (Vec3* way : {&organ.along, &organ.up, &organ.outward}) *way = turn * *way;
            organ.length *= seat.size;
            organ.width *= seat.size;
        }
    }
}

void grow_copy(const GroupSpec& group, int member, Seat seat, std::vector<GrownLayer>& grown);

// With all that it carries, as if it were a prototype of its own.
void grow_at_origin(const GroupSpec& group, int member, const Seat& seat,
                    std::vector<GrownLayer>& grown) {
    const LayerSpec& layer = group[member];
    GrownLayer& own = grown[member];
    const std::size_t first_organ = own.organs.size();
    if (!layer.has_stalk() && layer.has_organ()) own.organs.push_back(pose_at(seat, layer));
    const Skeleton stalk = grow_stalk(layer, seat);
    const auto first = static_cast<std::uint32_t>(own.stalks.stems.size());
    for (Stem stem : layer.has_stalk() ? std::span(stalk.stems) : std::span<const Stem>()) {
        if (layer.has_organ())
            own.organs.push_back(pose_at(
                at_tip(stalk.nodes_of(stem), stem.key, seat.right(), layer.organ.tilt, seat),
                layer));
        if (stem.parent != kNoStem) stem.parent += first;
        own.stalks.add_stem(stem, stalk.nodes_of(stem));
    }
    for (int carried = member + 1; carried < std::ssize(group); ++carried) {
        const LayerSpec& next = group[carried];
        if (next.on != member) continue;
        std::vector<Seat> seats;
        if (next.place.arrangement != Arrangement::rim || !layer.has_organ())
            seats = seats_on(stalk, seat.right(), next);
        else
            for (const OrganPose& organ : std::span(own.organs).subspan(first_organ))
                std::ranges::copy(seats_on_rim(organ, group[member], next),
                                  std::back_inserter(seats));
        for (const Seat& one : seats) grow_copy(group, carried, one, grown);
    }
}

void grow_copy(const GroupSpec& group, int member, Seat seat, std::vector<GrownLayer>& grown) {
    constexpr float kLeastSize = 0.02F;
    const LayerSpec& layer = group[member];
    seat.size = std::max(seat.size, kLeastSize);
    if (!layer.has_stalk() && std::ranges::count(group, member, &LayerSpec::on) == 0) {
        if (layer.has_organ()) grown[member].organs.push_back(pose_at(seat, layer));
        return;
    }
    std::vector<glm::uvec2> before;
    before.reserve(grown.size());
    for (const GrownLayer& one : grown)
        before.emplace_back(one.stalks.stems.size(), one.organs.size());
    grow_at_origin(group, member,
                   {.place = seat.place,
                    .key = seat.key,
                    .order = seat.order,
                    .youth = seat.youth,
                    .lean = seat.lean},
                   grown);
    move_to(seat, before, grown);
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
    const float order =
        (static_cast<float>(variant) + 0.5F) / static_cast<float>(group[0].variants);
    grow_at_origin(own, first,
                   {.key = derive(static_cast<Key>(group[first].seed), SeatDraw::variant, variant),
                    .order = order},
                   grown);
    for (std::size_t member = 0; member < group.size(); ++member) {
        grown[member].room = turn_into_mosaic(group[member], grown[member].organs);
        const bool is_in_head =
            (group[member].is_flower() || is_turned(group[member].organ.kind)) &&
            is_packed(group[member].place.arrangement);
        if (is_green(group[member].organ.kind) || is_in_head) find_openness(grown[member].organs);
    }
    return grown;
}

double most_triangles_of(const GroupSpec& group) {
    constexpr double kOfStem = 40;
    std::vector<double> copies;
    double triangles = 0;
    for (const LayerSpec& layer : group) {
        const int tips = layer.on != kTheWood && is_head(layer.place.arrangement)
                             ? most_stems_of(group[layer.on].stalk)
                             : 1;
        copies.push_back(layer.on == kTheWood ? 1 : copies[layer.on] * layer.place.count * tips);
        // A coil has many segments, and a green stalk many sides.
        const double stem = kOfStem * (layer.stalk.coil > 0 ? 8 : 1) *
                            (layer.stalk.kind == StalkKind::green ? 3 : 1);
        const double organ = usual_triangles_of(layer, copies.back() * most_stems_of(layer.stalk));
        // A layer with neither still takes time to arrange.
        triangles +=
            copies.back() * most_stems_of(layer.stalk) *
            std::max((layer.has_stalk() ? stem : 0) + (layer.has_organ() ? organ : 0), 1.0);
    }
    return triangles;
}

}  // namespace tw
