// An endless plane: a fan of triangles from under the camera out to the horizon.
#include "frame.glsl"
#include "light.glsl"
#include "meadow.glsl"

uniform int sectors;
uniform sampler2D height_map;  // The ground cover of render/tiles.h.

varies vec3 place;  // Homogeneous x and z.

#if VERTEX
void main() {
    int corner = gl_VertexID % 3;
    float angle = 2.0 * kPi * float((gl_VertexID / 3 + corner) % sectors) / float(sectors);
    place = corner == 0 ? vec3(eye.xz, 1) : vec3(sin(angle), cos(angle), 0) * max(eye.y, 1.0) * 8.0;
    gl_Position = view_projection * vec4(place.x, dot(ground_rise, place.xy), place.y, place.z);
    // Keeps the horizon inside the far plane.
    gl_Position.z = min(gl_Position.z, gl_Position.w * 0.999999);
}
#endif

#if FRAGMENT
out vec4 result;

// A line each metre, fading where they would crowd.
vec3 studio_floor(vec2 spot) {
    const vec3 kFloor = vec3(0.125, 0.127, 0.132);
    const float kLineDarkness = 0.3, kHalfWidth = 1.2, kLeastSpacing = 8.0;  // The last two in pixels.
    vec2 from_line = abs(fract(spot + 0.5) - 0.5) / (fwidth(spot) + 1e-5);
    float line = saturate(kHalfWidth - min(from_line.x, from_line.y)) * saturate(1.0 - kLeastSpacing * length(fwidth(spot)));
    return kFloor * (1.0 - kLineDarkness * line);
}

// The tone and height of litter, and of gravel, and how far each rises towards the sun.
struct Cover {
    vec4 here;
    vec2 rise;
};

Cover cover_at(vec2 spot, vec2 sunward) {
    const float kTilesAMetre = 1.6, kTowardsSun = 0.005;
    const mat2 kAskew = mat2(0.8, 0.6, -0.6, 0.8);
    vec4 here = texture(height_map, kAskew * spot * kTilesAMetre);
    return Cover(here, texture(height_map, kAskew * (spot + kTowardsSun * sunward) * kTilesAMetre).ga - here.ga);
}

// Last year's leaves and chips of bark, with dark soil between them. The paler ones are the greyer.
vec3 litter(Cover cover) {
    const vec3 kDamp = vec3(0.21, 0.145, 0.085), kBleached = vec3(0.27, 0.22, 0.15);
    return mix(kDamp, kBleached, cover.here.r) * cover.here.r * (0.45 + cover.here.g) * clamp(1.0 - 2.6 * cover.rise.x, 0.25, 1.3);
}

// Sand with gravel on it, which lies in drifts.
vec3 sand(vec2 spot, vec4 patches, Cover cover) {
    const vec3 kPale = vec3(0.165, 0.134, 0.094), kRed = vec3(0.113, 0.082, 0.055), kStone = vec3(0.135, 0.12, 0.103);
    vec4 drifts = texture(noise_map, spot * 0.21);
    float stony = mix(0.45, 1.0, smoothstep(0.3, 0.6, drifts.g));
    vec3 colour = mix(kRed, kPale, smoothstep(0.3, 0.7, 0.6 * patches.g + 0.4 * drifts.r)) * (0.8 + 0.4 * drifts.b);
    // The same gravel again, much enlarged, gives the stones.
    const float kStoneSize = 3.1, kBuried = 0.17;
    Cover stones = cover_at(spot.yx / kStoneSize, to_sun.zx);
    float is_stone = smoothstep(0.0, 0.04, stones.here.a - kBuried - 0.3 * (1.0 - stony));
    cover = Cover(mix(cover.here, stones.here, is_stone), mix(cover.rise + max(stones.rise - 0.04, 0.0) * stony, stones.rise, is_stone));
    colour = mix(colour, kStone, stony * saturate(4.0 * cover.here.a - 0.7));
    return colour * mix(1.0, 2.0 * cover.here.b * clamp(1.0 - 5.0 * cover.rise.y, 0.2, 1.35), stony);
}

vec3 meadow_floor(vec2 spot, float range, float overhead) {
    const vec3 kSoil = vec3(0.105, 0.075, 0.045);
    const float kPatchesAField = 13.0, kFieldsShowFrom = 150.0;
    // Up close one looks down between the blades, where it is darker.
    const float kBetweenBlades = 0.72, kBladesShowTo = 70.0;
    vec4 patches = texture(noise_map, spot * kPatchesAMetre);
    vec4 fine = texture(noise_map, spot * kGrainsAMetre);
    float fields = texture(noise_map, spot * (kPatchesAMetre / kPatchesAField)).g;
    patches.rg += (fields - 0.5) * vec2(0.9, 0.5) * saturate(range / kFieldsShowFrom);
    vec3 colour = mix(turf_colour(patches), kSoil * (0.6 + 0.7 * fine.a), bareness(patches, overhead));
    colour *= (0.45 + 1.1 * fine.b) * (0.75 + 0.5 * patches.b) * mix(kBetweenBlades, 1.0, saturate(range / kBladesShowTo));
    Cover cover = LITTER || ARID ? cover_at(spot, to_sun.xz) : Cover(vec4(0), vec2(0));
    if (LITTER) colour = mix(colour * mix(0.3 + 2.2 * cover.here.r, 1.0, saturate(range / 10.0)), litter(cover) * (0.6 + 0.8 * fine.r), fade_out(1.1 * bare_foot, 1.6 * bare_foot, length(spot) * (0.5 + fine.g) * (1.25 - 0.5 * cover.here.g)));
    if (ARID) colour = mix(colour, sand(spot, patches, cover), mix(sandiness(patches, spot), aridity * aridity * 0.8, saturate(range / 120.0)));
    if (SNOW) colour = mix(colour, kSnowColour * (0.85 + 0.15 * patches.r + 0.1 * fine.g), snow_cover(patches, overhead));
    return colour;
}

void main() {
    const float kWideBlur = 3.0, kNarrowBlur = 1.3;
    // However thick the haze, fields stay a little darker than the sky, as the hills do.
    const float kMostHaze = 230.0;
    vec3 position = vec3(place.x, dot(ground_rise, place.xy), place.y) / max(place.z, 1e-5);
    vec4 seen = sky_seen_from(position);
    float range = distance(position, eye);
    vec3 colour = STUDIO ? studio_floor(position.xz) : meadow_floor(position.xz, range, seen.z);
    float sun = CAST_SHADOWS ? 0.5 * (sunlit(position, seen, kWideBlur) + sunlit(position, seen, kNarrowBlur)) : 1.0;
    vec3 up = normalize(vec3(-ground_rise.x, 1, -ground_rise.y));
    colour *= light_on_solid(position, up, seen, sun) + skylight(up, seen);
    if (STUDIO) colour = mix(colour, horizon_colour, smoothstep(1.0, 5.0, range / (length(eye) + 1.0)));
    result = vec4(with_fog(colour, eye + (position - eye) * min(1.0, kMostHaze / range)), 1);
}
#endif
