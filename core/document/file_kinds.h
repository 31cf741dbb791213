// The kinds of file that a document may name.
#pragma once

#include <string>
#include <vector>

namespace tw {

// In order of preference, where a map comes in several formats.
inline std::vector<std::string> image_extensions() {
    return {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".tif", ".tiff", ".webp", ".exr"};
}

inline std::vector<std::string> mesh_extensions() {
    return {".obj", ".glb", ".gltf", ".fbx", ".stl", ".ply"};
}

}  // namespace tw
