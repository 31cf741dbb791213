// How leaves and bark answer to the light. In each, `diffuse` is to be multiplied by the surface's
// colour, and `sheen` added.
uniform float gloss;
uniform float translucency;

// What a leaf's visible side gives back of a light: reflected from the front, or let through.
vec3 leaf_response(vec3 facing, vec3 to_eye, vec3 to_light) {
    const vec3 kGlowTint = vec3(1.4, 1.25, 0.4);
    const float kEvenGlow = 0.75, kForwardGlow = 1.3;  // It glows most with the light behind it.
    float incidence = dot(facing, to_light);
    float towards = max(-dot(to_eye, to_light), 0.0);
    vec3 glow = translucency * kGlowTint * (kEvenGlow + kForwardGlow * towards * towards * towards);
    return vec3(max(incidence, 0.0)) + glow * max(-incidence, 0.0);
}

// The share that wax reflects, by Schlick's approximation.
float fresnel(float cosine, float at_grazing) {
    const float kHeadOn = 0.04;
    float grazing = 1.0 - cosine, squared = grazing * grazing;
    return mix(kHeadOn, at_grazing, squared * squared * grazing);
}

// The sun and sky as a waxy skin mirrors them: the GGX distribution (Walter et al. 2007), with
// Hammon's approximation of its masking. `sun` is the share of sunlight that arrives.
vec3 waxy_sheen(vec3 facing, vec3 to_eye, vec4 sky, float sun) {
    const float kRoughest = 0.5, kSmoothest = 0.13, kDullest = 0.35;  // The first two are GGX's alpha.
    float alpha = mix(kRoughest, kSmoothest, gloss);
    vec3 halfway = normalize(to_sun + to_eye);
    float lit = max(dot(facing, to_sun), 0.0), seen = saturate(dot(facing, to_eye)), aligned = dot(facing, halfway);
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float glint = spread * spread * lit * 0.5 / (mix(2.0 * lit * seen, lit + seen, alpha) + 1e-3);
    vec3 mirrored = 2.0 * seen * facing - to_eye;
    return mix(kDullest, 1.0, gloss) * min(8.0 * gloss, 1.0) *
           (sun_colour * (sun * glint * fresnel(saturate(dot(halfway, to_eye)), 0.6)) + skylight(mirrored, sky) * fresnel(seen, 0.35));
}

// Leaves that have grown in the sun are yellower, and each shoot has its own age.
vec3 tint_of_exposure(float overhead) {
    const vec3 kSunLeaf = vec3(0.26, 0.12, 0.04), kYoungShoot = vec3(0.75, 0.55, 0.1);
    return 1.0 + kSunLeaf * (2.0 * overhead - 1.0) + kYoungShoot * (exposure_to_sky - 1.0);
}

// Far enough off a surface that it does not shade itself.
vec3 shadow_probe(vec3 point, vec3 smooth_normal) {
    const float kLeafTexels = 4.0, kBarkTexels = 1.5;
    return point + (FOLIAGE ? to_sun * kLeafTexels : smooth_normal * kBarkTexels) * shadow_bias;
}

// The share of the sun that arrives.
float sun_at(vec3 point, vec3 smooth_normal, vec4 sky) {
    // A bundle's leaves shade one another, which a flat card cannot: this share lies deeper.
    const float kDeepShare = BILLBOARD ? 0.48 : 0.07;
    float sun = sunlit(shadow_probe(point, smooth_normal), sky, 1.0);
    return FOLIAGE && BAKED ? mix(sun, sunlit(point - to_sun * bundle_depth, sky, 1.0), kDeepShare) : sun;
}

