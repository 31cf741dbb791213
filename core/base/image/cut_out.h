// Tells the subject of a picture from its ground, which is transparent or plain.
#pragma once

#include "core/base/image/mask.h"
#include "core/base/result.h"

namespace tw {

struct Subject {
    Mask mask;
    std::optional<Colour> ground;  // None if the picture's own alpha gave the mask.
};

// The error says why there is none to find.
Result<Subject> find_subject(const Image& picture);

}  // namespace tw
