#include "core/pipeline/stale_stages.h"

#include "core/structure/steps/vines.h"

namespace tw {
namespace {

bool sizes_foliage_otherwise(const Document& document, const Document& before) {
    return document.layers != before.layers || document.leaf.size != before.leaf.size ||
           document.leaf.width != before.leaf.width;
}

}  // namespace

bool is_outlined(const Document& document) {
    return document.leaf.form == LeafForm::outline && main_layer(document.layers) < 0;
}

Stages with_dependents(Stages stale, const Document& document, const Document& before) {
    if ((main_layer(document.layers) < 0) != (main_layer(before.layers) < 0))
        stale |= stage::kSkeleton | stage::kLeafTexture;
    if (vine_settings(document.layers) != vine_settings(before.layers)) stale |= stage::kSkeleton;
    if (is_fused(document) != is_fused(before) ||
        (document.wood.foot_height > 0 && document.bark.tile_size != before.bark.tile_size))
        stale |= stage::kBarkTexture;
    if (is_fused(document) && (stale & stage::kBarkTexture) != 0) stale |= stage::kBark;
    if ((stale & stage::kLeafTexture) != 0 && !document.layers.empty()) stale |= stage::kFoliage;
    // Wood leaves room for its foliage, and fills a crown with as much as that needs.
    if ((stale & stage::kFoliage) != 0 &&
        (is_directed(document) || document.direction.above_ground) &&
        sizes_foliage_otherwise(document, before))
        stale |= stage::kSkeleton;
    if ((stale & stage::kSkeleton) != 0) stale |= stage::kBark | stage::kFoliage;
    if ((stale & stage::kLeafTexture) != 0 && is_outlined(document)) stale |= stage::kFoliage;
    return stale;
}

}  // namespace tw
