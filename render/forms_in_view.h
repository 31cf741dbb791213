// Draws each of a layer's organs in the form that its size on the screen calls for.
#pragma once

#include "render/shot.h"

namespace tw {

enum class Unseen { culled, kept };

// Splits the parts of one tree, which stands `at`, by form. Organs that are out of view are left
// out.
std::vector<Part> forms_in_view(std::span<const Part> parts, const Shot& shot, const Transform& at,
                                Unseen unseen = Unseen::culled);

}  // namespace tw
