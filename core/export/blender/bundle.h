// A tree as the Blender add-on reads it: one file of meshes, textures, sliders and the recipe.
// docs/architecture.md gives its layout. It only passes between the two programs, and is not kept.
#pragma once

#include <map>

#include "core/files/files.h"
#include "core/tree/tree.h"

namespace tw {

// Not for two threads at once.
class BundleWriter {
public:
    // With the LODs that the tree has, which must be built up to BuildGoal::lighting.
    Result<> write(const Tree& tree, const Path& path, const Warnings& warnings = {});

private:
    // Those of the last tree, by a hash of their pixels. Most changes leave most of them alone.
    std::map<std::string, std::string> pngs_;
};

// The text by which both programs know a linked tree. Its files have their whole paths.
std::string linked_recipe(const Document& document);

}  // namespace tw
