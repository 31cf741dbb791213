// Shoots, leaves and fruit as PointInstancer prims.
#pragma once

#include "core/export/scene/instancing.h"
#include "core/export/scene/scene.h"
#include "core/export/usd/text.h"

namespace tw::usd {

struct InstancerLayout {
    std::string path;          // Each prim's is this and a number.
    std::size_t key_step = 1;  // Frames between the keys of the wind.
    bool is_for_nanite = false;
};

void add_instancers(Text& out, const ExportScene& scene, std::span<const Instanced> all,
                    const InstancerLayout& layout);

}  // namespace tw::usd
