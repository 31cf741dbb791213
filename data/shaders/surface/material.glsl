// What a fragment's surface is like, before any light falls on it.
uniform sampler2D colour_map;
uniform sampler2D normal_map;
uniform vec3 plain_colour;
uniform vec2 alpha_maps;  // 1 if the normal map's alpha is roughness, and if it is the veins' shade.
uniform vec2 alpha_range;  // What is drawn. If it ends at 1 or below, this is the blended fringe.

struct Surface {
    vec3 colour;
    float alpha;
    bool is_discarded;
    vec3 point;
    vec3 smooth_normal;
    vec3 facing;  // With its bumps.
    vec4 sky;
    float shine;  // Scales its gloss.
    float sun;    // The share that its own relief lets by.
    float veining;  // The share of its glow that its veins let by.
    float roughness;
};

#include "bark.glsl"
#include "blemish.glsl"
#include "patina.glsl"
#include "relief.glsl"

void apply_normal_map(inout Surface surface, vec4 bump) {
    const float kSkyProbeLift = 0.4;  // Of a bundle's depth, towards the eye.
    // From whichever side a billboard is seen, it stands for the side of the tree that faces the eye.
    vec3 front = BILLBOARD ? normalize(eye - position) : surface.smooth_normal;
    surface.facing = normalize(bump.x * tangent + bump.y * cross(surface.smooth_normal, tangent) + bump.z * front);
    if (!BAKED && !BARK) surface.roughness = mix(roughness, 0.5 + 0.5 * bump.a, alpha_maps.x);
    if (!BAKED && FOLIAGE) surface.veining = mix(1.0, 0.5 + 0.5 * bump.a, alpha_maps.y);
    if (!BAKED) return;
    float depth = bump.a * depth_reach;
    surface.point += front * (depth * tree_scale);
    vec3 probe = own_position + rotate(conjugate(tree_rotation), front * depth + normalize(eye - position) * (kSkyProbeLift * bundle_depth));
    surface.sky = sky_in_world(sky_seen_from(probe), tree_rotation) * openness;
    surface.smooth_normal = surface.facing;
}

float snow_on(Surface surface) {
    const float kSpill = 0.6;      // From below, a leaf shows only the snow over its edge.
    const float kSmoothing = 0.6;  // Snow fills the bumps of bark.
    const float kSheltered = 0.7, kFirstToSettle = 1.05, kFullCover = 1.1, kEdge = 0.15;
    vec3 facing = surface.facing;
    float upward = FOLIAGE ? abs(facing.y) * (dot(facing, eye - position) * facing.y > 0.0 ? 1.0 : kSpill)
                           : mix(facing.y, surface.smooth_normal.y, kSmoothing);
    return smoothstep(0.0, kEdge, upward * mix(kSheltered, 1.0, surface.sky.z) - kFirstToSettle + kFullCover * snow);
}

// Call it before any discard, after which a texture's derivatives are undefined.
Surface surface_here() {
    vec3 dust = BARK ? bark_dust() : vec3(0);
    vec2 place = BILLBOARD ? with_parallax(uv) : BARK ? frayed(uv, dust) : uv;
    // Filtering would run a card's needles together into a broad leaf.
    const float kNeedleMips = -3.0;
    vec4 texel = BILLBOARD ? textureGrad(colour_map, place, dFdx(uv), dFdy(uv)) : SHOOTS && ALPHA_TEST ? texture(colour_map, place, kNeedleMips * is_needles) : texture(colour_map, place);
    Surface surface = Surface(texel.rgb, 1.0, false, position, normalize(normal), normalize(normal), seen, 1.0, 1.0, 1.0, roughness);
    if (BILLBOARD) surface.is_discarded = place != clamp(place, picture_tile.xy, picture_tile.zw);
    if (ALPHA_TEST) {
        surface.is_discarded = surface.is_discarded || texel.a <= alpha_range.x || texel.a > alpha_range.y;
        surface.colour /= texel.a;
        surface.alpha = alpha_range.y > 1.0 ? 1.0 : texel.a;
    }
    if (PLAIN || LEVELS) surface.colour = PLAIN ? plain_colour : level_colour;
    vec4 bump = LIT && NORMAL_MAP ? 2.0 * (BILLBOARD ? textureGrad(normal_map, place, dFdx(uv), dFdy(uv)) : texture(normal_map, place)) - 1.0 : vec4(0, 0, 1, 1);
    if (BARK) weather_bark(surface, bump.xyz, place, dust);
    if (LIT && NORMAL_MAP) apply_normal_map(surface, bump);
    if (PATINA) apply_patina(surface);
    if (BLEMISHED) blemish(surface);
    if (TINTED && !TINTED_PER_VERTEX) surface.colour *= tint_of_age();
    if (LIT && SNOW) surface.colour = mix(surface.colour, kSnowColour, snow_on(surface));
    return surface;
}
