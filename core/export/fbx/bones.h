// The bones of an FBX file, their hold on its meshes, and the wind's clip.
#pragma once

#include "core/export/fbx/objects.h"
#include "core/export/scene/scene.h"

namespace tw::fbx {

struct SkinnedMesh {
    const ExportNode* node;
    Id model;
    Id geometry;
};

void add_bones(Objects& objects, const ExportSkin& skin, std::span<const SkinnedMesh> meshes);

inline std::int64_t ticks_at(std::size_t frame) {
    return static_cast<std::int64_t>(frame) * kTicksASecond /
           static_cast<int>(ExportSkin::kFramesASecond);
}

}  // namespace tw::fbx
