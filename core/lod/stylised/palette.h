// The one texture of a stylised tree: its wood's colour, its gradient and its cards.
#pragma once

#include "core/base/geometry/material.h"
#include "core/document/document.h"

namespace tw {

Material make_palette(const Document& document);
bool has_same_palette(const Document& one, const Document& other);

// Each `shade` runs from 0, which is low and dark, to 1.
Vec2 wood_on_palette(float shade);
Vec2 foliage_on_palette(float shade);
Vec2 card_on_palette(float shade, Vec2 within);

}  // namespace tw
