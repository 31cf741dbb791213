// Blades of grass and a few flowers, made from the vertex number alone. A near blade bends, and has
// three triangles. A far one has one.
#include "frame.glsl"
#include "light.glsl"
#include "meadow.glsl"
#include "wind_model.glsl"

uniform vec2 grid_centre;
uniform float grid_width;
uniform int grid_side;
uniform vec4 paved;  // The corners of where none grows.
uniform float blade_scale;  // Below 1 around a small plant.

const int kBladeCorners = FLOWERS ? 9 : 3;  // Only the near grids have flowers.

varies vec3 colour;
varies vec2 in_flower;  // From its heart, and 0 on anything else.
flat varies vec3 heart_colour;

#if VERTEX
// In metres.
const float kShortest = 0.05, kTaller = 0.1, kTuftGain = 0.17, kHalfWidth = 0.0028;
const float kFadeStart = 50.0, kFadeEnd = 90.0, kFlowerSize = 0.013;
const float kLeastBlade = 0.5;  // Nothing is drawn thinner than this, in pixels.
const float kFlowerShare = 0.008, kDryShare = 0.07, kRandomLean = 1.7;
const vec3 kWhitePetal = vec3(0.6, 0.6, 0.55), kYellowPetal = vec3(0.65, 0.45, 0.03), kDryBlade = vec3(0.2, 0.17, 0.09);
// Across and along. The first triangle is a whole far blade, and a flower's stalk.
const vec2 kCorners[9] = vec2[](vec2(-1, 0), vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(1, 0), vec2(1, 1), vec2(-1, 0), vec2(1, 1), vec2(-1, 1));

vec4 randoms(ivec2 cell, float salt) {
    uint x = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u + floatBitsToUint(salt);
    x = (x ^ (x >> 16u)) * 0x7FEB352Du;
    x = (x ^ (x >> 15u)) * 0x846CA68Bu;
    return vec4((uvec4(x ^ (x >> 16u)) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
}

void main() {
    int blade = gl_VertexID / kBladeCorners;
    int index = gl_VertexID % kBladeCorners;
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
    presence *= smoothstep(1.0, 1.25, length(root.xz) / bare_foot * (0.5 + textureLod(noise_map, root.xz * kGrainsAMetre, 0.0).g) * (0.9 + 0.4 * pow(more.y, 8.0)));
    presence *= step(0.995 * sandiness(patches, root.xz), more.z);
    if (root.xz == clamp(root.xz, paved.xy, paved.zw)) presence = 0.0;
    if (SNOW) presence *= 1.0 - snow_cover(patches, seen.z);
    float tuft = smoothstep(0.4, 0.85, patches.b);
    float height = (kShortest + kTaller * random.z * random.z + kTuftGain * tuft * random.z) * presence * blade_scale;
    float half_width = max(kHalfWidth * sqrt(blade_scale), kLeastBlade * range * pixel_angle) * step(0.02, presence);
    vec3 lean = (randoms(cell, spacing).xyz - 0.5) * vec3(kRandomLean, 0, kRandomLean);
    if (WIND) lean += wind_push(vec3(0), root, wind_organ_motion(height, 1.0, random.w), wind, time) * vec3(1.5, 0, 1.5);

    bool is_flower = FLOWERS && more.w > 1.0 - kFlowerShare && patches.r > 0.45 + dryness && presence > 0.9;
    vec2 corner = kCorners[index];
    float along = !FLOWERS || is_flower ? corner.y : index < 3 ? 0.55 + 0.45 * corner.y : 0.55 * corner.y;
    if (is_flower) lean *= 0.3;
    if (is_flower) height += kShortest * blade_scale;
    vec3 position = root + (vec3(0, along * (1.0 - 0.25 * along * dot(lean, lean)), 0) + lean * along * along) * height + camera_right * (half_width * corner.x);
    vec3 own = mix(turf_colour(patches + 0.45 * (more.wxyz - 0.5)), kDryBlade, step(random.w, kDryShare) * 0.7) * mix(0.45, 1.3 + 0.6 * random.w, along);
    vec3 up = normalize(vec3(0, 1.3, 0) + lean.zyx);
    in_flower = vec2(0);
    if (is_flower && index >= 3) {
        in_flower = vec2(corner.x, 2.0 * corner.y - 1.0);
        vec3 side = normalize(cross(up, vec3(0, 0, 1)));
        position = root + (vec3(0, 1, 0) + lean) * height + (side * in_flower.x + cross(side, up) * in_flower.y) * (kFlowerSize * blade_scale);
        own = random.w > 0.45 ? kWhitePetal : kYellowPetal;
    }
    vec3 light = light_on_solid(position, up, seen, CAST_SHADOWS ? sunlit(position, seen, 0.0) : 1.0) + skylight(up, seen);
    colour = with_fog(own * light, root);
    heart_colour = kYellowPetal * light;
    gl_Position = view_projection * vec4(position, 1);
}
#endif

#if FRAGMENT
out vec4 result;

// The cosine of three times an angle, from that of the angle.
float tripled(float cosine) {
    return cosine * (4.0 * cosine * cosine - 3.0);
}

void main() {
    const float kHeart = 0.3, kBetweenPetals = 0.6;
    float out_by = FLOWERS ? length(in_flower) : 0.0;
    float in_nine_petals = sqrt(saturate(0.5 + 0.5 * tripled(tripled(in_flower.x / max(out_by, kHeart)))));
    if (FLOWERS && out_by > mix(kBetweenPetals, 1.0, in_nine_petals)) discard;
    result = vec4(out_by > 0.0 && out_by < kHeart ? heart_colour : colour, 1);
}
#endif
