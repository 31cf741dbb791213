// Grammar files: "name: value" settings, rules and comments.
#pragma once

#include "core/document/document.h"
#include "core/files/files.h"

namespace tw {

// `holder` is the file that the text is kept in: the files that it names are relative to that.
Result<Document> read_lsys(std::string_view text, const Path& holder, Warnings& warnings);
Result<Document> load_lsys(const Path& path, Warnings& warnings);

}  // namespace tw
