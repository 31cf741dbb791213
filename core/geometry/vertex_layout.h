// The vertex declaration, and access to any property without knowing how it is packed.
#pragma once

#include <array>
#include <cstddef>

#include "core/geometry/mesh.h"

namespace tw {

enum class VertexProperty { position, normal, tangent, uv, anchor };
enum class VertexFormat { float32, signed_fraction8, unsigned32 };

struct VertexAttribute {
    VertexFormat format;
    int components;
    std::size_t offset;
};

// In the order of VertexProperty, which is also that of the shaders' locations.
inline constexpr std::array<VertexAttribute, 5> kVertexDeclaration{{
    {VertexFormat::float32, 3, offsetof(Vertex, position)},
    {VertexFormat::signed_fraction8, 4, offsetof(Vertex, normal)},
    {VertexFormat::signed_fraction8, 4, offsetof(Vertex, tangent)},
    {VertexFormat::float32, 2, offsetof(Vertex, uv)},
    {VertexFormat::unsigned32, 1, offsetof(Vertex, anchor)},
}};

// Components that a property lacks are 0. An anchor reads as its stem and its fraction.
Vec4 property_as_floats(const Vertex& vertex, VertexProperty property);
// IEEE 754 binary16.
std::array<std::uint16_t, 4> property_as_halves(const Vertex& vertex, VertexProperty property);
// -1 to 1 becomes 0 to 255; anything beyond is clamped.
std::array<std::uint8_t, 4> property_as_bytes(const Vertex& vertex, VertexProperty property);

}  // namespace tw
