// Widens, points, lifts and bows a finished crown. Every limb moves smoothly with each.
#pragma once

#include "core/document/direction.h"
#include "core/structure/skeleton.h"

namespace tw {

bool changes_form(const CrownForm& form);
void form_crown(const Skeleton& in, const CrownForm& form, Skeleton& out);

}  // namespace tw
