#include "core/structure/buds/hanging.h"

#include "core/base/trig.h"

namespace tw {
namespace {

// glm::quat_cast() for code in lanes, by Shepperd's method.
Quat rotation_to(Vec3 x, Vec3 y, Vec3 z) {
    const Vec3 sums(y.z + z.y, z.x + x.z, x.y + y.x);
    const Vec3 differences(y.z - z.y, z.x - x.z, x.y - y.x);
    const Vec3 traces(x.x - y.y - z.z, y.y - x.x - z.z, z.z - x.x - y.y);
    const float trace = x.x + y.y + z.z;
    const float most = std::max(std::max(trace, traces.x), std::max(traces.y, traces.z));
    const float largest = std::sqrt(most + 1) * 0.5F;
    const float scale = 0.25F / largest;
    const auto by_largest = [&](float if_w, float if_x, float if_y, float if_z) {
        const float if_y_or_z = traces.y == most ? if_y : if_z;
        const float if_not_w = traces.x == most ? if_x : if_y_or_z;
        return trace == most ? if_w : if_not_w;
    };
    const Vec3 s = sums * scale;
    const Vec3 d = differences * scale;
    const Quat q(by_largest(largest, d.x, d.y, d.z), by_largest(d.x, largest, s.z, s.y),
                 by_largest(d.y, s.z, largest, s.x), by_largest(d.z, s.y, s.x, largest));
    return q * (1 / std::sqrt(glm::dot(q, q)));
}

constexpr float kMostSquash = 0.9F;   // Of a flat spray, towards its plane.
constexpr float kOffItsHost = 0.35F;  // How far ivy leans out from what it climbs,
constexpr float kSkyOfIvy = 0.4F;     // and how much it faces the sky beside that way.
constexpr float kMostRoll = 0.6F;     // Of a shoot, of a flat spray and of a frond.
constexpr float kRollOfSpray = 0.25F;
constexpr float kRollOfFrond = 0.4F;
// What lying level takes from the roll, and from the light at the side of the crown.
constexpr float kLevelledRoll = 0.7F;
constexpr float kLevelledOutward = 0.3F;
constexpr Vec3 kFront{0.35F, 0, 1.1F};  // And a little towards the usual sun.

// Its functions run in lanes.
class Hanger {
public:
    explicit Hanger(const BudRule& rule)
        : climbs_(rule.faces_out ? 1 : 0),
          is_frond_(rule.is_frond() ? 1 : 0),
          flatness_(rule.flatness),
          lift_(rule.lift),
          levelling_(rule.levelling),
          one_way_(rule.one_way) {}

    Quat rotation_of(const OrganSeat& seat) const {
        const Vec3 along = unit_or(seat.run, kUp);
        const Vec3 side = unit_or(glm::cross(seat.above, along), {1, 0, 0});
        const SinCos around = sin_cos(seat.azimuth);
        // An upright stem has no sides to keep to.
        const float squash = 1 - kMostSquash * flatness_ * (1 - square(along.y) * (1 - climbs_));
        const Vec3 radial =
            unit_or(side * around.cos + glm::cross(along, side) * (around.sin * squash), side);
        const SinCos out = sin_cos(seat.angle * kDegree);
        const Vec3 drawn =
            along * out.cos + radial * out.sin + kUp * std::max(lift_, lift_ * seat.hangs);
        // On a roof or a ledge it cannot hang, and lies flat.
        const float into = std::min(glm::dot(drawn, seat.above), 0.F);
        const Vec3 forward = unit_or(drawn + seat.above * ((kOffItsHost - into) * climbs_), kUp);
        const Vec3 outside = outward(seat.position);
        return facing_light(choose(seat.levels > 0, levelled(forward, outside, radial), forward),
                            outside, seat.above + kUp * (kSkyOfIvy * climbs_), seat.roll);
    }

private:
    // The light from the side of the crown, beside that from above.
    Vec3 outward(Vec3 position) const {
        constexpr float kOutward = 0.35F;
        return unit_or(position * Vec3(1, 0, 1), Vec3(0)) *
               (kOutward * (1 - kLevelledOutward * levelling_) * (1 - is_frond_) * (1 - climbs_));
    }

    // A spray lies square to its light, which comes from the sky and from outside the crown.
    Vec3 levelled(Vec3 forward, Vec3 outside, Vec3 otherwise) const {
        const Vec3 light = glm::normalize(kUp + outside);
        const Vec3 flat = unit_or(forward - light * glm::dot(forward, light), otherwise);
        return unit_or(mix(forward, flat, levelling_), otherwise);
    }

    // Its upper side faces the sky or, if it hangs or stands upright, out of the crown.
    Quat facing_light(Vec3 forward, Vec3 outside, Vec3 sky, Vec2 draws) const {
        const Vec3 roll =
            Vec3(draws.x, 0, draws.y) * mix(mix(kMostRoll, kRollOfSpray, flatness_),
                                            kRollOfFrond * (1 - square(forward.y)), is_frond_);
        const Vec3 light =
            sky + roll * (1 - kLevelledRoll * levelling_) + outside + kFront * one_way_;
        const Vec3 right = unit_or(glm::cross(light, forward), perpendicular(forward));
        return rotation_to(right, glm::cross(forward, right), forward);
    }

    float climbs_;  // These two are 1 or 0.
    float is_frond_;
    float flatness_;
    float lift_;
    float levelling_;
    float one_way_;
};

void turn_in_lanes(Hanger hanger, const Lanes<OrganSeat>& seats, std::span<Placement> organs) {
    Lanes<Vec4> rotations;
    for_each_lane([&](std::size_t lane) {
        const Quat rotation = hanger.rotation_of(seats[lane]);
        rotations.set(lane, {rotation.w, rotation.x, rotation.y, rotation.z});
    });
    for (std::size_t lane = 0; lane < organs.size(); ++lane) {
        const Vec4 parts = rotations[lane];
        organs[lane].orientation = pack(Quat(parts.x, parts.y, parts.z, parts.w));
    }
}

}  // namespace

void hang_organs(const BudRule& rule, const Lanes<OrganSeat>& seats, std::span<Placement> organs) {
    vectorised<turn_in_lanes>(Hanger(rule), seats, organs);
}

}  // namespace tw
