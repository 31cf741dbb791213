// Changes to a document's drawn stems and shapes, as the editor's tools make them.
#pragma once

#include "core/document/document.h"

namespace tw {

// Null if there is none with that key.
const DrawnStem* drawn_stem(const Document& document, Key key);

// Gives it a key and the defaults of its kind. The first trunk takes the place of the species' own.
Document with_drawn_stem(Document document, DrawnStem stem);

// What was drawn on it goes too.
void remove_drawn_stem(Document& document, Key key);

// What was drawn on it follows, and so do its pads.
void move_drawn_point(Document& document, Key key, std::size_t point, Vec3 to);

// To the millimetre, and within what a preset allows.
Vec3 as_stored(Vec3 place);

}  // namespace tw
