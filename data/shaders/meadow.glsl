// The colour of the turf, which the ground and its blades of grass share.
uniform sampler2D noise_map;

// `patches` is the broad noise at a spot.
vec3 turf_colour(vec4 patches) {
    vec3 lush = mix(vec3(0.045, 0.088, 0.018), vec3(0.11, 0.145, 0.03), smoothstep(0.25, 0.75, patches.r));
    vec3 straw = vec3(0.24, 0.2, 0.07);
    return mix(lush, straw, saturate(0.45 * smoothstep(0.5, 0.85, patches.g) + dryness * (0.3 + 0.7 * patches.g)));
}

// Little grows in deep shade. `overhead` is the share of the sky seen above the spot.
float bareness(vec4 patches, float overhead) {
    return 0.85 * fade_out(0.1, 0.42, overhead + 0.9 * (patches.b - 0.5));
}

float snow_cover(vec4 patches, float overhead) {
    return smoothstep(0.0, 0.25, 2.2 * snow * mix(0.6, 1.0, overhead) - 0.6 * patches.g - 0.4 * patches.b);
}

const float kPatchesAMetre = 1.0 / 46.0;
