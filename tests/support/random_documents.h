// Random documents and choices, for use inside a property of RapidCheck's.
#pragma once

#include "core/export/choices.h"

namespace tw::test {

// Changes up to `most` of the rows that feed these stages.
Document any_document(Document document, Stages stages, int most);

// Any share of all the rows, up to every one at once, which is nearly always too large a tree.
Document any_tree_of(Document document);

// A small tree of any generator, with layers, wood, drawn stems, shapes, strokes, edits or a scan.
Document any_recipe();

// The text of a small tree of format 1 or 2. Some of its values may be out of range.
std::string any_old_preset();

// Any format that holds leaves, at any LOD of a tree with two budgets.
ExportChoices any_export();

}  // namespace tw::test
