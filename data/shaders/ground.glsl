// An endless plane: a fan of triangles from under the camera out to the horizon.
#include "frame.glsl"
#include "light.glsl"
#include "meadow.glsl"

uniform int sectors;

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

// Last year's leaves, with dark soil between them.
vec3 litter(vec2 spot, vec3 soil) {
    vec4 crumbs = texture(noise_map, spot.yx * 1.7), drifts = texture(noise_map, spot * 0.31);
    vec4 leaves = texture(noise_map, spot * 0.83 + 0.05 * crumbs.rg);
    float lying = smoothstep(0.7, 0.76, leaves.a * (0.35 + drifts.r) + 0.3 * (crumbs.b - 0.5));
    return soil * mix(vec3(0.6, 0.72, 0.85) * (0.15 + 0.9 * crumbs.b), vec3(0.5 + 1.6 * leaves.b * crumbs.g), lying);
}

// Sand with grit in it, and stones that are lit on one side.
vec3 sand(vec2 spot, vec4 patches) {
    const vec3 kPale = vec3(0.225, 0.18, 0.12), kRed = vec3(0.135, 0.09, 0.055);
    vec4 stones = texture(noise_map, spot * 0.37), grit = texture(noise_map, spot.yx * 1.9);
    float stone = smoothstep(0.86, 0.92, stones.a * (0.45 + stones.g));
    float relief = stones.a - texture(noise_map, spot * 0.37 + 0.004 * to_sun.xz).a;
    return mix(kRed, kPale, smoothstep(0.3, 0.7, 0.6 * patches.g + 0.4 * stones.r)) * (0.75 + 0.5 * grit.b) * mix(1.0, max(0.8 + 5.0 * relief, 0.2), stone);
}

vec3 meadow_floor(vec2 spot, float range, float overhead) {
    const vec3 kSoil = vec3(0.105, 0.075, 0.045);
    const float kGrainsAMetre = 0.55, kPatchesAField = 13.0, kFieldsShowFrom = 150.0;
    // Up close one looks down between the blades, where it is darker.
    const float kBetweenBlades = 0.72, kBladesShowTo = 70.0;
    vec4 patches = texture(noise_map, spot * kPatchesAMetre);
    vec4 fine = texture(noise_map, spot * kGrainsAMetre);
    float fields = texture(noise_map, spot * (kPatchesAMetre / kPatchesAField)).g;
    patches.rg += (fields - 0.5) * vec2(0.9, 0.5) * saturate(range / kFieldsShowFrom);
    vec3 colour = mix(turf_colour(patches), kSoil * (0.6 + 0.7 * fine.a), bareness(patches, overhead));
    if (LITTER) colour = mix(colour, litter(spot, kSoil), (1.0 - aridity) * fade_out(0.7 * bare_foot, 1.9 * bare_foot, length(spot) * (0.3 + 1.4 * fine.g)));
    colour *= (0.45 + 1.1 * fine.b) * (0.75 + 0.5 * patches.b) * mix(kBetweenBlades, 1.0, saturate(range / kBladesShowTo));
    if (ARID) colour = mix(colour, sand(spot, patches), mix(sandiness(patches, spot), aridity * aridity * 0.8, saturate(range / 120.0)));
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
