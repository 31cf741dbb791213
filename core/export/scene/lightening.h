// Keeps the file of a full tree light, where every copy of a shoot must be written out.
#pragma once

#include "core/export/formats.h"
#include "core/tree/tree.h"

namespace tw {

// Twigs take lighter forms first. Then some leaves and side twigs are left out, and the rest grow
// to cover as much.
void lighten_for_file(const Tree& tree, const FileCosts& file, std::vector<Part>& parts);

// So many that a writer spends fewer bytes on each.
bool has_many_copies(const Tree& tree, std::span<const Part> parts);

// Copies of leaves, needles or petals, and not of twigs, or of cards that picture them.
bool is_of_blades(const Part& part);

}  // namespace tw
