// Documents as versioned JSON. docs/presets.md describes the format.
#pragma once

#include "core/document/document.h"
#include "core/io/files.h"

namespace tw {

inline constexpr int kPresetFormat = 1;

// `folder` is the one that holds the preset: the files that it names are relative to it.
std::string write_preset(const Document& document, const Path& folder);
Result<Document> read_preset(std::string_view text, const Path& folder);

// Refuses to replace a preset of a newer format.
Result<> save_preset(const Document& document, const Path& path);
Result<Document> load_preset(const Path& path);

}  // namespace tw
