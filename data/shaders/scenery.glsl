// What stands beside a tree: in its own colours, or finished as stone, brick or timber.
#include "frame.glsl"
#include "light.glsl"

uniform sampler2D colour_map;
uniform vec3 plain_colour;
uniform float has_map;
uniform float meadow_height;
uniform int finish;  // As Finish in core/document/direction.h. It is read only with NORMAL_MAP.

varies vec3 position;
varies vec3 own_place;  // In metres, but not turned or moved.
varies vec3 normal;     // Zero on a flat face.
varies vec3 tint;
varies vec2 uv;

#if VERTEX
#include "vertex.glsl"
#include "instance.glsl"

void main() {
    position = to_world(vertex_position);
    own_place = vertex_position * instance_place.w;
    normal = rotate(instance_rotation, vertex_normal.xyz);
    tint = pow(abs(vertex_tangent.xyz), vec3(2.2));
    uv = vertex_uv;
    gl_Position = view_projection * vec4(position, 1);
    if (DEPTH_ONLY && CLOSE_SHADOWS) gl_Position.xy = focused(gl_Position.xy);
}
#else
uniform sampler2D noise_map;

out vec4 result;

// On whichever of its planes the face lies most in. The second is up, on a wall.
vec2 place_on_face(vec3 facing) {
    vec3 along = abs(facing);
    return along.y > max(along.x, along.z) ? own_place.xz : along.x > along.z ? own_place.zy : own_place.xy;
}

vec4 noise_in_space(vec3 facing, float repeats) {
    vec3 weights = facing * facing * facing * facing;
    vec3 at = own_place * repeats;
    return mat3x4(texture(noise_map, at.zy), texture(noise_map, at.xz), texture(noise_map, at.xy)) * (weights / dot(weights, vec3(1)));
}

// A noise that is much magnified rises in steps, which would show in its relief as a weave.
float unless_magnified(float repeats) {
    return smoothstep(0.04, 0.25, 256.0 * repeats * length(fwidth(own_place)));
}

// Each gives a colour, and a height in metres.
vec4 stone(vec3 facing) {
    const vec3 kDark = vec3(0.028, 0.026, 0.023), kPale = vec3(0.135, 0.123, 0.105), kLichen = vec3(0.14, 0.15, 0.11);
    vec4 broad = noise_in_space(facing, 0.13), fine = noise_in_space(facing, 0.7), grain = noise_in_space(facing, 3.1), crystals = noise_in_space(facing, 11.0);
    // Rain streaks what is steep.
    float streaks = mix(texture(noise_map, vec2(own_place.x + own_place.z, 0.12 * own_place.y) * 0.45).g, 0.5, abs(facing.y));
    // It has flaked along its beds, which leaves a step and a crack at each.
    vec3 folds = sin(1.3 * own_place.yzx + 1.7 * sin(0.9 * own_place.zxy));
    float beds = dot(own_place, vec3(0.7, 1.9, 0.5)) + 0.3 * (folds.x + folds.y) + 0.25 * fine.r + 0.06 * grain.g, in_bed = fract(beds);
    float open = smoothstep(-0.5, 0.5, folds.z), crack = open * (1.0 - smoothstep(0.0, 0.04 + fwidth(beds), min(in_bed, 1.0 - in_bed)));
    vec3 colour = mix(kDark, kPale, saturate(0.9 * broad.r + 0.8 * fine.g + 1.2 * streaks + 0.25 * open * (in_bed - 0.5) - 0.95));
    colour = mix(colour, kLichen, 0.6 * smoothstep(0.585, 0.6, 0.25 * broad.b + 0.4 * fine.r + 0.35 * grain.g));
    return vec4(colour * (0.1 + 0.7 * grain.g + 0.9 * crystals.r + 0.3 * grain.a * crystals.g) * (1.0 - 0.45 * crack * fine.g * 2.0),
                0.08 * broad.g * unless_magnified(0.13) + 0.035 * fine.r * unless_magnified(0.7) + 0.012 * grain.r * unless_magnified(3.1) + 0.002 * crystals.g + 0.03 * open * min(1.0, 12.0 * (1.0 - in_bed)) * smoothstep(0.0, 0.1, in_bed));
}

