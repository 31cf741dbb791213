// Trees near a given one: gentle mutations of it, and blends with another.
#pragma once

#include "core/document/document.h"

namespace tw {

// Changes the proportions and angles, but not the size, the seed or the looks. `strength` is from 0
// to 1, and each `number` gives another tree.
Document mutated(Document document, float strength, std::uint32_t number);

// Whether a generator's trees have anything between them.
bool can_blend(Generator generator);

// The parameters that blend, `amount` of the way to `to`'s. The rest is `from`'s.
Document blended(const Document& from, const Document& to, float amount);

}  // namespace tw
