// The hills and woods around the horizon, on a band at infinity that reaches just above them. The
// result is premultiplied, to be laid over the sky.
#include "frame.glsl"
#include "haze.glsl"

uniform sampler2D noise_map;
uniform int sectors;

varies vec3 ray;

#if VERTEX
void main() {
    const float kHighestHill = 0.075;
    float lowest = ground_rise == vec2(0) ? -0.01 : -100.0;
    float angle = 2.0 * kPi * float(gl_VertexID / 2 % sectors) / float(sectors);
    ray = vec3(sin(angle), gl_VertexID % 2 == 0 ? lowest : kHighestHill, cos(angle));
    gl_Position = view_projection * vec4(ray, 0);
    gl_Position.z = gl_Position.w;
}
#endif

#if FRAGMENT
out vec4 result;

// A ridge whose top is at `top`, as a slope from the eye, and which is `range` metres away.
vec4 with_ridge(vec4 behind, vec3 way, float top, vec3 colour, float range) {
    vec3 lit = mix(colour, vec3(0.45), 0.8 * smoothstep(0.1, 0.7, snow)) * (sky_colour + 0.45 * sun_colour);
    return mix(behind, vec4(with_fog(lit, eye + vec3(range, 0, 0)), 1), saturate((top - way.y) / pixel_angle + 0.5));
}

// A belt of trees, `height` high as a slope from the eye, and with a whole number of the noise's
// tiles around the horizon. Its crowns are the noise's round heaps.
vec4 with_woods(vec4 behind, vec3 way, float tiles, float height, float gaps, vec3 colour, float range) {
    vec2 place = vec2(atan(way.x, way.z), 1.25 * way.y) * (tiles / (2.0 * kPi));
    vec4 crowns = textureLod(noise_map, place, 0.0), leaves = textureLod(noise_map, place * 3.0, 0.0);
    float stand = smoothstep(gaps, gaps + 0.25, textureLod(noise_map, vec2(place.x * 0.5, gaps), 0.0).g);
    float top = height * sqrt(stand) * (0.25 + 0.6 * crowns.a + 0.25 * leaves.a + 0.5 * (crowns.r - 0.5) + 0.3 * (leaves.b - 0.5));
    float lit = crowns.a - textureLod(noise_map, place + vec2(0.004, 0.008), 0.0).a;
    float shade = saturate(0.35 + 0.9 * lit + 0.9 * (leaves.b - 0.5) + 0.3 * (leaves.a - 0.6)) * smoothstep(-0.2 * height, 0.5 * height, way.y);
    return with_ridge(behind, way, top - 1e-4, colour * (0.25 + 1.6 * shade) * (0.6 + 0.8 * crowns.g), range);
}

vec4 with_hills(vec4 colour, vec3 way) {
    const float kFarHills = 1500.0, kNearHills = 520.0, kFarWoods = 290.0, kCopses = 190.0;  // Metres away.
    const vec3 kSummerWoods = vec3(0.035, 0.052, 0.018), kAutumnWoods = vec3(0.09, 0.05, 0.02);
    vec4 hills = textureLod(noise_map, normalize(way.xz) * 0.21, 1.0);
    const vec3 kScrub = vec3(0.06, 0.062, 0.032), kRock = vec3(0.2, 0.14, 0.09);
    vec3 foliage = mix(mix(kSummerWoods, kAutumnWoods, dryness), kScrub, saturate(4.0 * aridity));
    colour = with_ridge(colour, way, 0.085 * hills.r - 0.008, mix(foliage, kRock, aridity), kFarHills);
    colour = with_ridge(colour, way, 0.05 * hills.g - 0.007, mix(foliage * 1.3, kRock, aridity), kNearHills);
    float stature = 1.0 - 0.7 * aridity;
    colour = with_woods(colour, way, 40.0, 0.011 * stature, 0.15 + 0.25 * aridity, foliage, kFarWoods);
    return with_woods(colour, way, 18.0, 0.022 * stature, 0.45 + 0.15 * aridity, foliage, kCopses);
}

// Hazy fields below the horizon, which show only where the ground slopes away.
vec4 with_valley(vec4 colour, vec3 way) {
    const float kFieldsAway = 260.0;
    vec4 fields = textureLod(noise_map, way.xz * (0.12 / max(-way.y, 0.01)), 1.0);
    vec3 turf = mix(vec3(0.05, 0.09, 0.02), vec3(0.13, 0.15, 0.04), fields.r) * (1.0 + dryness * vec3(0.8, 0.3, 0.5));
    return way.y < 0.0 ? with_ridge(colour, way, 0.0, turf, kFieldsAway) : colour;
}

void main() {
    vec3 way = normalize(ray);
    result = with_valley(with_hills(vec4(0), way), way);
    result.rgb = mix(result.rgb, horizon_colour * result.a, mist_along(way));
}
#endif
