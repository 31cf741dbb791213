#include "core/foliage/arranging.h"
#include "core/foliage/heads.h"

namespace tw {
namespace {

bool is_leaflet(const LayerSpec& layer) {
    return layer.bears == OrganKind::leaflet;
}

// Lets it droop, and turns it to the light. A leaflet keeps to the plane of its frond.
Seat facing_light(Seat seat, const LayerSpec& layer) {
    constexpr float kMostLevelling = 0.75F;
    constexpr float kDroopWhenBroken = 2;
    constexpr float kRollInShade = 0.9F;
    const float droop_spread = is_leaflet(layer) ? 0.25F : 0.9F;
    const float seek = layer.place.seek_light;
    const Vec2 rolls = is_leaflet(layer) ? Vec2(0.3F, 0.08F) : Vec2(0.42F, 0.22F);
    const float least_roll = mix(rolls.x, rolls.y, smoothstep(0.9F, 1, seek));
    const bool is_broken = unit_field(seat.key, 3) < layer.organ.wear / 2;
    Vec3 along = seat.along;
    if (!is_leaflet(layer)) along.y *= 1 - kMostLevelling * seek;
    along.y -= layer.place.droop * (1 + droop_spread * signed_field(seat.key, 0)) +
               (is_broken ? kDroopWhenBroken : 0);
    seat.along = normalize_or(along, seat.along);
    const Vec3 wanted =
        (is_leaflet(layer) ? seat.up : mix(seat.up, kUp, std::sqrt(seek))) +
        random_offset(derive(seat.key, SeatDraw::pose)) * mix(kRollInShade, least_roll, seek);
    seat.up =
        normalize_or(wanted - seat.along * glm::dot(wanted, seat.along), perpendicular(seat.along));
    return seat;
}

// A few keep close together, and many open into a rosette.
Vec3 spread_in_bundle(Vec3 along, int place, int count) {
    constexpr float kSpreadEach = 4.5F * kDegree;
    constexpr float kWidest = 80 * kDegree;
    if (count == 1) return along;
    const float angle = std::min(kSpreadEach * static_cast<float>(count), kWidest) *
                        std::sqrt((static_cast<float>(place) + 0.5F) / static_cast<float>(count));
    return along * std::cos(angle) +
           radial_of(along, kGoldenAngle * static_cast<float>(place)) * std::sin(angle);
}

// At the nodes of the stalk, from its tip down, in the order of the layer's phyllotaxis.
Seat along_axis(const BearingStem& axis, const LayerSpec& layer, int index, Key key) {
    constexpr float kClosingFrom = 0.75F;  // Towards the tip, they close up on the stalk,
    constexpr float kAngleAtTip = 0.4F;    // to this share of their angle.
    constexpr float kTurnSpread = 1.6F;    // In radians, at full disorder.
    const float disorder = is_leaflet(layer) ? 0.05F : 0.25F;
    const OnLayer& place = layer.place;
    const int together = count_at_a_node(place.arrangement);
    const int nodes = ((axis.count + place.bundle - 1) / place.bundle + together - 1) / together;
    const int bundle = index / place.bundle;
    const int node = bundle / together;
    float from_tip = static_cast<float>(node) / static_cast<float>(nodes);
    if (place.arrangement == Arrangement::bunched) from_tip *= from_tip * from_tip;
    const float t = mix(1.F, axis.bare, from_tip);
    const Key draws = derive(axis.key, SeatDraw::bundle, bundle);
    const Vec3 along = direction_along(axis.nodes, t);
    const float azimuth =
        azimuth_of(place.arrangement, static_cast<int>(axis.key % 8) * together + bundle);
    Seat seat =
        leaning(node_along(axis.nodes, t).position, along,
                radial_of(along, azimuth + disorder * kTurnSpread * signed_field(draws, 0)),
                place.angle * kDegree * mix(1.F, kAngleAtTip, smoothstep(kClosingFrom, 1, t)) *
                    (1 + disorder * signed_field(draws, 1)));
    if (is_leaflet(layer)) seat.up = radial_of(along, kPi / 2);
    seat.along = spread_in_bundle(seat.along, index % place.bundle, place.bundle);
    seat.place = 1 - from_tip;
    seat.key = key;
    seat.size = place.profile.at(seat.place);
    seat.order = unit_field(derive(key, SeatDraw::variant), 3);
    return facing_light(seat, layer);
}

// All start from the tip, as the pleats of a palm's fan do.
Seat in_fan(const BearingStem& axis, const LayerSpec& layer, int index, Key key) {
    // As places on a frond, whose longest leaflet is at the first.
    constexpr float kMiddle = 0.39F;
    constexpr float kToEdge = 0.38F;
    const Vec3 along = direction_along(axis.nodes, 1);
    const Vec3 side = normalize_or(axis.right - along * glm::dot(along, axis.right), kUp);
    const float across = static_cast<float>(2 * index + 1) / static_cast<float>(axis.count) - 1;
    const float angle = layer.place.angle * kDegree * across;
    const Vec3 way = along * std::cos(angle) + side * std::sin(angle);
    return facing_light({axis.nodes.back().position, way, glm::cross(along, side), way,
                         kMiddle + kToEdge * std::abs(across), key},
                        layer);
}

// Each hand is a row that curves round the stalk, and the hands follow a spiral.
Seat in_hand(const BearingStem& axis, const LayerSpec& layer, int index, Key key) {
    constexpr float kSpan = 170 * kDegree;
    constexpr float kUpperRow = 0.72F;  // Of the angle of the lower.
    const OnLayer& place = layer.place;
    const int hand = index / place.bundle;
    const int hands = (axis.count + place.bundle - 1) / place.bundle;
    const float along_bunch = 1 - (static_cast<float>(hand) + 0.5F) / static_cast<float>(hands);
    const float t = mix(axis.bare, 1.F, along_bunch);
    const Vec3 along = direction_along(axis.nodes, t);
    const Vec3 side = normalize_or(axis.right - along * glm::dot(along, axis.right), kUp);
    const float azimuth =
        kGoldenAngle * static_cast<float>(hand) +
        kSpan * static_cast<float>(index % place.bundle) / static_cast<float>(place.bundle);
    const Vec3 radial = side * std::cos(azimuth) + glm::cross(along, side) * std::sin(azimuth);
    Seat seat = leaning(node_along(axis.nodes, t).position, along, radial,
                        place.angle * kDegree * (index % 2 == 0 ? 1 : kUpperRow));
    seat.key = key;
    seat.size = place.profile.at(along_bunch);
    seat.order = along_bunch;
    return seat;
}

// Gives the seat of the `index`th copy on an axis. The seat must keep `key`.
using Arrange = Seat (*)(const BearingStem& axis, const LayerSpec& layer, int index, Key key);

Arrange function_of(Arrangement arrangement) {
    return arrangement == Arrangement::fanned  ? in_fan
           : arrangement == Arrangement::hands ? in_hand
                                               : along_axis;
}

}  // namespace

std::vector<Seat> seats_on(const Skeleton& stalk, Vec3 right, const LayerSpec& layer) {
    assert(!stalk.stems.empty());
    constexpr float kBareOfSideShoot = 0.6F;  // It is young to its foot, so less of it is bare.
    const OnLayer& place = layer.place;
    const auto bare_of = [&](const Stem& stem) {
        return place.bare * (stem.level == 0 ? 1 : kBareOfSideShoot);
    };
    // A stalk that is all bare still has its tip.
    const auto room_on = [&](const Stem& stem) { return stem.span * (1.001F - bare_of(stem)); };
    float total = 0;
    for (const Stem& stem : stalk.stems) total += room_on(stem);
    const Arrange arrange = function_of(place.arrangement);
    std::vector<Seat> seats;
    float passed = 0;
    for (const Stem& stem : stalk.stems) {
        passed += room_on(stem);
        // Each stem gets its share, with the rounding carried on.
        const int share = round_to_int(static_cast<float>(place.count) * passed / total) -
                          static_cast<int>(seats.size());
        const BearingStem axis{stalk.nodes_of(stem), stem.key + static_cast<Key>(layer.seed), right,
                               bare_of(stem), is_head(place.arrangement) ? place.count : share};
        if (is_head(place.arrangement)) {
            add_head_seats(axis, layer, seats);
            continue;
        }
        for (int index = 0; index < axis.count; ++index)
            seats.push_back(arrange(axis, layer, index, derive(axis.key, SeatDraw::pose, index)));
    }
    return seats;
}

}  // namespace tw
