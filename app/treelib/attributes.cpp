#include "app/treelib/attributes.h"

#include <treewright.h>

#include <array>

namespace tw::lib {

#define TW_NAMED(id) id, #id

std::span<const Attribute> all_attributes() {
    using namespace access;
    using enum Domain;
    using enum Effect;
    static constexpr auto kAll = std::to_array<Attribute>({
        {TW_NAMED(TL_ERROR), global, read_only, kString},
        {TW_NAMED(TL_VERSION), global, read_only, kString | kInt},
        {TW_NAMED(TL_EXPORTED_FLOATS_PER_VERTEX), global, read_only},
        {TW_NAMED(TL_FACES), tree, read_only},
        {TW_NAMED(TL_NODES), tree, read_only},
        {TW_NAMED(TL_LEAVES), tree, read_only},
        {TW_NAMED(TL_BOX_LOWER_CORNER), tree, read_only, kFloats},
        {TW_NAMED(TL_BOX_UPPER_CORNER), tree, read_only, kFloats},
        {TW_NAMED(TL_CENTER), tree, read_only, kFloats},
        {TW_NAMED(TL_RADIUS), tree, read_only},
        {TW_NAMED(TL_VERTEX_PATH), tree, read_only, kFloats},
        {TW_NAMED(TL_VERTEX_PATH_LENGTH), tree, read_only, kInt},
        {TW_NAMED(TL_INDEX_PATH), tree, read_only, kInts},
        {TW_NAMED(TL_INDEX_PATH_LENGTH), tree, read_only, kInt},
        {TW_NAMED(TL_LEAF_PATH), tree, read_only, kFloats},
        {TW_NAMED(TL_SEED), tree, on_rebuild},
        {TW_NAMED(TL_AGE), both, on_rebuild},
        {TW_NAMED(TL_AUTO_BALANCE), both, on_rebuild},
        {TW_NAMED(TL_LOD), both, on_rebuild},
        {TW_NAMED(TL_SEGMENT_LENGTH), both, on_rebuild},
        {TW_NAMED(TL_GENERATION_RADIUS), both, on_rebuild},
        {TW_NAMED(TL_VARIANCE), both, on_rebuild},
        {TW_NAMED(TL_LOWER_MIN_DEVIATION), both, on_rebuild},
        {TW_NAMED(TL_UPPER_MIN_DEVIATION), both, on_rebuild},
        {TW_NAMED(TL_IDEAL_CHILD_DEVIATION), both, on_rebuild},
        {TW_NAMED(TL_CHILD_DEVIATION_TOLERANCE), both, on_rebuild},
        {TW_NAMED(TL_VERTICAL_ORIENTATION), both, on_rebuild},
        {TW_NAMED(TL_FLEETING_ORIENTATION), both, on_rebuild},
        {TW_NAMED(TL_MIN_BRANCH_AGE), both, on_rebuild},
        {TW_NAMED(TL_MAX_BRANCH_AGE), both, on_rebuild},
        {TW_NAMED(TL_LEAF_IDEAL_BRANCH_AGE), both, on_rebuild},
        {TW_NAMED(TL_LEAF_BRANCH_AGE_TOLERANCE), both, on_rebuild},
        {TW_NAMED(TL_BARK_TEXTURE), both, at_once, kNumber | kString},
        {TW_NAMED(TL_BARK_BUMP_MAP), both, at_once, kNumber | kString},
        {TW_NAMED(TL_LEAF_TEXTURE), both, at_once, kNumber | kString},
        {TW_NAMED(TL_LEAF_SIZE), both, at_once},
        {TW_NAMED(TL_ROTATE_LEAVES), both, at_once},
        {TW_NAMED(TL_LOD_FALLOFF), both, at_once},
        {TW_NAMED(TL_SHADOW), both, at_once},
        {TW_NAMED(TL_SHADOW_CONE_STEEPNESS), both, at_once},
        {TW_NAMED(TL_BOTTOM_CAP), both, at_once},
        {TW_NAMED(TL_BOTTOM_CAP_STEEPNESS), both, at_once},
        {TW_NAMED(TL_SCALE), global, on_rebuild},
        {TW_NAMED(TL_MAX_VIEWING_DISTANCE), global, at_once},
        {TW_NAMED(TL_ANISOTROPY), global, at_once},
        {TW_NAMED(TL_IMPOSTER_RANGE), global, at_once},
        {TW_NAMED(TL_IMPOSTER_RESOLUTION), global, at_once},
        {TW_NAMED(TL_MAX_IMPOSTERS_PER_FRAME), global, at_once},
        {TW_NAMED(TL_SNOW_DENSITY), global, at_once},
        {TW_NAMED(TL_WIND), global, at_once, kFloats},
        {TW_NAMED(TL_RENDER_STRATEGY), global, at_once},
        {TW_NAMED(TL_USE_BARK_SHADERS), global, at_once},
    });
    return kAll;
}

#undef TW_NAMED

}  // namespace tw::lib
