#include "core/structure/weber_penn/equations.h"

namespace tw::weber_penn {
namespace {

float quotient_or_one(float dividend, float divisor) {
    return divisor == 0 ? 1 : dividend / divisor;
}

}  // namespace

bool inside_envelope(const WeberPenn& tree, float scale, Vec3 point) {
    const float ratio = quotient_or_one(scale - point.y, scale * (1 - tree.base_size));
    const float reach = scale * tree.prune_width * shape_ratio(tree, Shape::envelope, ratio);
    return square(point.x) + square(point.z) < square(reach);
}

float helix_radius(const Level& level) {
    return level.curve_v < 0 ? std::tan(-level.curve_v * kDegree) / kTau : 0;
}

float split_tilt(float split_angle, float declination) {
    return std::max(0.F, split_angle - declination);
}

float split_spread(float declination, float u) {
    return 20 + 0.75F * (30 + std::abs(declination - 90)) * u * u;
}

float stem_length(const WeberPenn& tree, float scale, int depth, const Seat& seat) {
    if (depth == 0) return seat.relative_length * scale;
    if (depth > 1) return seat.relative_length * (seat.parent_length - 0.6F * seat.offset);
    float crown = seat.parent_length - tree.base_size * scale;
    if (crown <= 0) crown = seat.parent_length * (1 - tree.base_size);
    const float ratio = quotient_or_one(seat.parent_length - seat.offset, crown);
    // A crown of next to no depth would otherwise stretch its branches without bound.
    constexpr float kLongest = 100;
    return seat.parent_length * seat.relative_length *
           std::min(shape_ratio(tree, tree.shape, ratio), kLongest);
}

int child_count(const WeberPenn& tree, int depth, float length, const Seat& seat) {
    float share = 1;
    if (depth == 1) share = 0.2F + 0.8F * length / seat.parent_length / seat.relative_length;
    if (depth > 1) share = 1 - 0.5F * seat.offset / seat.parent_length;
    constexpr float kRoundingSlack = 1e-3F;
    return static_cast<int>(static_cast<float>(std::abs(tree.level(depth + 1).branches)) * share +
                            kRoundingSlack);
}

float branch_radius(const WeberPenn& tree, float parent_radius, float length, float parent_length) {
    return parent_radius * std::pow(length / parent_length, tree.ratio_power);
}

float tapered_radius(float taper, float radius, float length, float z) {
    const float narrowing = taper < 1 ? taper : std::max(0.F, 2 - taper);
    const float width = radius * (1 - narrowing * z);
    if (taper < 1 || width <= 0) return std::max(width, 0.F);
    const float to_tip = (1 - z) * length;
    if (taper < 2 && to_tip >= width) return width;
    const float depth = taper < 2 || to_tip < width ? 1 : taper - 2;
    const float to_waist =
        taper < 2 ? to_tip : std::abs(to_tip - 2 * width * std::floor(to_tip / (2 * width) + 0.5F));
    const float bulge = std::sqrt(std::max(0.F, square(width) - square(to_waist - width)));
    return mix(width, bulge, depth);
}

float flare_factor(float flare, float z) {
    return 1 + flare * (std::pow(100.F, std::max(0.F, 1 - 8 * z)) - 1) / 100;
}

float leaf_count(const WeberPenn& tree, const Seat& seat) {
    const float share = shape_ratio(tree, tree.leaf_distribution, seat.offset / seat.parent_length);
    return std::max(0.F, static_cast<float>(std::abs(tree.leaves)) * share * tree.leaf_quality);
}

float leaf_length(const WeberPenn& tree) {
    return tree.leaf_scale / std::sqrt(tree.leaf_quality);
}

}  // namespace tw::weber_penn
