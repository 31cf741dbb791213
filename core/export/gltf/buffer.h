// Appends data to a glTF model's one buffer.
#pragma once

#include <tiny_gltf.h>

#include <array>
#include <span>

#include <cstring>
#include "core/base/buffer.h"
#include "core/base/jobs.h"
#include "core/base/math.h"

namespace tw::gltf {

template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

inline void use_extension(tinygltf::Model& model, const std::string& name) {
    if (std::ranges::count(model.extensionsUsed, name) == 0) model.extensionsUsed.push_back(name);
}

inline tinygltf::Value numbers(std::span<const double> list) {
    return tinygltf::Value(tinygltf::Value::Array(list.begin(), list.end()));
}

// All return the index of what they add. This one's bytes are zeros, at the buffer's end.
inline int add_blank_view(tinygltf::Model& model, std::size_t length, int target) {
    std::vector<unsigned char>& data = model.buffers[0].data;
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = length;
    view.target = target;
    data.resize((data.size() + length + 3) / 4 * 4);
    return append(model.bufferViews, std::move(view));
}

inline int add_view(tinygltf::Model& model, std::span<const std::byte> bytes, int target = 0) {
    const std::size_t start = model.buffers[0].data.size();
    const int view = add_blank_view(model, bytes.size(), target);
    std::memcpy(model.buffers[0].data.data() + start, bytes.data(), bytes.size());
    return view;
}

// `make(index)` gives an index, a float, a vector or matrix of floats, or four joints.
template <class Make>
int add_accessor(tinygltf::Model& model, std::size_t count, int target, Make make) {
    using T = decltype(make(std::size_t{}));
    const std::size_t start = model.buffers[0].data.size();
    const int view = add_blank_view(model, count * sizeof(T), target);
    const std::span values(reinterpret_cast<T*>(model.buffers[0].data.data() + start), count);
    for_each_chunk(count, 8192, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) values[i] = make(i);
    });
    constexpr bool kShorts =
        std::is_same_v<T, std::uint16_t> || std::is_same_v<T, std::array<std::uint16_t, 4>>;
    constexpr std::array kTypes{TINYGLTF_TYPE_SCALAR, TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3,
                                TINYGLTF_TYPE_VEC4, TINYGLTF_TYPE_MAT4};
    tinygltf::Accessor accessor;
    accessor.bufferView = view;
    accessor.count = count;
    accessor.type = kTypes[std::min(sizeof(T) / (kShorts ? 2 : 4), kTypes.size()) - 1];
    accessor.componentType = kShorts                 ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                             : std::is_integral_v<T> ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                                                     : TINYGLTF_COMPONENT_TYPE_FLOAT;
    // Positions and times must state their bounds.
    if constexpr (std::is_same_v<T, Vec3>) {
        Box box;
        for (const Vec3 value : values) box.add(value);
        accessor.minValues = {box.lower.x, box.lower.y, box.lower.z};
        accessor.maxValues = {box.upper.x, box.upper.y, box.upper.z};
    } else if constexpr (std::is_same_v<T, float>) {
        accessor.minValues = {std::ranges::min(values)};
        accessor.maxValues = {std::ranges::max(values)};
    }
    return append(model.accessors, std::move(accessor));
}

}  // namespace tw::gltf
