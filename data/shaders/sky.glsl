// The sky with its clouds and far hills, or the studio's wall, behind everything else.
#include "frame.glsl"

uniform sampler2D noise_map;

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

vec3 with_clouds(vec3 sky, vec3 way) {
    const float kDomeFlatness = 0.16, kCloudScale = 0.115, kFineScale = 4.3;
    const float kClearShare = 0.56, kMostCover = 0.94;
    const vec2 kView = vec2(0.37, 0.08);  // A part of the noise with well-shaped clouds.
    vec2 place = way.xz / (way.y + kDomeFlatness) * kCloudScale + kView;
    vec4 broad = textureLod(noise_map, place, 0.0);
    vec4 fine = textureLod(noise_map, place * kFineScale, 0.0);
    float thickness = broad.r + 0.24 * (fine.g - 0.5) + 0.018 * (fine.b - 0.5) - kClearShare;
    // Brighter where the cloud thins towards the sun and the zenith.
    float beyond = textureLod(noise_map, place + 0.012 * (to_sun.xz - 1.5 * way.xz), 1.0).r - 0.55;
    float light = saturate(0.75 + 3.0 * (thickness - beyond) - 1.1 * thickness);
    vec3 cloud = 0.25 * horizon_colour + 0.3 * sky_colour + sun_colour * (0.08 + 0.75 * light * light);
    return mix(sky, cloud, pow(smoothstep(-0.03, 0.2, thickness), 1.6) * smoothstep(0.02, 0.16, way.y) * kMostCover);
}

// A ridge whose top is at `top`, as a slope from the eye, and which is `range` metres away.
vec3 with_ridge(vec3 behind, vec3 way, float top, vec3 colour, float range) {
    vec3 lit = mix(colour, vec3(0.45), 0.8 * smoothstep(0.1, 0.7, snow)) * (sky_colour + 0.45 * sun_colour);
    return mix(behind, with_fog(lit, eye + vec3(range, 0, 0)), saturate((top - way.y) / pixel_angle + 0.5));
}

vec3 with_hills(vec3 colour, vec3 way) {
    const float kFarHills = 1100.0, kNearHills = 380.0, kCopses = 140.0;  // Metres away.
    const vec3 kSummerWoods = vec3(0.025, 0.055, 0.02), kAutumnWoods = vec3(0.09, 0.05, 0.02);
    vec2 bearing = normalize(way.xz);
    vec4 hills = textureLod(noise_map, bearing * 0.21, 1.0);
    vec4 woods = textureLod(noise_map, bearing * 3.7 + vec2(way.y * 3.0), 0.0);
    float copses = smoothstep(0.35, 0.6, textureLod(noise_map, bearing * 0.6, 0.0).g);
    vec3 foliage = mix(kSummerWoods, kAutumnWoods, dryness);
    colour = with_ridge(colour, way, 0.085 * hills.r - 0.008, foliage, kFarHills);
    colour = with_ridge(colour, way, 0.05 * hills.g - 0.007 + 0.001 * woods.a, foliage * (1.0 + woods.r), kNearHills);
    return with_ridge(colour, way, copses * (0.003 + 0.009 * woods.r + 0.002 * woods.a + 0.004 * woods.b), foliage * (0.2 + woods.b * woods.b * 3.0), kCopses);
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

void main() {
    const float kHighestHill = 0.075;
    vec3 way = normalize(ray);
    float height = max(way.y, 0.0);
    float thinning = 1.0 - height;
    thinning *= thinning;
    thinning *= thinning;
    vec3 colour = mix(zenith_colour, horizon_colour, thinning * (0.55 + 0.45 * thinning));
    if (!STUDIO) {
        colour = with_clouds(colour + sun_and_halo(way), vec3(way.x, height, way.z));
        if (way.y < kHighestHill) colour = with_valley(with_hills(colour, way), way);
        colour = mix(colour, horizon_colour, saturate(50.0 * fog_density - 0.05) * sqrt(thinning));
    }
    result = vec4(colour, 1);
}
#endif
