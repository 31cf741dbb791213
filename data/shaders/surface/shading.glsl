// How leaves and bark answer to the light. In each, `diffuse` is to be multiplied by the surface's
// colour, and `sheen` added.
uniform float roughness;
uniform vec3 glow;  // These two are multiples of the colour, from a Material.
uniform vec3 gain_beneath;
uniform float bundling;  // 0 on the billboard of a plant that is all fronds.

// The share that wax reflects, by Schlick's approximation.
float fresnel(float cosine, float at_grazing) {
    const float kHeadOn = FOLIAGE ? 0.028 : 0.04;
    float grazing = 1.0 - cosine, squared = grazing * grazing;
    return mix(kHeadOn, at_grazing, squared * squared * grazing);
}

// A smooth skin mirrors the line between the ground and a sky that is brightest about the sun.
vec3 mirrored_sky(vec3 way, vec4 sky, float rough) {
    const float kSharpness = 0.4, kBelow = 0.3, kAbove = 2.2, kAboutSun = 2.0;
    float sharp = saturate(kSharpness / (rough * rough) - 1.0);
    float above = smoothstep(-rough * 0.5, rough * 0.5, way.y), sunward = max(dot(way, to_sun), 0.0);
    return skylight(way, sky) * mix(1.0, kBelow + above * (kAbove + kAboutSun * sunward * sunward), sharp);
}

// The sun and sky as a waxy skin mirrors them: the GGX distribution (Walter et al. 2007), with
// Hammon's approximation of its masking. `sun` is the share of sunlight that arrives.
vec3 waxy_sheen(vec3 facing, vec3 to_eye, vec4 sky, float sun, float rough) {
    float alpha = rough * rough;
    vec3 halfway = normalize(to_sun + to_eye);
    float lit = max(dot(facing, to_sun), 0.0), seen = saturate(dot(facing, to_eye)), aligned = dot(facing, halfway);
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float glint = spread * spread * lit * 0.5 / (mix(2.0 * lit * seen, lit + seen, alpha) + 1e-3);
    // Cells and dust scatter the brightest glints.
    const float kBrightestGlint = 6.0;
    glint /= 1.0 + glint / kBrightestGlint;
    vec3 mirrored = 2.0 * seen * facing - to_eye;
    return sun_colour * (sun * glint * fresnel(saturate(dot(halfway, to_eye)), 1.0)) + mirrored_sky(mirrored, sky, rough) * fresnel(seen, max(1.0 - rough, 0.04));
}

// Each shoot has its own age.
vec3 tint_of_age() {
    const vec3 kYoungShoot = vec3(0.75, 0.55, 0.1);
    return 1.0 + kYoungShoot * (exposure_to_sky - 1.0);
}

// Far enough off a surface that it does not shade itself.
vec3 shadow_probe(vec3 point, vec3 smooth_normal) {
    const float kLeafTexels = 2.0, kBarkTexels = 1.5;
    float side = dot(smooth_normal, to_sun) < 0.0 ? -1.0 : 1.0;
    return point + (FOLIAGE ? to_sun * kLeafTexels + side * smooth_normal : smooth_normal * kBarkTexels) * shadow_texel_at(point);
}

// The share of the sun that arrives.
float sun_at(vec3 point, vec3 smooth_normal, vec4 sky) {
    float sun = sunlit(shadow_probe(point, smooth_normal), sky, 1.0);
    // The shade of a blade's nearest neighbours is lost in a coarse map.
    const float kLostFrom = 0.002, kAllLost = 0.04;  // Texels, in metres.
    if (FOLIAGE) sun *= mix(1.0, openness, sqrt(saturate((shadow_texel_at(point) - kLostFrom) / kAllLost)) * 0.75);
    return sun;
}

// Deep in a crown the sky comes through a few gaps, so its light is as patchy as the sun's, but
// softer. The occlusion map holds only the mean, and the mean of this is 1.
float sky_flecks(vec3 point, vec4 sky) {
    const mat3 kWaves = mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6);
    const vec2 kWavenumbers = vec2(5.0, 27.0);  // Of a shoot's shade and a leaf's, in a metre.
    const vec2 kDepths = vec2(0.75, 0.5);
    vec3 place = kWaves * point;
    vec3 broad = sin(kWavenumbers.x * place + 1.7 * sin(1.3 * place.yzx)), fine = sin(kWavenumbers.y * place + 2.5 * broad.zxy);
    vec2 flecks = 1.0 + kDepths * (1.0 - sky.z) * vec2(broad.x + broad.y + broad.z, fine.x + fine.y + fine.z) / 2.25;
    return flecks.x * flecks.y;
}

