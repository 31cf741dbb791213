// Every parameter of a document, and what can be asked of them all at once.
#pragma once

#include "core/base/params/table_of.h"
#include "core/document/document.h"

namespace tw {

const TableOf<Document>& document_table();

// The rows at fixed paths, without those of the lists' items.
std::span<const Param> all_params();

// For keys written in the source, which must exist.
const Param& param_at(std::string_view key);
// Likewise for a row of a list's items, such as "edits" and "length".
const ParamSpec& item_row_at(std::string_view list, std::string_view key);

// The same, bound to one item of a document.
Param row_of_item(std::string_view list, std::size_t item, std::string_view key);

// Refuses one that would be lost on this tree, and names the key that has its effect.
Result<> check_is_read(const ParamSpec& param, const Document& document);
// Says so if the parameter is another generator's than the document's.
void warn_if_unread(const ParamSpec& param, const Document& document, Warnings& warnings);

// For after the `chosen` rows have been set. A leaf or bark that the artist has just chosen is
// fitted to its files, and one in a stored tree stays as it was.
void adopt_chosen_files(std::span<const Param> chosen, Document& document);

// The value in force: its own, or the one that it inherits or that other settings imply.
Value effective_value(const Param& param, const Document& document);

// 0 if and only if the documents are the same.
Stages changed_stages(const Document& before, const Document& after);

}  // namespace tw
