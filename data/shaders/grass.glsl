// Blades of grass and a few flowers, one triangle each, made from the vertex number alone.
#include "frame.glsl"
#include "light.glsl"
#include "meadow.glsl"

uniform vec2 grid_centre;
uniform float grid_width;
uniform int grid_side;
uniform float blade_scale;  // Below 1 around a small plant.

varies vec3 colour;

#if VERTEX
// In metres.
const float kShortest = 0.07, kTaller = 0.13, kTuftGain = 0.2, kHalfWidth = 0.005;
const float kFadeStart = 50.0, kFadeEnd = 90.0;
const float kFlowerRange = 40.0, kFlowerLift = 0.08, kFlowerSize = 0.016;
// Nothing is drawn thinner than these, in pixels.
const float kLeastBlade = 0.75, kLeastFlower = 1.4;
const float kFlowerShare = 0.015, kRandomLean = 1.3, kRipplePace = 0.002;
const vec2 kRipplesAMetre = vec2(0.7, 0.4);
const vec3 kWhitePetal = vec3(0.6, 0.6, 0.52), kYellowPetal = vec3(0.7, 0.5, 0.03);

vec4 randoms(ivec2 cell, float salt) {
    uint x = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u + floatBitsToUint(salt);
    x = (x ^ (x >> 16u)) * 0x7FEB352Du;
    x = (x ^ (x >> 15u)) * 0x846CA68Bu;
    return vec4((uvec4(x ^ (x >> 16u)) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

void main() {
    int blade = gl_VertexID / 3;
    int corner = gl_VertexID % 3;
    float spacing = grid_width / float(grid_side);
    ivec2 cell = ivec2(floor(grid_centre / spacing)) + ivec2(blade % grid_side, blade / grid_side) - grid_side / 2;
    vec4 random = randoms(cell, grid_width);
    vec4 more = randoms(cell, -grid_width);
    vec3 root = vec3(cell.x, 0, cell.y) * spacing + vec3(random.x, 0, random.y) * spacing;
    root.y = dot(ground_rise, root.xz);

    vec4 patches = textureLod(noise_map, root.xz * kPatchesAMetre, 0.0);
    vec4 seen = sky_seen_from(root);
    vec2 from_centre = abs(root.xz - grid_centre) / grid_width;
    float range = distance(root, eye);
    float presence = fade_out(0.32, 0.5, max(from_centre.x, from_centre.y)) * fade_out(kFadeStart, kFadeEnd, range) *
                     step(0.93 * bareness(patches, seen.z), more.x);
    presence *= smoothstep(0.7 * bare_foot, 1.6 * bare_foot, length(root.xz) * (0.5 + 1.3 * more.y * more.y));
    if (SNOW) presence *= 1.0 - snow_cover(patches, seen.z);
    float tuft = smoothstep(0.4, 0.85, patches.b);
    float height = (kShortest + kTaller * random.z * random.z + kTuftGain * tuft * random.z) * presence * blade_scale;
    float half_width = max(kHalfWidth * blade_scale, kLeastBlade * range * pixel_angle) * step(0.02, presence);
    float gust = 0.6 + 0.4 * sin(time * wind_tempo * kRipplePace - dot(root.xz, kRipplesAMetre) + 2.0 * random.w);
    vec3 lean = vec3(more.y - 0.5, 0, more.z - 0.5) * kRandomLean + gust * wind / (1.0 + length(wind));
    vec3 position = corner == 2 ? root + (vec3(0, 1, 0) + lean) * height : root + camera_right * half_width * float(2 * corner - 1);

    vec3 own = turf_colour(patches + 0.45 * (more.wxyz - 0.5)) * (corner == 2 ? 1.35 + 0.6 * random.w : 0.6);
    if (more.w > 1.0 - kFlowerShare && patches.r > 0.52 + dryness && range < kFlowerRange) {
        // A flower is a speck held above the grass.
        vec3 offset = corner == 2 ? camera_up : camera_right * float(2 * corner - 1) * 0.8 - 0.5 * camera_up;
        position = root + vec3(0, height + kFlowerLift * blade_scale, 0) + offset * max(kFlowerSize * blade_scale, kLeastFlower * range * pixel_angle) * presence;
        own = random.w > 0.45 ? kWhitePetal : kYellowPetal;
    }
    vec3 up = normalize(vec3(0, 1.6, 0) + lean.zyx);
    vec3 light = light_on_solid(position, up, seen, CAST_SHADOWS ? sunlit(position, seen, 0.0) : 1.0) + skylight(up, seen);
    colour = with_fog(own * light, root);
    gl_Position = view_projection * vec4(position, 1);
}
#endif

#if FRAGMENT
out vec4 result;

void main() {
    result = vec4(colour, 1);
}
#endif