// The leaves that one picture stands for shade one another, the more the deeper their bundle is.
// The shares are fitted to full trees, each from three sides.
void shade_within_bundle(inout vec3 direct, inout vec3 ambient) {
    const float kDeepBundle = 0.06;  // In radii of the tree.
    const float kSunLost = BILLBOARD ? 0.21 : 0.13, kSkyLost = BILLBOARD ? 0.0 : 0.23;
    float bulk = bundling * saturate(bundle_depth / (kDeepBundle * depth_reach));
    direct *= 1.0 - kSunLost * bulk;
    ambient *= 1.0 - kSkyLost * bulk;
}

// Each side of a blade reflects what falls on it, and glows with what falls on the other.
void light_leaf(vec3 point, vec3 smooth_normal, vec3 facing, vec3 to_eye, vec4 sky, float sun, float veining, float rough, out vec3 direct, out vec3 ambient, out vec3 sheen) {
    const float kRoughnessBeneath = 0.75, kSheen = BILLBOARD ? 0.8 : BAKED ? 1.2 : 1.0;  // Filtering flattens the normals of a picture, and a billboard shows undersides too.
    bool is_behind = dot(smooth_normal, to_eye) < 0.0, is_beneath = is_behind && !BAKED;
    facing *= is_behind ? -1.0 : 1.0;
    // However their card lies, round needles show the side that faces the eye.
    const float kRoundness = 0.65;
    float roundness = BAKED || (SHOOTS && ALPHA_TEST) ? kRoundness * is_needles : 0.0;
    if (BAKED || (SHOOTS && ALPHA_TEST)) facing = normalize(mix(facing, normalize(to_eye + vec3(0, 0.7, 0)), roundness));
    vec3 reflected = is_beneath ? gain_beneath : vec3(1), passed = glow * veining;
    direct = reflected * light_on_solid(point, facing, sky, sun) + passed * light_on_solid(point, -facing, sky, sun);
    // With the sun behind the eye, a round needle catches less of it than a flat face would.
    const float kTurnedAway = 0.42;
    direct *= 1.0 - kTurnedAway * roundness * smoothstep(0.0, 0.35, dot(to_eye, to_sun));
    ambient = (reflected * skylight(facing, sky) + passed * skylight(-facing, sky)) * exposure_to_sky;
    // Even in shade most light comes from the sun's part of the sky, and that shows a blade's form.
    const float kFormInShade = 0.55;
    ambient *= 0.9 + kFormInShade * dot(facing, normalize(to_sun + vec3(0, 0.6, 0)));
    if (BAKED) shade_within_bundle(direct, ambient);
    else ambient *= sky_flecks(point, sky);
    sheen = kSheen * (1.0 - roundness) * waxy_sheen(facing, to_eye, sky, sun, is_beneath ? max(rough, kRoughnessBeneath) : rough);
}

void light_bark(vec3 point, vec3 smooth_normal, vec3 facing, vec4 sky, float sun, out vec3 direct, out vec3 ambient) {
    // A bump cannot catch the sun far past the stem's own terminator.
    const float kTerminatorSlope = 5.0, kTerminatorWrap = 0.3;

    sun *= saturate(kTerminatorSlope * dot(smooth_normal, to_sun) + kTerminatorWrap);
    direct = light_on_solid(point, facing, sky, sun);
    // The lit ground shows under the crown's edge, most to wood that is low and upright.
    float under_crown = (1.0 - sky.z) * sqrt(sky.x + 0.3 * exp(-0.4 * max(point.y, 0.0))) * (1.0 - 0.7 * facing.y);
    ambient = skylight(facing, sky) + under_crown * max(0.6 + 0.6 * dot(facing, to_sun), 0.25) * (0.35 * bounce_colour + 0.12 * sky_colour);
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

void shade(vec3 point, vec3 smooth_normal, vec3 facing, vec4 sky, float sun, float veining, float rough, out vec3 diffuse, out vec3 sheen) {
    vec3 to_eye = normalize(eye - point);
    vec3 direct, ambient;
    sheen = vec3(0);
    if (FOLIAGE) light_leaf(point, smooth_normal, facing, to_eye, sky, sun, veining, rough, direct, ambient, sheen);
    else light_bark(point, smooth_normal, facing, sky, sun, direct, ambient);
    if ((SHOOTS && !FOLIAGE) || (BARK && !PER_VERTEX)) sheen = waxy_sheen(facing, to_eye, sky, direct.g / (sun_colour.g + 1e-6), rough) * (BARK ? 1.0 : min(3.0 * (1.0 - rough), 1.0));
    diffuse = BANDS ? banded(direct, dot(smooth_normal, to_eye)) : direct + ambient;
    if (BANDS) sheen = vec3(0);
}
