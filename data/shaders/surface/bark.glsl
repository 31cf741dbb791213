// One bark gives way to the next in age, and lichen and moss grow on both. The uniforms are a
// BarkBlend of core/base/geometry/material.h. data/blender/treewright/bark.py does the same.
uniform sampler2D other_colour_map;
uniform sampler2D other_normal_map;
uniform sampler2D height_map;
uniform sampler2D growth_map;
uniform vec2 other_scale;
uniform vec2 height_scale;
uniform vec2 growth_scale;
uniform float other_is_older;
uniform float softness;
uniform vec2 furrow_depth;
uniform vec2 polishes;  // Its own, and the other's.
uniform vec3 lichen_colour;
uniform vec3 moss_colour;

// Where `amount` passes a half, with an edge that `ragged` moves.
float past_half(float amount, float ragged, float width) {
    return saturate(0.5 + (amount - 0.5 + 4.0 * ragged * amount * (1.0 - amount)) / width);
}

// The share of the sun that gets past the next ridge. The shadow map is far too coarse to tell.
float sun_in_furrow(vec3 smooth_normal, float height) {
    const float kRise = 0.4, kPenumbra = 0.16, kLowestSun = 0.3;
    vec3 way = to_sun * mat3(tangent, cross(smooth_normal, tangent), smooth_normal);
    vec2 reach = way.xy / max(way.z, kLowestSun) * (kRise * furrow_depth);
    return saturate(0.7 + (height + kRise - texture(height_map, uv * height_scale + reach).r) / kPenumbra);
}

// No sheet is fine enough for the last few pixels. These are three noises, within about a third.
vec3 bark_dust() {
    const float kFine = 5.0, kFinest = 19.0;
    if (!NORMAL_MAP) return vec3(0);
    return texture(growth_map, uv * (kFine * growth_scale)).gba - 0.5 + 0.6 * (texture(growth_map, uv * (kFinest * growth_scale)).ggb - 0.5);
}

float corkiness(float polish) {
    return max(1.0 - 5.0 * polish, 0.2);
}

// Moving each sample by a texel or two turns a magnified blur into ragged edges.
vec2 frayed(vec2 place, vec3 dust) {
    const float kTexels = 2.8;
    return place + kTexels * corkiness(polishes.x) * (dust.xy + dust.yz * vec2(-0.6, 0.6)) / vec2(textureSize(colour_map, 0));
}

// `bump` is from the material's own normal map, at `place`.
void weather_bark(inout Surface surface, inout vec3 bump, vec2 place, vec3 dust) {
    const vec3 kAlgae = vec3(0.76, 0.82, 0.6), kDryMoss = vec3(0.95, 0.68, 0.75);
    const float kThickestMoss = 0.72;  // Some bark always shows through.
    vec4 growth = texture(growth_map, uv * growth_scale) - vec4(0, 0.5, 0.5, 0.5);
    float grit = growth.g, cushion = growth.b;
    float height = texture(height_map, place * height_scale).r, crest = height - 0.6;

    // Old bark opens from its furrows. Before that, the young bark dulls and buckles over it.
    float age = mix(1.0 - weathering.x, weathering.x, other_is_older);
    float older = past_half(age, 0.8 * growth.a - 0.45 * crest + 0.3 * dust.z + 0.2 * dust.y, softness);
    float share = mix(1.0 - older, older, other_is_older), buckled = mix(1.0 - max(older, age), max(older, age), other_is_older);
    share = mix(share, buckled, 1.3 * softness);
    surface.colour = mix(surface.colour, texture(other_colour_map, place * other_scale).rgb, share);
    if (NORMAL_MAP) {
        bump = mix(bump, 2.0 * texture(other_normal_map, place * other_scale).xyz - 1.0, mix(share, buckled, 0.5));
        surface.sun = mix(1.0, sun_in_furrow(surface.smooth_normal, height), max(older, age));
    }

    // Young bark weathers unevenly.
    surface.colour *= 1.0 + (1.0 - older) * (1.3 * cushion + 0.9 * growth.a + 0.8 * grit);

    float lichen = saturate(16.0 * (growth.r + 0.75 * weathering.w + 0.35 * crest + 0.2 * grit + 0.25 * dust.y - 0.95)) * saturate(8.0 * weathering.w);
    float moss = past_half(min(weathering.z, kThickestMoss), cushion + 0.6 * grit + 0.4 * dust.y + 0.5 * growth.a + 0.3 * crest, 0.12);
    surface.colour = mix(surface.colour, lichen_colour * (1.0 + grit + 1.2 * dust.y), 0.62 * lichen);
    surface.colour *= mix(vec3(1), kAlgae, saturate(2.5 * weathering.z));
    surface.colour = mix(surface.colour, moss_colour * mix(vec3(1), kDryMoss, saturate(0.3 - 4.0 * growth.a)) * max(1.0 + 2.2 * grit + 1.6 * cushion + 1.8 * dust.x + 0.7 * crest, 0.2), moss) * weathering.y;
    bump = mix(bump, vec3(1.5 * cushion + 2.0 * moss * dust.z, 1.5 * grit + 2.0 * moss * dust.x, 1), 0.6 * max(moss, 0.7 * lichen));
    float polish = mix(polishes.x, polishes.y, share), cork = corkiness(polish);
    surface.colour *= 1.0 + cork * (0.7 * dust.x + 0.6 * dust.y);
    bump.xy += cork * 0.7 * dust.yx;
    surface.shine = 2.0 * polish * (1.0 - max(lichen, moss)) * weathering.y;
    surface.roughness = 0.7 - 0.5 * polish;
}
