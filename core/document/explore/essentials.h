// What the Essentials read from a document, and do to it.
#pragma once

#include "core/document/generators/descriptor.h"

namespace tw {

// Their sliders, whose keys are their labels.
ParamSpec spec_of(const Essential& essential);
ParamSpec height_spec();

// Null if it has an effect.
const char* why_idle(const Essential& essential, const Document& document);
float percent_in(const Essential& essential, const Document& document);
Document at_percent(const Essential& essential, const Document& start, float percent);

// With every length of the wood multiplied. Its layers grow on the same stems as before.
Document resized(Document document, float factor);
// Resized back to the size of `saved`, which must have as many layers.
Document with_height_of(const Document& saved, const Document& document);

}  // namespace tw
