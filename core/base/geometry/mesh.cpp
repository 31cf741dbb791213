#include "core/base/geometry/mesh.h"

namespace tw {

Mesh::Mesh(std::span<const Vertex> from_vertices, std::span<const std::uint32_t> indices) {
    assert(indices.size() % 3 == 0);
    resize(from_vertices.size(), indices.size());
    std::ranges::copy(from_vertices, vertices.begin());
    write_indices([&](auto* out) { std::ranges::copy(indices, out); });
}

void Mesh::resize(std::size_t vertex_count, std::size_t index_count) {
    vertices.clear();
    narrow_.clear();
    wide_.clear();
    vertices.resize(vertex_count);
    has_wide_indices() ? wide_.resize(index_count) : narrow_.resize(index_count);
}

float Mesh::area() const {
    double sum = 0;
    for (std::size_t i = 0; i < index_count(); i += 3) {
        const Vec3 corner = vertices[index(i)].position;
        sum += glm::length(glm::cross(vertices[index(i + 1)].position - corner,
                                      vertices[index(i + 2)].position - corner));
    }
    return static_cast<float>(sum / 2);
}

Box Mesh::bounds() const {
    Box box;
    for (const Vertex& vertex : vertices) box.add(vertex.position);
    return box;
}

std::span<const std::byte> Mesh::index_bytes() const {
    return has_wide_indices() ? std::as_bytes(std::span(wide_)) : std::as_bytes(std::span(narrow_));
}

}  // namespace tw
