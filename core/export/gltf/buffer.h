// Appends data to a glTF model's one buffer.
#pragma once

#include <tiny_gltf.h>

#include <array>
#include <span>

#include "core/base/buffer.h"
#include "core/base/jobs.h"
#include "core/base/math.h"
#include "core/files/spool.h"

namespace tw::gltf {

// A view whose bytes a reader must decode.
struct Compressed {
    std::size_t count;
    std::size_t stride;
    const char* filter = nullptr;  // Indices have none.
    int view = 0;
};

// The library keeps what describes the data, which itself may be too large for memory.
struct Model : tinygltf::Model {
    explicit Model(const Path& destination) : data(destination) {}

    Spool data;
    std::vector<Compressed> compressed;
    int position_exponent = 0;  // Of the node that is being compressed.
};

template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size()) - 1;
}

inline void use_extension(Model& model, const std::string& name) {
    if (std::ranges::count(model.extensionsUsed, name) == 0) model.extensionsUsed.push_back(name);
}

inline void require_extension(Model& model, const std::string& name) {
    use_extension(model, name);
    if (std::ranges::count(model.extensionsRequired, name) == 0)
        model.extensionsRequired.push_back(name);
}

inline tinygltf::Value numbers(std::span<const double> list) {
    return tinygltf::Value(tinygltf::Value::Array(list.begin(), list.end()));
}

// These three return the index of what they add. This view holds all that came since `start`.
inline int end_view(Model& model, std::size_t start, int target) {
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = start;
    view.byteLength = model.data.size() - start;
    view.target = target;
    constexpr std::array<std::byte, 3> kPadding{};
    model.data.append(std::span(kPadding).first((4 - model.data.size() % 4) % 4));
    return append(model.bufferViews, std::move(view));
}

inline int add_view(Model& model, std::span<const std::byte> bytes) {
    const std::size_t start = model.data.size();
    model.data.append(bytes);
    return end_view(model, start, 0);
}

// `make(index)` gives an index, a float, a vector or matrix of floats, four joints, a colour of
// four bytes, or a place in a texture as two fractions.
template <class Make>
int add_accessor(Model& model, std::size_t count, int target, Make make) {
    using T = decltype(make(std::size_t{}));
    constexpr std::size_t kValuesAtOnce = std::size_t{1} << 17U;
    // Positions and times must state their bounds.
    constexpr int kBoundedAxes = std::is_same_v<T, Vec3> ? 3 : std::is_same_v<T, float> ? 1 : 0;
    const std::size_t start = model.data.size();
    Box box;
    Buffer<T> values;
    for (std::size_t first = 0; first < count; first += kValuesAtOnce) {
        values.resize(std::min(kValuesAtOnce, count - first));
        for_each_chunk(values.size(), 8192, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) values[i] = make(first + i);
        });
        if constexpr (kBoundedAxes > 0) {
            for (const T value : values) box.add(Vec3(value));
        }
        model.data.append(std::as_bytes(std::span(values)));
    }
    constexpr bool kShorts =
        std::is_same_v<T, std::uint16_t> || std::is_same_v<T, std::array<std::uint16_t, 4>>;
    constexpr std::array kTypes{TINYGLTF_TYPE_SCALAR, TINYGLTF_TYPE_VEC2, TINYGLTF_TYPE_VEC3,
                                TINYGLTF_TYPE_VEC4, TINYGLTF_TYPE_MAT4};
    tinygltf::Accessor accessor;
    accessor.bufferView = end_view(model, start, target);
    accessor.count = count;
    accessor.type = kTypes[std::min(sizeof(T) / (kShorts ? 2 : 4), kTypes.size()) - 1];
    accessor.componentType = kShorts                 ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                             : std::is_integral_v<T> ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT
                                                     : TINYGLTF_COMPONENT_TYPE_FLOAT;
    if (constexpr bool kIsColour = std::is_same_v<T, glm::u8vec4>;
        kIsColour || std::is_same_v<T, glm::u16vec2>) {
        accessor.type = kIsColour ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC2;
        accessor.componentType = kIsColour ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE
                                           : TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
        accessor.normalized = true;
    }
    for (int axis = 0; axis < kBoundedAxes; ++axis) {
        accessor.minValues.push_back(box.lower[axis]);
        accessor.maxValues.push_back(box.upper[axis]);
    }
    return append(model.accessors, std::move(accessor));
}

}  // namespace tw::gltf
