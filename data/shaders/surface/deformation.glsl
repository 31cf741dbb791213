// Takes a vertex from its mesh to the world: its placement, the wind, and its tree's place.
#include "instance.glsl"
#include "billboard.glsl"
#include "sway.glsl"
#include "placement.glsl"

uniform int hidden_levels;  // A bit for each.
uniform int lit_level;
uniform float baked_openness;
uniform float tube_openness;  // 0 on an organ, whose vertices have their own.
uniform float blemish_scale;  // Cells in a unit of the prototype.
uniform vec3 mean_normal;  // Of a leaf with EVEN_LIGHT.

const int kLastMarkedLevel = 3;  // It stands for the deeper ones too.
const vec4 kOffScreen = vec4(2, 2, 2, 1);
const vec3 kFoliageLevelColour = vec3(0.1, 0.3, 0.06);
const vec3 kLevelColours[6] = vec3[](vec3(0.5, 0.07, 0.04), vec3(0.7, 0.33, 0.02), vec3(0.03, 0.2, 0.65),
                                     vec3(0.4, 0.08, 0.5), vec3(0.03, 0.45, 0.45), vec3(0.6, 0.55, 0.1));

// The occlusion map is far coarser than a leaf, so each leaf adds a random shade of its own.
float leaf_exposure(float random) {
    const float kLeast = 0.55, kSpread = 0.9;
    return kLeast + kSpread * random;
}

// As core/base/geometry/weathering.h packs it.
vec4 unpack_weathering() {
    vec2 bits = 127.0 - round(127.0 * vec2(vertex_tangent.w, vertex_normal.w));
    vec2 high = floor(bits / 8.0);
    vec4 own = vec4(high / 15.0, (bits - 8.0 * high).yx / 7.0);
    return vec4(own.x, 1.0 - 0.92 * own.y * own.y, own.zw);
}

void mark_level(int level) {
    level_colour = FOLIAGE ? kFoliageLevelColour : kLevelColours[level % 6];
    level = min(level, kLastMarkedLevel);
    highlight = level == lit_level ? 1.0 : 0.0;
    if (MARKED && ((hidden_levels >> level) & 1) != 0) gl_Position = kOffScreen;
}

void shade_vertex(float sun, out vec3 diffuse, out vec3 sheen) {
    shade(position, normalize(normal), normalize(normal), seen, sun, 1.0, roughness, diffuse, sheen);
    diffuse *= clearness(position) * (TINTED_PER_VERTEX ? tint_of_age() : vec3(1));
    sheen = with_fog(sheen, position);
}

void light_vertex() {
    if (!PIXEL_SHADOWS) {
        shade_vertex(sun_at(position, normalize(normal), seen), vertex_diffuse, vertex_sheen);
        return;
    }
    shadow_place = place_in_shadow_map(shadow_probe(position, normalize(normal)));
    vec2 sun = sun_either_way(shadow_place, seen);
    shade_vertex(sun.x, shaded_diffuse, shaded_sheen);
    shade_vertex(sun.y, vertex_diffuse, vertex_sheen);
}

// Sets every varying. A placement brings an `exposure` of its own.
void deform_vertex(float exposure) {
    const float kRemix = 37.0;  // Frees a leaf's shade from its flutter.
    vec3 point = vertex_position;
    // A blade lies well inside the corners of its card, where that is less bent.
    const float kBendAtBlade = 0.4;
    vec3 facing = EVEN_LIGHT ? mix(mean_normal, vertex_normal.xyz, kBendAtBlade) : vertex_normal.xyz;
    vec3 sideways = vertex_tangent.xyz;
    uint anchor = vertex_anchor;
    breeze = to_tree(wind);
    site = to_tree(instance_place.xyz);
    uv = vertex_uv;
    seen = kOpenSky;
    vertex_diffuse = vertex_sheen = shaded_diffuse = shaded_sheen = shadow_place = to_viewer = level_colour = vec3(0);
    highlight = 0.0;
    weathering = BARK ? unpack_weathering() : vec4(0);
    float random = PLACEMENTS ? place_copy(point, facing, sideways, uv, anchor) : 0.0;
    if (PLACEMENTS) exposure = leaf_exposure(fract(kRemix * random));
    blemish_place = PATINA ? vertex_position * blemish_scale + 48.0 * fract(random * vec3(1031, 557, 773)) : vec3(0);
    if (SHOOTS) exposure = mix(exposure, 1.0, 0.5);
    // One bough of a crown is a little younger and yellower than the next.
    if (SHOOTS && FOLIAGE) exposure += 0.13 * dot(sin(point.yzx * 1.3 + 1.9 * sin(point * 0.8)), vec3(0.7));
    if (BILLBOARD) spread_billboard(point, facing);
    exposure_to_sky = exposure;
    fade = instance_fade;
    own_position = point;
    tree_rotation = instance_rotation;
    tree_scale = instance_place.w;
    if (LIT) seen = sky_in_world(sky_seen_from(point), instance_rotation);
    const float kOfSolid = 0.86;
    openness = mix(1.0, SHOOTS ? (FOLIAGE ? vertex_normal.w : tube_openness > 0.0 ? tube_openness : kOfSolid * vertex_normal.w) : FOLIAGE ? baked_openness : 1.0, min(occlusion_strength, 1.0));
    seen *= openness;

    if (TREMBLES && !PLACEMENTS) ripple_blade(point, facing, vertex_tangent.w);
    if (WIND) sway(point, facing, anchor);
    position = to_world(point);
    normal = rotate(instance_rotation, facing);
    tangent = rotate(instance_rotation, sideways);
    gl_Position = view_projection * vec4(position, 1);
    if (DEPTH_ONLY && CLOSE_SHADOWS) gl_Position.xy = focused(gl_Position.xy);
    if (LEVELS || MARKED) mark_level(stem_level(anchor));
    if (PER_VERTEX) light_vertex();
}
