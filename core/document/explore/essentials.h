// What the Essentials read from a document, and do to it.
#pragma once

#include "core/document/generators/descriptor.h"

namespace tw {

// Their sliders, whose keys are their labels.
ParamSpec spec_of(const Essential& essential);
ParamSpec height_spec(const Document& document);

// Null if it has an effect.
const char* why_idle(const Essential& essential, const Document& document);
float percent_in(const Essential& essential, const Document& document);
Document at_percent(const Essential& essential, const Document& start, float percent);

// With every length of the wood multiplied. Its layers grow on the same stems as before.
Document resized(Document document, float factor);
// Of a tree as it was built, in metres.
struct Heights {
    static constexpr float kLeastWood = 0.3F;  // Of the foliage above it, unless it is all foliage.

    float wood;
    float whole;                     // With its foliage.
    bool has_scaled_leaves = false;  // They grow with the wood.

    float foliage() const { return std::max(whole - wood, 0.F); }
    // As a fern is.
    bool is_all_foliage() const { return wood < kLeastWood * foliage(); }
    Heights after_growing_by(float factor) const {
        return {wood * factor,
                wood * factor + foliage() * (has_scaled_leaves || is_all_foliage() ? factor : 1),
                has_scaled_leaves};
    }
};
// About as tall as is wanted. Its organs stay life-size, unless they are most of the plant.
Document with_height(const Document& document, Heights now, float wanted);
// Resized back to the size of `saved`, which must have as many layers.
Document with_height_of(const Document& saved, const Document& document);

}  // namespace tw
