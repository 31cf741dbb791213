// How leaves and bark answer to the light. In each, `diffuse` is to be multiplied by the surface's
// colour, and `sheen` added.
uniform float gloss;
uniform float translucency;

// What a leaf's visible side gives back of a light: reflected from the front, or let through.
vec3 leaf_response(vec3 facing, vec3 to_eye, vec3 to_light) {
    const vec3 kGlowTint = vec3(1.35, 1.3, 0.45);
    const float kEvenGlow = 0.75, kForwardGlow = 1.3;  // It glows most with the light behind it.
    const float kWrap = 0.05, kReflected = 0.85;
    float incidence = dot(facing, to_light);
    float towards = max(-dot(to_eye, to_light), 0.0);
    vec3 glow = translucency * kGlowTint * (kEvenGlow + kForwardGlow * towards * towards * towards);
    return vec3(kWrap + kReflected * max(incidence, 0.0)) + glow * max(-incidence, 0.0);
}

vec3 leaf_sheen(vec3 facing, vec3 to_eye, vec4 sky, float sun) {
    const float kSunGlint = 0.09, kSkySheen = 0.05;
    // Blinn's highlight with an exponent of 32, by squaring.
    float glint = max(dot(facing, normalize(to_sun + to_eye)), 0.0);
    glint *= glint;
    glint *= glint;
    glint *= glint;
    glint *= glint;
    float grazing = 1.0 - dot(facing, to_eye);
    return gloss * (sun_colour * (kSunGlint * sun * glint * glint) + sky_colour * (kSkySheen * sky.x * grazing * grazing));
}

void light_leaf(vec3 point, vec3 facing, vec3 to_eye, vec4 sky, out vec3 direct, out vec3 ambient, out vec3 sheen) {
    const float kBiasTexels = 4.0;
    // A bundle's leaves shade one another, which a flat card cannot: this share lies deeper.
    const float kDeepShare = BILLBOARD ? 0.5 : 0.36;
    // Sky shines through a leaf too, and sunlight that other leaves have scattered fills the rest.
    const vec3 kSkyThrough = vec3(0.6, 0.55, 0.2), kScatteredSun = vec3(0.065, 0.06, 0.025);

    facing *= dot(facing, to_eye) < 0.0 ? -1.0 : 1.0;
    float sun = sunlit(point + to_sun * (kBiasTexels * shadow_bias), sky, 1.0);
    if (BAKED) sun = mix(sun, sunlit(point - to_sun * bundle_depth, sky, 1.0), kDeepShare);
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
    sheen = leaf_sheen(facing, to_eye, sky, sun);
}

void light_bark(vec3 point, vec3 smooth_normal, vec3 facing, vec4 sky, out vec3 direct, out vec3 ambient) {
    const float kBiasTexels = 1.5;
    // A bump cannot catch the sun far past the stem's own terminator.
    const float kTerminatorSlope = 5.0, kTerminatorWrap = 0.3;
    // Sunlit leaves and ground all around keep a trunk from going black under its crown.
    const float kScatteredSun = 0.06, kFillOfSun = 0.12, kFillOfSky = 0.2, kEvenFill = 0.55, kSunwardFill = 0.35;

    float sun = sunlit(point + smooth_normal * (kBiasTexels * shadow_bias), sky, 1.0) *
                saturate(kTerminatorSlope * dot(smooth_normal, to_sun) + kTerminatorWrap);
    direct = light_on_solid(point, facing, sky, sun);
    ambient = skylight(facing, sky) + sun_colour * (kScatteredSun * sky_share(sky, to_sun)) +
              (1.0 - sky.x) * (kEvenFill + kSunwardFill * dot(facing, to_sun)) * (kFillOfSun * sun_colour + kFillOfSky * sky_colour);
}

// Flat bands of light, and an edge where the surface faces away.
vec3 banded(vec3 direct, float towards_eye) {
    const float kUnit = 2.0;  // Of light: about what falls on a sunlit face.
    const float kEdgeCosine = 0.35, kFlatSky = 0.8;
    float strength = max(direct.r, max(direct.g, direct.b)) / kUnit + 1e-6;
    direct *= floor(strength * light_bands) / light_bands / strength;
    return (direct + kFlatSky * sky_colour) * (abs(towards_eye) < kEdgeCosine ? edge_light : 1.0);
}

void shade(vec3 point, vec3 smooth_normal, vec3 facing, vec4 sky, out vec3 diffuse, out vec3 sheen) {
    vec3 to_eye = normalize(eye - point);
    const float kFruitGlint = 2.5;
    vec3 direct, ambient;
    sheen = vec3(0);
    if (FOLIAGE) light_leaf(point, facing, to_eye, sky, direct, ambient, sheen);
    else light_bark(point, smooth_normal, facing, sky, direct, ambient);
    if (SHOOTS && !FOLIAGE) sheen = leaf_sheen(facing, to_eye, sky, kFruitGlint * direct.g / (sun_colour.g + 1e-6));
    diffuse = BANDS ? banded(direct, dot(smooth_normal, to_eye)) : direct + ambient;
    if (BANDS) sheen = vec3(0);
}
