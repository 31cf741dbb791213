// Smaller meshes from larger ones, through meshoptimizer.
#pragma once

#include "core/geometry/mesh.h"

namespace tw {

// These triangles, with only the vertices that they use.
Mesh part_of_mesh(const Mesh& mesh, std::vector<std::uint32_t> indices);

// As near to `triangles` as it can get while straying no more than `error`, a share of its size.
// Seams in the texture keep their course.
Mesh simplified(const Mesh& mesh, std::size_t triangles, float error);

std::vector<std::uint32_t> indices_of(const Mesh& mesh);

// For each vertex, the lowest-numbered one that triangles join it to.
std::vector<std::uint32_t> piece_of_each_vertex(const Mesh& mesh);

// The pieces that share no position with one another.
int count_pieces(const Mesh& mesh);
// The one of those with the most triangles.
Mesh largest_piece(const Mesh& mesh);

}  // namespace tw
