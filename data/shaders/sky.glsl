// The sky with its clouds and far hills, or the studio's wall, behind everything else.
#include "frame.glsl"

uniform sampler2D noise_map;
uniform sampler2D colour_map;  // The PANORAMA.
uniform float panorama_turn;
uniform float panorama_gain;

varies vec3 ray;

#if VERTEX
void main() {
    gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 1, 1);
    vec3 ahead = cross(camera_up, camera_right);
    vec4 centre = view_projection * vec4(ahead, 0);
    vec2 zoom = vec2((view_projection * vec4(camera_right, 0)).x, (view_projection * vec4(camera_up, 0)).y);
    vec2 slope = (gl_Position.xy - centre.xy) / zoom;
    ray = ahead + camera_right * slope.x + camera_up * slope.y;
}
#endif

#if FRAGMENT
out vec4 result;

// Broad heaps whose edges are worn away by ever finer ones.
float cloud_at(vec2 place) {
    const mat2 kFiner = mat2(2.9, 2.1, -2.1, 2.9);
    vec4 fine = textureLod(noise_map, kFiner * place, 0.0), finest = textureLod(noise_map, kFiner * kFiner * place, 0.0);
    return textureLod(noise_map, place, 0.0).r + 0.3 * (fine.g - 0.5) + 0.11 * (finest.r - 0.5) + 0.012 * (finest.b + fine.a - 1.2);
}

vec3 with_clouds(vec3 sky, vec3 way) {
    const float kDomeFlatness = 0.3, kCloudScale = 0.33, kClearShare = 0.63, kMostCover = 0.96;
    const vec2 kView = vec2(0.12, 0.4);  // A part of the noise with well-shaped clouds.
    vec2 place = way.xz / (way.y + kDomeFlatness) * kCloudScale + kView;
    float heap = cloud_at(place), thickness = heap - kClearShare;
    // Brighter where the cloud thins towards the sun and the zenith.
    float light = saturate(0.7 + 3.5 * (heap - cloud_at(place + 0.012 * (to_sun.xz - 1.5 * way.xz))) - 1.3 * thickness);
    vec3 cloud = 0.22 * horizon_colour + 0.4 * sky_colour + sun_colour * (0.08 + 0.55 * light * light);
    float nearness = smoothstep(0.0, 0.16, way.y);
    vec3 fair = mix(sky, cloud, pow(smoothstep(-0.05, 0.2, thickness), 1.7) * nearness * kMostCover);
    return mix(fair, sky * (1.0 + nearness * (0.3 * light - 0.2 - 1.1 * (heap - 0.5))), cloud_cover);
}

// A ridge whose top is at `top`, as a slope from the eye, and which is `range` metres away.
vec3 with_ridge(vec3 behind, vec3 way, float top, vec3 colour, float range) {
    vec3 lit = mix(colour, vec3(0.45), 0.8 * smoothstep(0.1, 0.7, snow)) * (sky_colour + 0.45 * sun_colour);
    return mix(behind, with_fog(lit, eye + vec3(range, 0, 0)), saturate((top - way.y) / pixel_angle + 0.5));
}

// A belt of trees, `height` high as a slope from the eye, and with a whole number of the noise's
// tiles around the horizon. Its crowns are the noise's round heaps.
vec3 with_woods(vec3 behind, vec3 way, float tiles, float height, float gaps, vec3 colour, float range) {
    vec2 place = vec2(atan(way.x, way.z), 1.25 * way.y) * (tiles / (2.0 * kPi));
    vec4 crowns = textureLod(noise_map, place, 0.0), leaves = textureLod(noise_map, place * 3.0, 0.0);
    float stand = smoothstep(gaps, gaps + 0.25, textureLod(noise_map, vec2(place.x * 0.5, gaps), 0.0).g);
    float top = height * sqrt(stand) * (0.25 + 0.6 * crowns.a + 0.25 * leaves.a + 0.5 * (crowns.r - 0.5) + 0.3 * (leaves.b - 0.5));
    float lit = crowns.a - textureLod(noise_map, place + vec2(0.004, 0.008), 0.0).a;
    float shade = saturate(0.35 + 0.9 * lit + 0.9 * (leaves.b - 0.5) + 0.3 * (leaves.a - 0.6)) * smoothstep(-0.2 * height, 0.5 * height, way.y);
    return with_ridge(behind, way, top - 1e-4, colour * (0.25 + 1.6 * shade) * (0.6 + 0.8 * crowns.g), range);
}

vec3 with_hills(vec3 colour, vec3 way) {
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
vec3 with_valley(vec3 colour, vec3 way) {
    const float kFieldsAway = 260.0;
    vec4 fields = textureLod(noise_map, way.xz * (0.12 / max(-way.y, 0.01)), 1.0);
    vec3 turf = mix(vec3(0.05, 0.09, 0.02), vec3(0.13, 0.15, 0.04), fields.r) * (1.0 + dryness * vec3(0.8, 0.3, 0.5));
    return way.y < 0.0 ? with_ridge(colour, way, 0.0, turf, kFieldsAway) : colour;
}

vec3 sun_and_halo(vec3 way) {
    const float kHalo = 0.0016, kHaloSpread = 1.012, kDisc = 3.0, kRim = 0.9996, kCore = 0.9999;
    float sunward = max(dot(way, to_sun), 0.0);
    return sun_colour * (kHalo / (kHaloSpread - sunward) + kDisc * smoothstep(kRim, kCore, sunward));
}

// As core/image/panorama.h lays it out.
vec3 panorama(vec3 way) {
    const float kBrightest = 200.0;
    vec2 uv = vec2((atan(-way.x, way.z) + panorama_turn) / (2.0 * kPi), 0.5 + asin(way.y) / kPi);
    return min(panorama_gain * textureLod(colour_map, uv, 0.0).rgb, kBrightest);
}

void main() {
    const float kHighestHill = 0.075;
    vec3 way = normalize(ray);
    float height = max(way.y, 0.0);
    float thinning = 1.0 - height;
    thinning *= thinning;
    thinning *= thinning;
    vec3 colour = mix(zenith_colour, horizon_colour, thinning * (0.55 + 0.45 * thinning));
    if (PANORAMA) {
        colour = panorama(way);
    } else if (!STUDIO) {
        colour = with_clouds(colour + (1.0 - cloud_cover) * sun_and_halo(way), vec3(way.x, height, way.z));
        if (way.y < kHighestHill) colour = with_valley(with_hills(colour, way), way);
        colour = mix(colour, horizon_colour, saturate(50.0 * fog_density - 0.05) * sqrt(thinning));
    }
    result = vec4(colour, 1);
}
#endif
