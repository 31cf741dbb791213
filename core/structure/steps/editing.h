// Finds the stems of hand edits and of pruning strokes, and changes them.
#pragma once

#include "core/document/document.h"
#include "core/structure/skeleton.h"

namespace tw {

// Takes from `waiting` the edits whose stems the tree has, and returns them with their places. One
// whose stem has gone takes the nearest that is like it, which gets its key.
// Until the tree `is_whole`, the edits of added stems wait for them.
std::vector<StemEdit> claim_stems(std::vector<StemEdit>& waiting, const Document& document,
                                  bool is_whole, Skeleton& tree);

// Whether its stem may be missing only because the tree is older or younger than it was.
bool waits_for_its_age(const StemEdit& edit, const Document& document);

// With their moved points, thicknesses and profiles, which apply_edits() leaves out.
void edit_stems(const Skeleton& in, std::span<const StemEdit> edits, Skeleton& out);

// The arc at which one of so many moves has its whole effect.
float arc_of_move(const Skeleton& tree, const Stem& stem, std::size_t move, std::size_t moves);

}  // namespace tw
