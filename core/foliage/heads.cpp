#include "core/foliage/heads.h"

#include "core/foliage/bodies/body_mesh.h"

namespace tw {
namespace {

// A point of the head's outline: how far out it is, and how far along, both from 0 to 1. `s` runs
// from the head's apex to its foot or edge.
Vec2 outline_of(const OnLayer& place, float s) {
    constexpr float kSagOfUmbel = 0.3F;
    const float angle = s * place.angle * kDegree;
    switch (place.arrangement) {
        case Arrangement::dome: return {std::sin(angle), std::cos(angle)};
        case Arrangement::spike: return {std::sqrt(std::min(0.1F + 4 * s, 1.F)), 1 - s};
        case Arrangement::raceme: return {mix(0.15F, 1.F, std::pow(s, 0.7F)), 1 - s};
        case Arrangement::panicle:
            return {std::pow(s, 0.6F) * (1.15F - 0.6F * s * s * s * s), 1 - s};
        case Arrangement::catkin: return {std::sqrt(std::sin(kPi * mix(0.02F, 0.96F, s))), 1 - s};
        case Arrangement::umbel: return {s, 1 - kSagOfUmbel * s * s};
        case Arrangement::disc: return {s, 1 - s * s};
        default: return {s, 1 - s};
    }
}

// In metres, with the artist's profile.
Vec2 head_point(const OnLayer& place, float s) {
    return outline_of(place, s) *
           Vec2(place.head_width / 2 * place.profile.at(1 - s), place.head_length);
}

// Gives each floret an equal area, which on a disc is the spiral of Vogel (1979).
class FloretPacking {
public:
    explicit FloretPacking(const OnLayer& place) {
        // The buds at the end of a raceme are small, and stand closer.
        constexpr float kCrowdingOfBuds = 3.2F;
        const bool is_even = place.arrangement == Arrangement::raceme;
        for (int step = 0; step < kSteps; ++step) {
            const float s = (static_cast<float>(step) + 0.5F) / kSteps;
            const Vec2 from = head_point(place, static_cast<float>(step) / kSteps);
            const Vec2 to = head_point(place, static_cast<float>(step + 1) / kSteps);
            areas_.at(step + 1) = areas_.at(step) +
                                  (is_even ? place.profile.at(1 - s) *
                                                 mix(kCrowdingOfBuds, 1.F, smoothstep(0, 0.35F, s))
                                           : (from.x + to.x) * glm::distance(from, to)) +
                                  1e-12F;
        }
    }

