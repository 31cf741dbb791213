// The colour of the turf, which the ground and its blades of grass share.
uniform sampler2D noise_map;
uniform float bare_foot;  // How far from the origin roots and litter keep the grass down.

const float kPatchesAMetre = 1.0 / 46.0, kGrainsAMetre = 0.55;

// `patches` is the broad noise at a spot.
vec3 turf_colour(vec4 patches) {
    const vec3 kDarkGrass = vec3(0.036, 0.055, 0.019), kLightGrass = vec3(0.071, 0.089, 0.029);
    const vec3 kStraw = vec3(0.16, 0.135, 0.068);
    const float kSummerStraw = 0.4;  // In the driest patches.
    vec3 lush = mix(kDarkGrass, kLightGrass, smoothstep(0.25, 0.75, patches.r));
    return mix(lush, kStraw, saturate(kSummerStraw * smoothstep(0.5, 0.85, patches.g) + dryness * mix(0.3, 1.0, patches.g)));
}

// Little grows in deep shade. `overhead` is the share of the sky seen above the spot.
float bareness(vec4 patches, float overhead) {
    const float kBarest = 0.85, kDeepShade = 0.1, kEnoughSky = 0.42, kPatchiness = 0.9;
    return kBarest * fade_out(kDeepShade, kEnoughSky, overhead + kPatchiness * (patches.b - 0.5));
}

// Where it is too dry for grass, which holds on in tufts.
float sandiness(vec4 patches, vec2 spot) {
    const float kTuftsAMetre = 1.0 / 19.0;
    if (!ARID) return 0.0;
    float tufts = textureLod(noise_map, spot * kTuftsAMetre, 0.0).a;
    float drifts = textureLod(noise_map, spot.yx * (1.7 * kTuftsAMetre), 0.0).g;
    return smoothstep(0.0, 0.14, aridity + 0.4 - 0.5 * patches.r - 0.35 * patches.b - drifts * (0.6 + 1.1 * pow(tufts, 6.0)) + fade_out(bare_foot, 3.0 * bare_foot, length(spot)) * aridity);
}

float snow_cover(vec4 patches, float overhead) {
    const float kFullDepth = 2.2, kSheltered = 0.6, kEdge = 0.25;
    return smoothstep(0.0, kEdge, kFullDepth * snow * mix(kSheltered, 1.0, overhead) - 0.6 * patches.g - 0.4 * patches.b);
}
