#include "core/base/geometry/simplify.h"

#include <meshoptimizer.h>

namespace tw {

std::vector<std::uint32_t> indices_of(const Mesh& mesh) {
    std::vector<std::uint32_t> indices(mesh.index_count());
    for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = mesh.index(i);
    return indices;
}

Mesh part_of_mesh(const Mesh& mesh, std::vector<std::uint32_t> indices) {
    std::vector<Vertex> vertices(mesh.vertices.size());
    vertices.resize(meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(),
                                                mesh.vertices.data(), mesh.vertices.size(),
                                                sizeof(Vertex)));
    return {vertices, indices};
}

Mesh simplified(const Mesh& mesh, std::size_t triangles, float error) {
    if (mesh.triangle_count() <= triangles) return mesh;
    std::vector<std::uint32_t> indices = indices_of(mesh);
    indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(),
                                    &mesh.vertices[0].position.x, mesh.vertices.size(),
                                    sizeof(Vertex), 3 * triangles, error, 0, nullptr));
    return indices.empty() ? mesh : part_of_mesh(mesh, std::move(indices));
}

}  // namespace tw
