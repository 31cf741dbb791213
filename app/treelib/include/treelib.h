// TreeLib's names for the functions of treewright.h, so that programs written for it compile.
#ifndef TREEWRIGHT_TREELIB_H
#define TREEWRIGHT_TREELIB_H

#include "treewright.h"

// NOLINTBEGIN(modernize-*, readability-identifier-naming): the names are given, and it is C++98.
// clang-format off
namespace TreeLib {

typedef void* Tree;
typedef int Attribute;

inline tw_tree* handle(Tree tree) { return static_cast<tw_tree*>(tree); }

inline bool init(const char* path) { return tw_init(path); }
// The library is linked already, so the name only says where textures are.
inline bool load(const char* filename) { return tw_init(filename); }
inline const char* error() { return tw_error(); }

inline Tree createTree() { return tw_create_tree(); }
inline Tree createTreeFromSeed(int seed) { return tw_create_tree_from_seed(seed); }
inline bool discardTree(Tree tree) { return tw_discard_tree(handle(tree)); }
inline bool rebuildTree(Tree tree) { return tw_rebuild_tree(handle(tree)); }

inline float getAttributef(Tree tree, Attribute name) { return tw_get_float(handle(tree), name); }
inline int getAttributei(Tree tree, Attribute name) { return tw_get_int(handle(tree), name); }
inline const float* getAttributefv(Tree tree, Attribute name) { return tw_get_floats(handle(tree), name); }
inline const int* getAttributeiv(Tree tree, Attribute name) { return tw_get_ints(handle(tree), name); }
inline const char* getAttributecv(Tree tree, Attribute name) { return tw_get_string(handle(tree), name); }

inline bool setAttributef(Tree tree, Attribute name, float value) { return tw_set_float(handle(tree), name, value); }
inline bool setAttributei(Tree tree, Attribute name, int value) { return tw_set_int(handle(tree), name, value); }
inline bool setAttributefv(Tree tree, Attribute name, const float* value) { return tw_set_floats(handle(tree), name, value); }
inline bool setAttributecv(Tree tree, Attribute name, const char* value) { return tw_set_string(handle(tree), name, value); }

inline bool setAttribute(Tree tree, Attribute name, double value) { return setAttributef(tree, name, static_cast<float>(value)); }
inline bool setAttribute(Tree tree, Attribute name, int value) { return setAttributei(tree, name, value); }
inline bool setAttribute(Tree tree, Attribute name, const float* value) { return setAttributefv(tree, name, value); }
inline bool setAttribute(Tree tree, Attribute name, const char* value) { return setAttributecv(tree, name, value); }

inline bool pushAttributes() { return tw_push_attributes(); }
inline bool popAttributes() { return tw_pop_attributes(); }
inline int saveAttributes() { return tw_save_attributes(); }
inline bool loadAttributes(Tree tree, int slot) { return tw_load_attributes(handle(tree), slot); }
inline bool freeAttributes(int slot) { return tw_free_attributes(slot); }

inline bool putTree(Tree tree, const float position[3], const float up[3], const float right[3]) { return tw_put_tree(handle(tree), position, up, right); }
inline void flushComposition() { tw_flush_composition(); }
inline bool renderComposition() { return tw_render_composition(); }
inline bool renderCompositionBranches() { return tw_render_branches(); }
inline bool renderCompositionLeaves() { return tw_render_leaves(); }
inline bool renderCompositionShadows() { return tw_render_shadows(); }
inline bool renderCompositionImposters() { return tw_render_imposters(); }

inline bool preloadGlobalTextures() { return tw_preload_global_textures(); }
inline int preloadTexture(const char* filename, bool equalize) { return tw_preload_texture(filename, equalize); }
inline int preloadNormalMap(const char* filename) { return tw_preload_normal_map(filename); }

}  // namespace TreeLib
// clang-format on

// TreeLib's manual also spells them these ways.
namespace TreeGen = TreeLib;
using TreeLib::preloadGlobalTextures;
using TreeLib::preloadNormalMap;
using TreeLib::preloadTexture;
// NOLINTEND(modernize-*, readability-identifier-naming)

#endif