void light_leaf(vec3 point, vec3 facing, vec3 to_eye, vec4 sky, float sun, out vec3 direct, out vec3 ambient, out vec3 sheen) {
    // Sky shines through a leaf too, and sunlight that other leaves have scattered fills the rest.
    const vec3 kSkyThrough = vec3(0.7, 0.6, 0.2), kScatteredSun = vec3(0.045, 0.042, 0.014);
    const float kSheenBeneath = 0.3, kSheenOfBundle = BILLBOARD ? 0.78 : 1.05;  // The underside has little wax, and a bundle shows both sides.

    bool is_beneath = SHOOTS && !BAKED && dot(facing, to_eye) < 0.0;

    facing *= dot(facing, to_eye) < 0.0 ? -1.0 : 1.0;
    // Sunlight that reaches deep into a crown has come through gaps that hide part of the sun's disc.
    sun *= mix(0.42, 1.12, sky_share(sky, to_sun));
    direct = sun_colour * sun * leaf_response(facing, to_eye, to_sun);
    if (LAMPS) {
        vec3 way;
        vec3 lamp = lamplight(lamps[0], lamp_shadow_map0, point, way);
        direct += lamp * leaf_response(facing, to_eye, way);
        lamp = lamplight(lamps[1], lamp_shadow_map1, point, way);
        direct += lamp * leaf_response(facing, to_eye, way);
    }
    ambient = skylight(facing, sky) + translucency * kSkyThrough * skylight(-facing, sky) +
              sun_colour * kScatteredSun * sky_share(sky, to_sun);
    ambient *= exposure_to_sky;
    sheen = waxy_sheen(facing, to_eye, sky, sun) * (BAKED ? kSheenOfBundle : is_beneath ? kSheenBeneath : 1.0);
}

void light_bark(vec3 point, vec3 smooth_normal, vec3 facing, vec4 sky, float sun, out vec3 direct, out vec3 ambient) {
    // A bump cannot catch the sun far past the stem's own terminator.
    const float kTerminatorSlope = 5.0, kTerminatorWrap = 0.3;
    // Sunlit leaves and ground all around keep a trunk from going black under its crown.
    const vec3 kScatteredSun = vec3(0.05, 0.052, 0.03);

    sun *= saturate(kTerminatorSlope * dot(smooth_normal, to_sun) + kTerminatorWrap);
    sun *= mix(0.55, 1.0, sky_share(sky, to_sun));  // As for a leaf.
    direct = light_on_solid(point, facing, sky, sun);
    // The lit ground shows under the crown's edge, most to wood that is low and upright.
    float under_crown = (1.0 - sky.z) * sqrt(sky.x + 0.3 * exp(-0.4 * max(point.y, 0.0))) * (1.0 - 0.7 * facing.y);
    ambient = skylight(facing, sky) + sun_colour * kScatteredSun * sky_share(sky, to_sun) +
              under_crown * max(0.6 + 0.6 * dot(facing, to_sun), 0.25) * (0.5 * bounce_colour + 0.35 * sky_colour + 0.045 * sun_colour);
    // Even in shade most light comes from the sun's part of the sky, and that shows the relief.
    const float kReliefInShade = 0.9, kFormInShade = 0.3;
    vec3 key = normalize(to_sun + vec3(0, 0.6, 0));
    if (BARK) ambient *= max(1.05 + kReliefInShade * dot(facing - smooth_normal, key) + kFormInShade * dot(smooth_normal, key), 0.3);
}

// Flat bands of light, and an edge where the surface faces away.
vec3 banded(vec3 direct, float towards_eye) {
    const float kUnit = 2.0;  // Of light: about what falls on a sunlit face.
    const float kEdgeCosine = 0.35, kFlatSky = 0.8;
    float strength = max(direct.r, max(direct.g, direct.b)) / kUnit + 1e-6;
    direct *= floor(strength * light_bands) / light_bands / strength;
    return (direct + kFlatSky * sky_colour) * (abs(towards_eye) < kEdgeCosine ? edge_light : 1.0);
}

void shade(vec3 point, vec3 smooth_normal, vec3 facing, vec4 sky, float sun, out vec3 diffuse, out vec3 sheen) {
    vec3 to_eye = normalize(eye - point);
    vec3 direct, ambient;
    sheen = vec3(0);
    if (FOLIAGE) light_leaf(point, facing, to_eye, sky, sun, direct, ambient, sheen);
    else light_bark(point, smooth_normal, facing, sky, sun, direct, ambient);
    if ((SHOOTS && !FOLIAGE) || (BARK && !PER_VERTEX)) sheen = waxy_sheen(facing, to_eye, sky, direct.g / (sun_colour.g + 1e-6));
    diffuse = BANDS ? banded(direct, dot(smooth_normal, to_eye)) : direct + ambient;
    if (BANDS) sheen = vec3(0);
}
