// The meshes that exports under one name leave in a folder: NAME, NAME_LOD1, NAME_seed3_LOD0 and
// so on. They may share textures, and none may be spoilt by a later export or pass for one of its.
#pragma once

#include "core/files/files.h"

namespace tw {

struct Family {
    Path name;  // As it was asked for, before any seed or LOD was added.
    // Meshes that this export does not replace may wear the textures that are named after it.
    bool has_others = false;
};

// `written` are the meshes that the export will write.
Family family_of(const Path& name, std::span<const Path> written);

// Gives ".old" to the files of any levels past the last of `written`, which are the LODs of `path`.
Warnings retire_longer_chain(const Path& path, std::span<const Path> written);

}  // namespace tw
