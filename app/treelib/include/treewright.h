/* Treewright's library: makes trees, hands out their meshes, and draws them with OpenGL 3.3.
 *
 * Call tw_init() first. A call that fails returns 0, NULL or false, and tw_error() says why. Any
 * function may be called from any thread. Units are metres, with Y up. library.md in the manual is
 * the reference. */
#ifndef TREEWRIGHT_H
#define TREEWRIGHT_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stdbool.h>
#include <stddef.h>

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
#ifdef __cplusplus
extern "C" {
#endif

/* Attributes. Their numbers never change. */
enum {
    /* Of the library. */
    TL_ERROR = 0x100,
    TL_VERSION = 0x101,
    TL_EXPORTED_FLOATS_PER_VERTEX = 0x102,

    /* What a tree was built into. */
    TL_FACES = 0x200,
    TL_NODES = 0x201,
    TL_LEAVES = 0x202,
    TL_BOX_LOWER_CORNER = 0x203,
    TL_BOX_UPPER_CORNER = 0x204,
    TL_CENTER = 0x205,
    TL_RADIUS = 0x206,
    TL_VERTEX_PATH = 0x207,
    TL_VERTEX_PATH_LENGTH = 0x208,
    TL_INDEX_PATH = 0x209,
    TL_INDEX_PATH_LENGTH = 0x20A,
    TL_LEAF_PATH = 0x20B,

    /* A tree's settings that wait for a rebuild. */
    TL_SEED = 0x300,
    TL_AGE = 0x301,
    TL_AUTO_BALANCE = 0x302,
    TL_LOD = 0x303,
    TL_SEGMENT_LENGTH = 0x304,
    TL_GENERATION_RADIUS = 0x305,
    TL_VARIANCE = 0x306,
    TL_LOWER_MIN_DEVIATION = 0x307,
    TL_UPPER_MIN_DEVIATION = 0x308,
    TL_IDEAL_CHILD_DEVIATION = 0x309,
    TL_CHILD_DEVIATION_TOLERANCE = 0x30A,
    TL_VERTICAL_ORIENTATION = 0x30B,
    TL_FLEETING_ORIENTATION = 0x30C,
    TL_MIN_BRANCH_AGE = 0x30D,
    TL_MAX_BRANCH_AGE = 0x30E,
    TL_LEAF_IDEAL_BRANCH_AGE = 0x30F,
    TL_LEAF_BRANCH_AGE_TOLERANCE = 0x310,

    /* A tree's settings that show when it is next drawn. */
    TL_BARK_TEXTURE = 0x400,
    TL_BARK_BUMP_MAP = 0x401,
    TL_LEAF_TEXTURE = 0x402,
    TL_LEAF_SIZE = 0x403,
    TL_ROTATE_LEAVES = 0x404,
    TL_LOD_FALLOFF = 0x405,
    TL_SHADOW = 0x406,
    TL_SHADOW_CONE_STEEPNESS = 0x407,
    TL_BOTTOM_CAP = 0x408,
    TL_BOTTOM_CAP_STEEPNESS = 0x409,

    /* The scene's settings. */
    TL_SCALE = 0x500,
    TL_MAX_VIEWING_DISTANCE = 0x501,
    TL_ANISOTROPY = 0x502,
    TL_IMPOSTER_RANGE = 0x503,
    TL_IMPOSTER_RESOLUTION = 0x504,
    TL_MAX_IMPOSTERS_PER_FRAME = 0x505,
    TL_SNOW_DENSITY = 0x506,
    TL_WIND = 0x507,
    TL_RENDER_STRATEGY = 0x508,
    TL_USE_BARK_SHADERS = 0x509
};

enum { TL_NO_SHADOW, TL_FLAT_BLOB_SHADOW, TL_CONICAL_BLOB_SHADOW, TW_CAST_SHADOW };
enum { TL_FLAT_CAP, TL_POINTY_CAP };
enum {
    TL_BEST_AVAILABLE,
    TL_CPU_TRANSFORM,
    TL_COLLAPSED_QUADS,
    TL_COLLAPSED_QUADS_SHADER,
    TL_POINTS,
    TL_POINTS_SHADER
};

/* A handle. Using one after it is discarded is an error, and does no harm. */
typedef struct tw_tree tw_tree;

/* Texture files are looked for in `path`, or beside it if it is no folder. NULL is the working
 * folder. */
bool tw_init(const char* path);
/* This thread's latest, or "". */
const char* tw_error(void);
/* What this thread's latest tw_load_tree() or tw_export() warned of, a line each, or "". */
const char* tw_warnings(void);
/* Caps the threads that one call may use. 0 allows every core. */
bool tw_set_threads(int count);

/* --- Trees. The first two copy the global configuration. --- */

tw_tree* tw_create_tree(void);
tw_tree* tw_create_tree_from_seed(int seed);
/* A preset's id, or any file that the editor opens. */
tw_tree* tw_load_tree(const char* name);
/* If it fails, the tree stays as it was. */
bool tw_rebuild_tree(tw_tree* tree);
/* Makes the textures and every level now, which drawing would otherwise stop to do. */
bool tw_prepare_tree(tw_tree* tree);
bool tw_discard_tree(tw_tree* tree);
/* NULL past the last. */
const char* tw_preset_name(int index);

/* --- Configuration: of a tree, or the global one if `tree` is NULL. ---
 *
 * A tree's arrays last until it is rebuilt or discarded. Text, and the wind, last until this
 * thread reads the same attribute again. */

float tw_get_float(tw_tree* tree, int attribute);
int tw_get_int(tw_tree* tree, int attribute);
const float* tw_get_floats(tw_tree* tree, int attribute);
const int* tw_get_ints(tw_tree* tree, int attribute);
const char* tw_get_string(tw_tree* tree, int attribute);
bool tw_set_float(tw_tree* tree, int attribute, float value);
bool tw_set_int(tw_tree* tree, int attribute, int value);
bool tw_set_floats(tw_tree* tree, int attribute, const float value[3]);
bool tw_set_string(tw_tree* tree, int attribute, const char* value);

/* By any name and in the text that `treewright --set` takes. The text that is returned lasts until
 * this thread's next call of the same function. */
const char* tw_get_parameter(tw_tree* tree, const char* name);
bool tw_set_parameter(tw_tree* tree, const char* name, const char* value);
/* NULL past the last. */
const char* tw_parameter_name(int index);

/* The global configuration has a stack of 256, and any number of slots. Slot 0 does nothing. */
bool tw_push_attributes(void);
bool tw_pop_attributes(void);
int tw_save_attributes(void);
bool tw_load_attributes(tw_tree* tree, int slot);
bool tw_free_attributes(int slot);

/* --- Levels, with no OpenGL. What is returned lasts until the tree is rebuilt or discarded, and
 * later versions may add members to its end. --- */

enum { TW_BARK, TW_TWIGS, TW_LEAVES, TW_CARDS, TW_BILLBOARD };

typedef struct tw_image {
    int width;
    int height;
    const unsigned char* rgba; /* From the bottom row up. NULL if there is no image. */
} tw_image;

typedef struct tw_draw_call {
    int surface;
    bool is_cut_out; /* Draw both sides, and only where alpha is above a half. */
    int vertex_count;
    const float* vertices; /* As in TL_VERTEX_PATH. */
    const int* bones;      /* One for each vertex. NULL if the level has none. */
    int index_count;
    const int* indices; /* Of counter-clockwise triangles. */
    tw_image colour;    /* sRGB. */
    tw_image normals;
} tw_draw_call;

typedef struct tw_bone {
    int parent; /* An earlier bone, or -1. */
    float head[3];
    float tail[3];
    float radius;
} tw_bone;

/* Level 0 is full detail, and the last is three crossed billboards. */
int tw_lod_count(tw_tree* tree);
int tw_draw_call_count(tw_tree* tree, int lod);
const tw_draw_call* tw_get_draw_call(tw_tree* tree, int lod, int index);
int tw_bone_count(tw_tree* tree, int lod);
const tw_bone* tw_get_bone(tw_tree* tree, int lod, int index);
/* They are seen from even steps around the tree, starting at +Z, and the last from above. */
int tw_billboard_count(tw_tree* tree);
const tw_draw_call* tw_get_billboard(tw_tree* tree, int index);

/* `options` is NULL, or ends with NULL: {"lod=all", "wind=bones", NULL}. */
bool tw_export(tw_tree* tree, const char* file, const char* const* options);

/* --- Compositions. --- */

/* `up` and `right` are of unit length, and at right angles. */
bool tw_put_tree(tw_tree* tree, const float position[3], const float up[3], const float right[3]);
bool tw_flush_composition(void);
/* Column by column, as OpenGL has them. Two NULLs go back to the legacy matrix stack. */
bool tw_set_camera(const float view[16], const float projection[16]);
/* Of the wind. Below 0, it follows the clock again. */
bool tw_set_time(double seconds);

enum { TW_SHADOW_PASS, TW_LIT_PASS };

typedef struct tw_pass {
    int kind;
    int light; /* Of a shadow pass: 0 is the sun, and lamps count from 1. */
    float view_projection[16];
    unsigned sun_shadow_map; /* Of a lit pass with cast shadows: a sampler2DShadow. Otherwise 0. */
    float to_sun_shadow_map[16];
} tw_pass;

/* It runs before the trees of each pass, with that pass's target bound. It may not render trees. */
typedef void (*tw_pass_callback)(const tw_pass* pass, void* user);
bool tw_set_pass_callback(tw_pass_callback callback, void* user);

/* --- The rest need a current context, whose state they leave as it was. --- */

/* Draws all four parts, and flushes. */
bool tw_render_composition(void);
bool tw_render_branches(void);
bool tw_render_leaves(void);
bool tw_render_shadows(void);
bool tw_render_imposters(void);

bool tw_preload_global_textures(void);
/* With `equalize`, transparent pixels take the colours of their visible neighbours. */
int tw_preload_texture(const char* file, bool equalize);
/* From a grey height map. */
int tw_preload_normal_map(const char* file);
/* Deletes all that the library has made in the current context. The names of textures that it gave
   out are void until their tree is drawn, or they are preloaded, again. */
bool tw_release_context(void);

#ifdef __cplusplus
}
#endif
#ifdef __GNUC__
#pragma GCC visibility pop
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
