// The rows that belong to no generator, a file for each group.
#pragma once

#include "core/base/params/rows.h"
#include "core/document/document.h"
#include "core/document/file_kinds.h"

namespace tw {

void add_document_rows(Table& table);
void add_bark_rows(Table& table);
void add_leaf_rows(Table& table);
void add_wood_rows(Table& table);
void add_direction_rows(Table& table);
void add_direction_lists(TableOf<Document>& table);
void add_style_rows(Table& table);
void add_lod_rows(Table& table);
void add_scene_rows(Table& table);
void add_edit_list(TableOf<Document>& table);
void add_layer_list(TableOf<Document>& table);

std::span<const Choice> leaf_shapes();
std::span<const Choice> bark_kinds();
std::span<const Choice> stalk_sides();

}  // namespace tw
