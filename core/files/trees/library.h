// The built-in presets, and opening a tree by whatever name a person gives.
#pragma once

#include <span>

#include "core/document/document.h"
#include "core/files/files.h"

namespace tw {

inline constexpr std::string_view kFirstPreset = "black_oak";

struct Preset {
    std::string_view id;
    Document document;
};

// In order of id.
std::span<const Preset> built_in_presets();

// Null if there is none.
const Preset* find_preset(std::string_view id);

// The extensions of the files that hold a tree.
std::vector<std::string> tree_extensions();

// `name` is a preset id or a file.
Result<Document> open_tree(const std::string& name, Warnings& warnings);

// As a zip if its name ends so, and otherwise as a preset.
Result<> save_tree(const Document& document, const Path& path);

}  // namespace tw
