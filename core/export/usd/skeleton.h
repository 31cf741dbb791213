// The wind's bones and their loop, as UsdSkel prims.
#pragma once

#include "core/export/scene/scene.h"
#include "core/export/usd/text.h"

namespace tw::usd {

// Each bone's path from the root, by which UsdSkel knows it.
std::vector<std::string> joint_paths(const Rig& rig);

// Opens a SkelRoot at `path`, with the Skeleton that the meshes in it are bound to. It plays the
// animation at `animation`, unless that is empty.
void open_skeleton(Text& out, const std::string& path, const ExportSkin& skin,
                   const std::string& animation = {});

// With a key at every `step` frames.
void add_animation(Text& out, std::string_view name, const ExportSkin& skin, std::size_t step);

}  // namespace tw::usd
