// The readers of mesh formats, for model_file.cpp. Each gives the materials first, and then the
// faces.
#pragma once

#include "core/files/meshes/model_builder.h"

namespace tw {

struct MeshRequest {
    bool with_materials = true;
    bool is_z_up = false;
};

inline Vec3 from_z_up(Vec3 point) {
    return {point.x, point.z, -point.y};
}

inline Colour colour_of(Vec3 linear) {
    return to_srgb(glm::any(glm::isnan(linear)) ? Vec3(1) : linear);
}

Result<> read_obj(std::string_view bytes, const Path& path, const MeshRequest& request,
                  ModelBuilder& builder);
// glTF, FBX, STL and PLY.
Result<> read_with_assimp(std::string_view bytes, const Path& path, const MeshRequest& request,
                          ModelBuilder& builder);

}  // namespace tw
