// The scripts and shaders that play a tree in three.js or Godot, and the list that they read.
#pragma once

#include "core/export/options.h"
#include "core/files/file_set.h"
#include "core/tree/tree.h"

namespace tw {

// `meshes` has one file for all of `lods`, or one for each. The list is named after `path`.
// A script or shader that the user has edited is kept, with a warning.
Warnings add_engine_files(const Tree& tree, std::span<const int> lods, std::span<const Path> meshes,
                          const Path& path, const ExportOptions& options, FileSet& files);

// Whole, with the files that it includes.
std::string engine_source(std::string_view name);

}  // namespace tw
