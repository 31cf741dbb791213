// Sun, sky and lamps, with their shadows. All values are linear.
uniform sampler2DShadow sun_shadow_map;
uniform samplerCubeShadow lamp_shadow_map0;
uniform samplerCubeShadow lamp_shadow_map1;
uniform sampler3D occlusion_map;
uniform vec3 occlusion_corner;
uniform vec3 occlusion_scale;  // Zero where there is no map.

const vec3 kSnowColour = vec3(0.62, 0.65, 0.7);
const vec4 kOpenSky = vec4(1, 0, 1, 0);

// The mean share of the sky that is seen; how much more towards +X; the share overhead; and +Z.
vec4 sky_seen_from(vec3 position) {
    vec3 cell = (position - occlusion_corner) * occlusion_scale;
    vec4 texel = textureLod(occlusion_map, cell, 0.0);
    vec4 seen = vec4(texel.r, 2.0 * texel.b - 1.0, texel.g, 2.0 * texel.a - 1.0);
    vec2 from_middle = 2.0 * cell.xz - 1.0;
    return mix(kOpenSky, seen, occlusion_strength * fade_out(0.5, 1.0, dot(from_middle, from_middle)));
}

vec4 sky_in_world(vec4 seen, vec4 tree_rotation) {
    seen.yw = rotate(tree_rotation, vec3(seen.y, 0, seen.w)).xz;
    return seen;
}

float sky_share(vec4 seen, vec3 direction) {
    return saturate(seen.x + 0.5 * dot(seen.yw, direction.xz) + (seen.z - seen.x) * max(direction.y, 0.0));
}

// What falls on a face from the sky and the ground, and from the foliage that hides the rest.
vec3 skylight(vec3 normal, vec4 seen) {
    // The map is coarse, and misses the leaves that stand close by wherever there are any.
    const float kNearLeaves = 0.8;
    // A blade meets on average half of the sun's light, and sends half of that to either side.
    const float kOfSun = 0.25, kScatteredTwice = 0.06;
    const float kShadedGround = 0.6;  // Under a crown, much of it is in that crown's shadow.
    float share = sky_share(seen, normal);
    share *= mix(1.0, share, kNearLeaves);
    vec3 ground = bounce_colour * mix(kShadedGround, 1.0, seen.z);
    vec3 on_foliage = sun_colour * (kOfSun * mix(kScatteredTwice, 1.0, sky_share(seen, to_sun))) + 0.5 * (sky_colour + bounce_colour) * mix(kScatteredTwice, 1.0, seen.x);
    return mix(crown_colour * on_foliage, mix(ground, sky_colour, 0.5 + 0.5 * normal.y), share);
}

// From close by, the sun's map is stretched about a focus, so that its texels grow with their
// distance from it as the picture's pixels do. Both places are from -1 to 1.
vec2 focused(vec2 place) {
    vec2 way = place - shadow_focus.xy;
    float reach = length(way) + 1e-9;
    return shadow_focus.w > 0.0 ? way * (log(1.0 + reach * shadow_focus.z) * shadow_focus.w / reach) : place;
}

vec3 place_in_shadow_map(vec3 position) {
    vec3 place = (to_sun_shadow * vec4(position, 1)).xyz;
    return vec3(place.xy, min(place.z, 0.9999));
}

// In metres.
float shadow_texel_at(vec3 position) {
    if (!CLOSE_SHADOWS) return shadow_bias;
    float reach = distance(2.0 * place_in_shadow_map(position).xy - 1.0, shadow_focus.xy);
    return shadow_bias * (1.0 / shadow_focus.z + reach) / shadow_focus.w;
}

float shadow_sample(vec2 place, float depth) {
    return textureLod(sun_shadow_map, vec3(CLOSE_SHADOWS ? 0.5 + 0.5 * focused(2.0 * place - 1.0) : place, depth), 0.0);
}

// 0 in shadow. `blur` widens the penumbra. Neighbouring samples look in different directions.
float unshadowed(vec3 place, float blur) {
    const float kDitherReach = 0.7;
    const float kFar = 0.9, kNearBlur = 0.12;  // What is further off than the first casts a soft shadow.
    vec2 jitter = vec2(0);
#if FRAGMENT
    vec2 parity = fract(gl_FragCoord.xy / dither_period) * 4.0 - 2.0;
    jitter = blur * kDitherReach * (parity.x * shadow_jitter + parity.y * vec2(-shadow_jitter.y, shadow_jitter.x));
#endif
    if (!CLOSE_SHADOWS) return shadow_sample(place.xy + jitter, place.z);
    float far = place.z - kFar * shadow_depth;
    vec2 near = place.xy + kNearBlur * jitter;
    return shadow_sample(place.xy + 0.7 * jitter, far) * saturate(1.0 + shadow_sample(near, place.z) - shadow_sample(near, far));
}

// The share of the sun that arrives in shadow, and out of it.
vec2 sun_either_way(vec3 place, vec4 seen) {
    const float kLeastGuess = 0.25, kMapFadeStart = 0.47;
    // A leaf is too small to cast a full shadow from far off, so some light always gets through.
    const float kLeak = 0.02;
    vec2 guess = vec2(mix(kLeastGuess, 1.0, sky_share(seen, to_sun) * sky_share(seen, to_sun)));
    if (!CAST_SHADOWS) return guess;
    // A forest runs on past the map's edge.
    vec2 from_middle = abs(place.xy - 0.5);
    return mix(vec2(kLeak * seen.x, 1), guess, smoothstep(kMapFadeStart, 0.5, max(from_middle.x, from_middle.y)));
}

float sunlit(vec3 position, vec4 seen, float blur) {
    vec3 place = place_in_shadow_map(position);
    vec2 sun = sun_either_way(place, seen);
    return CAST_SHADOWS ? mix(sun.x, sun.y, unshadowed(place, blur)) : sun.y;
}

// Returns the light that arrives, and the way to the lamp in `direction`.
vec3 lamplight(Lamp lamp, samplerCubeShadow shadow_map, vec3 position, out vec3 direction) {
    const float kNear = 0.1, kDepthBias = 0.99, kBulbArea = 0.01;
    const float kSoftShare = 0.25;  // Of the cone, and of the range.
    vec3 ray = position - lamp.position;
    float range = length(ray) + 1e-4;
    direction = -ray / range;
    float beam = smoothstep(lamp.cone_cosine, mix(lamp.cone_cosine, 1.0, kSoftShare), dot(-direction, lamp.direction));
    float reach = saturate((1.0 - range / max(lamp.range, 1e-6)) / kSoftShare);
    float ahead = kDepthBias * max(abs(ray.x), max(abs(ray.y), abs(ray.z)));
    float depth = lamp.range * (ahead - kNear) / (ahead * (lamp.range - kNear));
    float unshaded = lamp.casts_shadow > 0.0 && reach > 0.0 ? texture(shadow_map, vec4(ray, depth)) : 1.0;
    return lamp.colour * (beam * reach * unshaded / (range * range + kBulbArea));
}

// For a surface that is lit only from the front.
vec3 light_on_solid(vec3 position, vec3 normal, vec4 seen, float sun) {
    vec3 light = sun_colour * (max(dot(normal, to_sun), 0.0) * sun);
    if (!LAMPS) return light;
    vec3 way;
    vec3 lamp = lamplight(lamps[0], lamp_shadow_map0, position, way);
    light += lamp * max(dot(normal, way), 0.0);
    lamp = lamplight(lamps[1], lamp_shadow_map1, position, way);
    return light + lamp * max(dot(normal, way), 0.0);
}
