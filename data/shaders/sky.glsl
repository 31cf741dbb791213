// The sky with its clouds, or the studio's wall, behind everything else.
#include "frame.glsl"
#include "haze.glsl"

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
    vec3 cloud = 0.22 * horizon_colour + 0.28 * sky_colour + sun_colour * (0.055 + 0.4 * light * light);
    float nearness = smoothstep(0.0, 0.16, way.y);
    vec3 fair = mix(sky, cloud, pow(smoothstep(-0.05, 0.2, thickness), 1.7) * nearness * kMostCover);
    return mix(fair, sky * (1.0 + nearness * (0.3 * light - 0.2 - 1.1 * (heap - 0.5))), cloud_cover);
}

vec3 sun_and_halo(vec3 way) {
    const float kHalo = 0.0016, kHaloSpread = 1.012, kDisc = 3.0, kRim = 0.9996, kCore = 0.9999;
    float sunward = max(dot(way, to_sun), 0.0);
    return sun_colour * (kHalo / (kHaloSpread - sunward) + kDisc * smoothstep(kRim, kCore, sunward));
}

// As core/base/image/panorama.h lays it out.
vec3 panorama(vec3 way) {
    const float kBrightest = 200.0;
    vec2 uv = vec2((atan(-way.x, way.z) + panorama_turn) / (2.0 * kPi), 0.5 + asin(clamp(way.y, -1.0, 1.0)) / kPi);
    return min(panorama_gain * textureLod(colour_map, uv, 0.0).rgb, kBrightest);
}

void main() {
    vec3 way = normalize(ray);
    float height = max(way.y, 0.0);
    float thinning = air_along(way);
    vec3 colour = mix(zenith_colour, horizon_colour, thinning * (0.55 + 0.45 * thinning));
    if (PANORAMA) {
        colour = panorama(way);
    } else if (!STUDIO) {
        colour = with_clouds(colour + (1.0 - cloud_cover) * sun_and_halo(way), vec3(way.x, height, way.z));
        colour = mix(colour, horizon_colour, mist_along(way));
    }
    result = vec4(colour, 1);
}
#endif
