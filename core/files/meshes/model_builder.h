// Gathers the faces and materials of a mesh file, whatever its format.
#pragma once

#include "core/files/meshes/model.h"

namespace tw {

class ModelBuilder {
public:
    static constexpr Colour kUntinted = rgb(0xffffff);

    explicit ModelBuilder(std::size_t most_triangles) : most_triangles_(most_triangles) {}

    // With Y up. It gives the point's index.
    Result<std::uint32_t> add_point(Vec3 position, std::optional<Vec3> normal,
                                    std::optional<Vec2> uv, Colour tint = kUntinted);
    Result<> add_face(std::span<const std::uint32_t> face, int material);

    bool is_empty() const { return indices_.empty(); }
    std::vector<Triangle> triangles() const;
    Result<Model> model() const;
    // By material, in the form that a ShapeSurface has. `placing` turns and scales it.
    std::map<int, Mesh> surfaces(const glm::mat3& placing) const;
    bool is_tinted() const { return is_tinted_; }
    bool takes_faces() const { return most_triangles_ > 0; }

    std::vector<ModelMaterial> materials;
    std::vector<Path> files;  // The buffers and material libraries that were read.
    Warnings warnings;

private:
    struct Point {
        Vec3 position;
        Vec3 normal;
        bool has_normal;
        std::optional<Vec2> uv;
        Colour tint;
    };

    std::size_t most_triangles_;
    std::vector<int> material_of_;
    std::vector<Point> points_;
    std::vector<std::uint32_t> indices_;
    Box box_;
    bool is_tinted_ = false;
};

}  // namespace tw
