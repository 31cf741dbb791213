// The vertex declaration, from which the renderer describes a mesh to OpenGL.
#pragma once

#include <array>
#include <cstddef>

#include "core/base/geometry/mesh.h"

namespace tw {

enum class VertexFormat { float32, signed_fraction8, unsigned32 };

struct VertexAttribute {
    VertexFormat format;
    int components;
    std::size_t offset;
};

// In the order of the shaders' locations.
inline constexpr std::array<VertexAttribute, 5> kVertexDeclaration{{
    {VertexFormat::float32, 3, offsetof(Vertex, position)},
    {VertexFormat::signed_fraction8, 4, offsetof(Vertex, normal)},
    {VertexFormat::signed_fraction8, 4, offsetof(Vertex, tangent)},
    {VertexFormat::float32, 2, offsetof(Vertex, uv)},
    {VertexFormat::unsigned32, 1, offsetof(Vertex, anchor)},
}};

}  // namespace tw