    // The `s` within which this share of them lies.
    float at(float share) const {
        const float wanted = share * areas_.back();
        const auto step = std::clamp<std::ptrdiff_t>(
            std::ranges::upper_bound(areas_, wanted) - areas_.begin() - 1, 0, kSteps - 1);
        const float within =
            (wanted - areas_.at(step)) / std::max(areas_.at(step + 1) - areas_.at(step), 1e-20F);
        return (static_cast<float>(step) + saturate(within)) / kSteps;
    }

private:
    static constexpr int kSteps = 48;
    std::array<float, kSteps + 1> areas_{};
};

// Square to the stalk. Unlike radial_of(), it never flips.
Vec3 round_stalk(const BearingStem& axis, Vec3 along, float azimuth) {
    const Vec3 side =
        normalize_or(axis.right - along * glm::dot(along, axis.right), perpendicular(along));
    const float turn = azimuth + kTau * unit_field(axis.key, 0);
    return side * std::cos(turn) + glm::cross(along, side) * std::sin(turn);
}

// `at` is how far out from the tip's axis it is, and how far along that.
Seat on_tip(const BearingStem& axis, Vec2 at, float azimuth, float angle) {
    const Vec3 along = direction_along(axis.nodes, 1);
    const Vec3 radial = round_stalk(axis, along, azimuth);
    return leaning(axis.nodes.back().position + radial * at.x + along * at.y, along, radial, angle);
}

// Evenly around the tip, as petals are. They close up in the bud.
Seat in_ring(const BearingStem& axis, const LayerSpec& layer, float rank, Key key) {
    constexpr float kSpread = 5 * kDegree;
    constexpr float kInBud = 0.15F;
    const float open = layer.organ.kind == OrganKind::petal ? mix(kInBud, 1.F, layer.life.open) : 1;
    return on_tip(axis, Vec2(0), kTau * rank,
                  layer.place.angle * kDegree * open + kSpread * signed_field(key, 0));
}

// The youngest stands upright in the middle, and each older one is lower, larger and further over.
Seat in_rosette(const BearingStem& axis, const OnLayer& place, float age, float azimuth, Key key) {
    constexpr Vec3 kDisorder{0.16F, 0.09F, 0.1F};  // In radians twice, and as a share of its size.
    constexpr float kYoungest = 0.72F;
    const Vec3 stray = kDisorder * random_offset(key) * std::sqrt(age);
    const float lean = place.angle * kDegree * std::pow(age, 0.8F) + stray.y;
    Seat seat = on_tip(axis, {place.head_width / 2 * std::sqrt(age), place.head_length * (1 - age)},
                       azimuth + stray.x, lean);
    seat.lean = lean;
    seat.youth = seat.place = seat.order = 1 - age;
    seat.size =
        mix(kYoungest, 1.F, smoothstep(0, 0.4F, age)) * (1 + stray.z) * place.profile.at(1 - age);
    return seat;
}

Seat along_head(const BearingStem& axis, const OnLayer& place, float s, float azimuth, Key key) {
    constexpr float kAngleAtApex = 0.2F;
    constexpr float kDeepestInPanicle = 0.45F;  // Of the way out.
    constexpr float kGathering = 1.3F;
    constexpr float kRiseOfPedicel = 0.5F;
    const float length = axis.nodes.back().arc;
    const float share = std::min(place.head_length / length, 1.F);
    float out_by = head_point(place, s).x;
    // A panicle branches, so its florets gather in knots, at all depths.
    if (place.arrangement == Arrangement::panicle)
        out_by *= mix(1.F, kDeepestInPanicle, square(unit_field(key, 3))) *
                  (1 + 0.38F * std::sin(3 * azimuth + 11 * s) *
                           std::sin(14 * s + kTau * unit_field(axis.key, 1)));
    const float t = 1 - share * s;
    const Vec3 along = direction_along(axis.nodes, t);
    const Vec3 outer = glm::cross(along, axis.right);
    const Vec3 radial = normalize_or(
        round_stalk(axis, along, azimuth) + outer * (kGathering * place.one_sided), outer);
    Seat seat =
        leaning(node_along(axis.nodes, t).position + radial * out_by, along, radial,
                place.angle * kDegree * mix(kAngleAtApex, 1.F, smoothstep(0.05F, 0.38F, s)));
    seat.pedicel =
        seat.foot - node_along(axis.nodes, saturate(t - kRiseOfPedicel * out_by / length)).position;
    return seat;
}

Seat on_packed_head(const BearingStem& axis, const LayerSpec& layer, float rank, float s,
                    float azimuth, Key key) {
    const OnLayer& place = layer.place;
    const bool is_cone = place.arrangement == Arrangement::cone;
    // Petals in strict rows would look like scales.
    constexpr float kDisorderOfPetals = 0.55F;
    const Vec3 stray = is_cone && layer.organ.kind == OrganKind::petal
                           ? random_offset(key) * kDisorderOfPetals
                           : Vec3(0);
    Seat seat = follows_stalk(place.arrangement)
                    ? along_head(axis, place, s, azimuth, key)
                    : on_tip(axis, head_point(place, s) * Vec2(1 + stray.x, 1), azimuth + stray.y,
                             place.angle * kDegree * (is_cone ? 1 : s) + 2 * stray.z);
    if (place.arrangement == Arrangement::dome || place.arrangement == Arrangement::umbel)
        seat.pedicel = seat.foot - axis.nodes.back().position;
    // The florets of a spike or a panicle are less strict about their turn.
    const bool is_loose = place.arrangement == Arrangement::spike ||
                          place.arrangement == Arrangement::panicle ||
                          place.arrangement == Arrangement::dome;
    seat.place = 1 - s;
    seat.order =
        mix(1 - rank, unit_field(derive(key, SeatDraw::bundle), 1), is_loose ? 0.55F : 0.06F);
    // A stalk of its own takes the place of the pedicel.
    if (layer.has_stalk() && seat.pedicel != Vec3(0)) {
        seat.foot -= seat.pedicel;
        seat.along = normalize_or(std::exchange(seat.pedicel, Vec3(0)), seat.along);
        seat.up = normalize_or(seat.up - seat.along * glm::dot(seat.up, seat.along),
                               perpendicular(seat.along));
    }
    return seat;
}

// A ball of these is an umbel, whose pedicels all meet.
bool is_tubular(const LayerSpec& layer) {
    return layer.is_flower() &&
           (layer.organ.flower == FlowerForm::bell || layer.organ.flower == FlowerForm::trumpet);
}

// A large head branches twice: neighbouring florets part from the end of one ray.
void gather_on_rays(std::span<Seat> florets) {
    constexpr std::size_t kLeastFlorets = 16;
    constexpr std::size_t kOnARay = 7;  // No divisor of a Fibonacci number, so the rays spread out.
    constexpr std::size_t kMostRays = 48;
    constexpr float kForkAt = 0.6F;
    if (florets.size() < kLeastFlorets) return;
    const std::size_t stride = std::max(kOnARay, florets.size() / kMostRays);
    std::vector<Vec3> forks;
    for (std::size_t i = 0; i < florets.size(); i += stride) {
        florets[i].ray = florets[i].pedicel * kForkAt;
        forks.push_back(florets[i].foot - florets[i].pedicel + florets[i].ray);
    }
    for (std::size_t i = 0; i < florets.size(); ++i) {
        const Vec3 foot = florets[i].foot;
        florets[i].pedicel =
            foot -
            (i % stride == 0 ? forks[i / stride] : std::ranges::min(forks, {}, [&](Vec3 fork) {
                return glm::dot(foot - fork, foot - fork);
            }));
    }
}

}  // namespace

void add_head_seats(const BearingStem& axis, const LayerSpec& layer, std::vector<Seat>& seats) {
    const Arrangement head = layer.place.arrangement;
    const FloretPacking packing(layer.place);
    for (int index = 0; index < axis.count; ++index) {
        const Key key = derive(axis.key, SeatDraw::pose, index);
        const float rank = (static_cast<float>(index) + 0.5F) / static_cast<float>(axis.count);
        const float azimuth = kGoldenAngle * static_cast<float>(index);
        seats.push_back(!is_packed(head) ? in_ring(axis, layer, rank, key)
                        : head == Arrangement::rosette
                            ? in_rosette(axis, layer.place, rank, azimuth, key)
                            : on_packed_head(axis, layer, rank, packing.at(rank), azimuth, key));
        seats.back().key = key;
    }
    if (!layer.has_stalk() && (head == Arrangement::umbel || head == Arrangement::panicle ||
                               (head == Arrangement::dome && !is_tubular(layer))))
        gather_on_rays(std::span(seats).last(axis.count));
}

std::vector<Seat> seats_on_rim(const OrganPose& carrier, const LayerSpec& host,
                               const LayerSpec& layer) {
    constexpr float kSunk = 0.94F;  // Of the way from the middle to the rim.
    constexpr float kUprightness = 0.7F;
    constexpr float kMostTurn = 0.8F;  // In radians, about its own length.
    constexpr float kMissing = 0.25F;  // The share of a pad's buds that do not grow.
    constexpr float kSizeSpread = 0.15F;
    constexpr float kParting = 0.7F;
    const OnLayer& place = layer.place;
    const bool is_pad = host.organ.kind == OrganKind::fleshy;
    const bool is_round = host.is_solid() && !is_pad;
    const BladePoint middle = point_on(carrier, Vec2(0.5F));
    const Vec3 to_tip = point_on(carrier, {0.5F, 1}).position - middle.position;
    const Vec3 along = normalize_or(to_tip, carrier.along);
    std::vector<Seat> seats;
    for (int index = 0; index < place.count; ++index) {
        const Key key = derive(carrier.key + static_cast<Key>(layer.seed), SeatDraw::side, index);
        const Key draws = derive(key, SeatDraw::pose);
        if (!is_round && unit_field(draws, 3) < kMissing) continue;
        const float rank = (static_cast<float>(index) + 0.5F + 0.3F * signed_field(draws, 0)) /
                           static_cast<float>(place.count);
        const float angle = place.angle * kDegree * (is_round ? 1 : 2 * rank - 1);
        const float azimuth = is_round ? kTau * rank : 0;
        const Vec3 side = middle.across * std::cos(azimuth) + middle.face * std::sin(azimuth);
        // Neighbours lean to opposite faces, and so pass one another.
        const float lean =
            0.3F * signed_field(draws, 1) +
            (is_pad && place.count > 1 ? kParting * (static_cast<float>(index % 2) - 0.5F) : 0);
        const Vec3 way = glm::normalize(along * (std::cos(angle) + kUprightness) +
                                        side * std::sin(angle) + middle.face * lean);
        const Vec3 flat = normalize_or(glm::cross(middle.across, way), middle.face);
        const float turn = kMostTurn * signed_field(draws, 2);
        seats.push_back(
            {.foot = is_pad ? rim_of_flesh(carrier, host, angle)
                            : middle.position + (to_tip * std::cos(angle) +
                                                 side * (carrier.width / 2 * std::sin(angle))) *
                                                    kSunk,
             .along = way,
             .up = flat * std::cos(turn) + glm::cross(way, flat) * std::sin(turn),
             .outward = way,
             .key = key,
             .size = 1 + kSizeSpread * signed_field(key, 0),
             .order = unit_field(key, 1)});
    }
    return seats;
}

}  // namespace tw
