#include "core/geometry/vertex_layout.h"

#include <bit>
#include <glm/gtc/packing.hpp>
#include <glm/packing.hpp>

namespace tw {

Vec4 property_as_floats(const Vertex& vertex, VertexProperty property) {
    switch (property) {
        case VertexProperty::position: return {vertex.position, 0};
        case VertexProperty::normal: return {unpack(vertex.normal), 0};
        case VertexProperty::tangent:
            return {unpack(vertex.tangent), vertex.tangent[3] < 0 ? -1 : 1};
        case VertexProperty::uv: return {vertex.uv, 0, 0};
        case VertexProperty::anchor: break;
    }
    return {anchor_stem(vertex.anchor), anchor_fraction(vertex.anchor), 0, 0};
}

std::array<std::uint16_t, 4> property_as_halves(const Vertex& vertex, VertexProperty property) {
    return std::bit_cast<std::array<std::uint16_t, 4>>(
        glm::packHalf4x16(property_as_floats(vertex, property)));
}

std::array<std::uint8_t, 4> property_as_bytes(const Vertex& vertex, VertexProperty property) {
    return std::bit_cast<std::array<std::uint8_t, 4>>(
        glm::packUnorm4x8(property_as_floats(vertex, property) * 0.5F + 0.5F));
}

}  // namespace tw