vec4 brick(vec2 at) {
    const vec2 kBrick = vec2(0.225, 0.075);
    const float kJoint = 0.005;
    const vec3 kMortar = vec3(0.17, 0.155, 0.13), kDark = vec3(0.04, 0.027, 0.024), kPale = vec3(0.155, 0.077, 0.052);
    vec2 cell = at / kBrick + vec2(0.5 * floor(at.y / kBrick.y), 0);
    vec4 broad = texture(noise_map, at * 0.17), fine = texture(noise_map, at * 1.3), grit = texture(noise_map, mat2(4.6, 2.9, -2.9, 4.6) * at);
    vec2 from_joint = (0.5 - abs(fract(cell) - 0.5)) * kBrick + 0.012 * (grit.g - 0.5) + 0.012 * (fine.r - 0.5);
    vec2 face = clamp((from_joint - kJoint) / (fwidth(at) + 0.002) + 0.5, 0.0, 1.0);
    float firing = fract(43.7 * sin(dot(floor(cell), vec2(12.99, 78.23))));
    vec3 colour = mix(kMortar, mix(kDark, kPale, 0.15 + 0.7 * firing), face.x * face.y);
    // Salts and soot have run down it.
    float stain = texture(noise_map, at * vec2(0.3, 0.05)).g + 0.5 * broad.g - 0.75;
    colour = mix(colour, stain > 0.0 ? kMortar : 0.3 * kMortar, saturate(2.0 * abs(stain) - 0.1) * (0.2 + 0.7 * fine.g));
    // The mortar has weathered back, into the shade of the brick above.
    float recess = smoothstep(-kJoint, 1.5 * kJoint, min(from_joint.x, from_joint.y) - kJoint / 2.0);
    return vec4(colour * (0.7 * broad.r + 0.6 * fine.g + 0.4 * grit.r + 0.3 * grit.b) * mix(0.6, 1.0, recess), 0.004 * recess + 0.004 * grit.r);
}

vec4 timber(vec2 at) {
    vec4 grain = texture(noise_map, at * vec2(1.6, 0.11));
    float check = smoothstep(0.03, 0.0, abs(grain.g - 0.5)) * smoothstep(0.45, 0.6, grain.r);
    return vec4(vec3(0.115, 0.098, 0.078) * (0.1 + 0.9 * grain.b + 0.9 * grain.r) * (1.0 - 0.6 * check), 0.0015 * grain.b - 0.002 * check);
}

// After Mikkelsen (2010), from a height's change across the picture.
vec3 with_relief(vec3 facing, float height) {
    vec3 across = cross(dFdy(position), facing), up = cross(facing, dFdx(position));
    float area = dot(dFdx(position), across);
    return normalize(abs(area) * facing - sign(area) * (dFdx(height) * across + dFdy(height) * up) + 1e-20 * facing);
}

void main() {
    const float kTexelsOff = 1.8, kLevelForSnow = 0.75;
    vec3 flat_normal = normalize(cross(dFdx(position), dFdy(position)));
    flat_normal *= sign(dot(flat_normal, eye - position));
    // A file's normals may be missing, or have nothing to do with its faces.
    float agreement = dot(normal, flat_normal);
    vec3 facing = abs(agreement) > 0.5 ? normalize(normal) * sign(agreement) : flat_normal;
    vec3 own_facing = normalize(cross(dFdx(own_place), dFdy(own_place)));
    vec4 surface = vec4(plain_colour * tint * mix(vec3(1), texture(colour_map, uv).rgb, has_map), 0);
    if (!DEPTH_ONLY && NORMAL_MAP) {
        vec2 at = place_on_face(own_facing);
        surface = finish == 1 ? stone(facing) : finish == 2 ? brick(at) : timber(at);
    }
    // It is damp and green near the ground.
    const vec3 kDamp = vec3(0.4, 0.48, 0.3);
    if (!DEPTH_ONLY && NORMAL_MAP) surface.rgb *= mix(kDamp, vec3(1), smoothstep(-0.2, 0.7, position.y - meadow_height + 1.6 * (texture(noise_map, 0.3 * place_on_face(own_facing)).g - 0.5)));
    result = vec4(surface.rgb, 1);
    if (DEPTH_ONLY || UNLIT) return;
    vec4 seen = sky_seen_from(position + 0.1 * facing);
    float sun = sunlit(position + facing * (kTexelsOff * shadow_texel_at(position)), seen, 1.0) * saturate(6.0 * dot(facing, to_sun));
    if (SNOW) surface.rgb = mix(surface.rgb, kSnowColour, smoothstep(0.0, 0.2, facing.y + snow - 2.0 * kLevelForSnow + 0.3));
    facing = with_relief(facing, surface.a);
    result.rgb = with_fog(surface.rgb * (light_on_solid(position, facing, seen, sun) + skylight(facing, seen)), position);
}
#endif
