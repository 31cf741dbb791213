// What both stages of a surface share. The driver drops whatever a set of features leaves unused.
#include "frame.glsl"
#include "light.glsl"

const bool LIT = !DEPTH_ONLY && !UNLIT;
const bool PIXEL_SHADOWS = EVEN_LIGHT && CAST_SHADOWS;
const bool TINTED = FOLIAGE && LIT && !PLAIN && !LEVELS;
const bool TINTED_PER_VERTEX = TINTED && PER_VERTEX && !SNOW;

const bool PATINA = LIT && !PLAIN && !LEVELS && PLACEMENTS && !PER_VERTEX && !BAKED && (NORMAL_MAP || !FOLIAGE);
const bool BLEMISHED = PATINA && NORMAL_MAP;

uniform float is_needles;  // 1 on a card that pictures them.

varies vec2 uv;
varies vec3 position;
varies vec3 normal;
varies vec3 tangent;
varies vec4 seen;  // Of the sky, as sky_seen_from() gives it.
flat varies float exposure_to_sky;
flat varies float openness;  // Of a blade, within its own shoot.
varies vec3 blemish_place;
varies vec4 weathering;  // Of BARK: the share of its other bark, its brightness, its moss and its lichen.

varies vec3 vertex_diffuse;  // These two, if it is lit PER_VERTEX. They have the fog in them.
varies vec3 vertex_sheen;
varies vec3 shaded_diffuse;  // With PIXEL_SHADOWS, those are in full sun and these in shadow.
varies vec3 shaded_sheen;
varies vec3 shadow_place;

flat varies vec3 level_colour;
flat varies float highlight;
flat varies vec2 fade;

// A BAKED normal map holds each texel's depth, which puts it back in its place in the crown.
uniform float depth_reach;
uniform float bundle_depth;
varies vec3 own_position;
flat varies vec4 tree_rotation;
flat varies float tree_scale;

// A BILLBOARD's picture.
uniform vec3 picture_middle;
uniform vec4 picture_tile;  // Its corners in the atlas.
uniform vec2 picture_shift;  // Across the atlas, for each unit of slope at the greatest depth.
uniform float picture_blur;  // The mip that has the crown's blurred surface.
varies vec3 to_viewer;  // In the picture's axes.

#include "shading.glsl"
