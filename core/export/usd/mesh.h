// One part as a Mesh prim.
#pragma once

#include "core/export/scene/scene.h"
#include "core/export/usd/text.h"

namespace tw::usd {

// Which skeleton's joints move it.
enum class Binding { none, tree, one_bone };

struct MeshPrim {
    std::string name;
    Part part;
    Binding binding = Binding::none;
    Pose colouring;  // Only its part of the texture is used.
};

void add_mesh(Text& out, const ExportScene& scene, const MeshPrim& mesh);

}  // namespace tw::usd
