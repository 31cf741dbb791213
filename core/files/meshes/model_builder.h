// Gathers the faces and materials of a mesh file, whatever its format.
#pragma once

#include "core/files/meshes/model.h"

namespace tw {

class ModelBuilder {
public:
    explicit ModelBuilder(std::size_t most_triangles) : most_triangles_(most_triangles) {}

    // With Y up. It gives the point's index.
    Result<std::uint32_t> add_point(Vec3 position, std::optional<Vec3> normal,
                                    std::optional<Vec2> uv);
    Result<> add_face(std::span<const std::uint32_t> face, int material);

    bool is_empty() const { return indices_.empty(); }
    std::vector<Triangle> triangles() const;
    Result<Model> model() const;

    std::vector<ModelMaterial> materials;
    std::vector<Path> files;  // The buffers and material libraries that were read.
    Warnings warnings;

private:
    struct Point {
        Vec3 position;
        Vec3 normal;
        bool has_normal;
        std::optional<Vec2> uv;
    };

    std::size_t most_triangles_;
    std::vector<int> material_of_;
    std::vector<Point> points_;
    std::vector<std::uint32_t> indices_;
    Box box_;
};

}  // namespace tw
