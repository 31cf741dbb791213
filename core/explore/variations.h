// Trees near a given one: gentle mutations of it, and blends with another.
#pragma once

#include "core/document/document.h"

namespace tw {

// Changes the proportions and angles, but not the size, the seed or the looks. `strength` is from 0
// to 1, and each `number` gives another tree.
Document mutated(Document document, float strength, std::uint32_t number);

// Weber-Penn's parameters and the looks, `amount` of the way to `to`'s. The rest is `from`'s.
Document blended(const Document& from, const Document& to, float amount);

}  // namespace tw
