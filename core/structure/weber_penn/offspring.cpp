#include "core/structure/weber_penn/offspring.h"

#include <cstring>

#include "core/structure/weber_penn/places.h"

namespace tw::weber_penn {
namespace {

float relative_length(const Level& level, Key parent) {
    return level.length + level.length_v * signed_uniform(parent, Draw::length);
}

// A Placement, in 32-bit fields.
struct LeafFields {
    Vec3 position;
    float size;
    std::uint32_t orientation_xy;
    std::uint32_t orientation_zw;
    Anchor anchor;
    std::uint32_t random_bits;
};
static_assert(sizeof(LeafFields) == sizeof(Placement) &&
              offsetof(LeafFields, anchor) == offsetof(Placement, anchor) &&
              offsetof(LeafFields, orientation_xy) == offsetof(Placement, orientation));

std::uint32_t packed_pair(float low, float high) {
    static_assert(std::endian::native == std::endian::little);
    return (static_cast<std::uint32_t>(packed_part(low)) & 0xFFFFU) |
           static_cast<std::uint32_t>(packed_part(high)) << 16U;
}

void write_leaf_batch(const LevelRules& rules, Places& batch, std::uint32_t first_stem,
                      Placement* out) {
    if (const float bend = rules.tree.leaf_bend; bend != 0) {
        Lanes<Light, Places::kSize> lights;
        for_each_lane<Places::kSize>([&](std::size_t i) {
            const Place place = batch.places[i];
            lights.set(i, light_for(place.frame, place.position.x, place.position.z));
        });
        for_each_lane<Places::kSize>([&](std::size_t i) {
            Place place = batch.places[i];
            place.frame = seek_light(place.frame, lights[i], bend);
            batch.places.set(i, place);
        });
    }
    const float size = leaf_length(rules.tree);
    const Vec3 stretch = rules.stretched(Vec3(1));
    Lanes<LeafFields, Places::kSize> leaves;
    for_each_lane<Places::kSize>([&](std::size_t i) {
        const Place place = batch.places[i];
        leaves.set(i, {place.position * stretch, size, packed_pair(place.frame.x, place.frame.y),
                       packed_pair(place.frame.z, place.frame.w),
                       make_anchor(first_stem + place.stem, place.z),
                       static_cast<std::uint32_t>(derive(batch.keys[i], Draw::leaf))});
    });
    decltype(leaves)::Rows rows;
    leaves.store(rows);
    std::memcpy(out, rows.data(), batch.count * sizeof(Placement));
}

}  // namespace

void write_trunk_buds(const WeberPenn& tree, Key root, Buffer<Bud>& buds) {
    const Level& level = tree.levels[0];
    const Quat upright = rotation_x(-kPi / 2);
    float roll = 0;
    buds.clear();
    for (int i = 0; i < level.branches; ++i) {
        const Key key = derive(root, Draw::trunk, i);
        const SinCos bearing = sin_cos(kPi * signed_field(key, kOther));
        const float step = Spiral::step(level, key);
        roll = level.rotate < 0 ? Spiral::alternating(step, i) : std::fmod(roll + step, 720.F);
        const float down = level.down_angle + level.down_angle_v * signed_field(key, kDown);
        buds.push_back({
            .key = key,
            .position = Vec3(bearing.cos, 0, bearing.sin) *
                        (level.distribution * signed_field(key, kPlace)),
            .frame = upright * rotation_z(roll * kDegree) * rotation_x(down * kDegree),
            .seat = {.relative_length =
                         std::max(relative_length(level, key), 0.01F * level.length)},
            .parent = kNoStem,
            .trunk_number = i,
        });
    }
}

void write_buds(const LevelRules& rules, const Brood& brood, std::uint32_t first_stem, Bud* out) {
    const Level& level = rules.tree.level(rules.depth + 1);
    const float last_segment = 1 - 1 / static_cast<float>(rules.level.segments);
    Buffer<float> relative(brood.families.size());
    std::ranges::transform(brood.families, relative.begin(), [&](const Family& family) {
        return relative_length(level, derive(family.bud->key, Draw::length));
    });
    place_offspring(rules, brood, [&](const Places& batch) {
        for (std::size_t i = 0; i < batch.count; ++i) {
            const Place place = batch.places[i];
            const Family& family = brood.families[place.family];
            *out++ = {
                .key = batch.keys[i],
                .position = place.position,
                .frame = place.frame,
                .seat = {family.length, place.z * family.length, relative[place.family]},
                .parent = first_stem + place.stem,
                .parent_radius = family.radius,
                .seat_radius =
                    radius_at(rules, family, level.branches < 0 ? last_segment : place.z),
            };
        }
    });
}

void write_leaves(const LevelRules& rules, const Brood& brood, std::uint32_t first_stem,
                  Placement* out) {
    place_offspring(rules, brood, [&](Places& batch) {
        vectorised<write_leaf_batch>(rules, batch, first_stem, out);
        out += batch.count;
    });
}

}  // namespace tw::weber_penn
