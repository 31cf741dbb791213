// An exported GLB, read back and posed as the glTF specification says.
#pragma once

#include <tiny_gltf.h>

#include "core/export/export.h"

namespace tw::test {

class GltfFile {
public:
    GltfFile(const Document& document, const ExportOptions& options);

    const tinygltf::Primitive& bark() const { return model.meshes[0].primitives.front(); }
    const tinygltf::Primitive& leaves() const { return model.meshes[0].primitives.back(); }

    template <class T>
    std::span<const T> view(int index) const {
        const tinygltf::BufferView& part = model.bufferViews.at(index);
        return {reinterpret_cast<const T*>(model.buffers[0].data.data() + part.byteOffset),
                part.byteLength / sizeof(T)};
    }
    template <class T>
    std::span<const T> values(int accessor) const {
        return view<T>(model.accessors.at(accessor).bufferView);
    }
    template <class T>
    std::span<const T> attribute(const tinygltf::Primitive& primitive,
                                 const std::string& name) const {
        return values<T>(primitive.attributes.at(name));
    }
    std::vector<std::uint32_t> indices(const tinygltf::Primitive& primitive) const;

    // The positions at one key of the animation.
    std::vector<Vec3> skinned(const tinygltf::Primitive& primitive, std::size_t key) const;

    tinygltf::Model model;
};

}  // namespace tw::test
