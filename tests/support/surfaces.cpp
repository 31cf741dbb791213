#include "tests/support/surfaces.h"

#include <map>

namespace tw::test {

std::size_t unsound_edges(const Mesh& mesh) {
    std::map<std::array<float, 3>, std::size_t> places;
    std::vector<std::size_t> welded;
    welded.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices)
        welded.push_back(places
                             .try_emplace({vertex.position.x, vertex.position.y, vertex.position.z},
                                          places.size())
                             .first->second);
    std::vector<std::pair<std::size_t, std::size_t>> edges(mesh.index_count());
    for (std::size_t i = 0; i < edges.size(); ++i)
        edges[i] = {welded[mesh.index(i)], welded[mesh.index(i % 3 == 2 ? i - 2 : i + 1)]};
    std::ranges::sort(edges);
    return std::ranges::count_if(edges, [&](const auto& edge) {
        return std::ranges::equal_range(edges, std::pair(edge.second, edge.first)).size() != 1;
    });
}

Mesh wood_of(std::span<const Part> parts) {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (const Part& part : parts) {
        if (part.placements) continue;
        for (std::size_t i = 0; i < part.mesh->index_count(); ++i)
            indices.push_back(vertices.size() + part.mesh->index(i));
        vertices.insert(vertices.end(), part.mesh->vertices.begin(), part.mesh->vertices.end());
    }
    return {vertices, indices};
}

double volume_of(const Mesh& mesh) {
    double volume = 0;
    for (std::size_t i = 0; i < mesh.index_count(); i += 3)
        volume += glm::dot(mesh.vertices[mesh.index(i)].position,
                           glm::cross(mesh.vertices[mesh.index(i + 1)].position,
                                      mesh.vertices[mesh.index(i + 2)].position));
    return volume / 6;
}

}  // namespace tw::test
