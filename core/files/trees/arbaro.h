// Arbaro's species files. docs/arbaro.md says what carries over.
#pragma once

#include "core/document/document.h"
#include "core/files/files.h"

namespace tw {

// Whatever can be read is, and the rest is explained in `warnings`.
Result<Document> read_arbaro_xml(std::string_view text, Warnings& warnings);
Result<Document> read_arbaro_cfg(std::string_view text, Warnings& warnings);
Result<Document> load_arbaro(const Path& path, Warnings& warnings);

// `warnings` gets what the format cannot hold.
Result<std::string> write_arbaro_xml(const Document& document, Warnings& warnings);

}  // namespace tw
