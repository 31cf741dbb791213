// Grammar files: "name: value" settings, one rule a line, and comments.
#pragma once

#include "core/document/document.h"
#include "core/io/files.h"

namespace tw {

// `folder` is the one that holds the file: the files that it names are relative to it.
Result<Document> read_lsys(std::string_view text, const Path& folder);
Result<Document> load_lsys(const Path& path);

}  // namespace tw
