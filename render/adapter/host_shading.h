// Draws bark and leaves through whatever shader the host has bound. docs/library.md lists the
// attributes.
#pragma once

#include <map>

#include "render/batches.h"

namespace tw {

enum class HostForm { bark, quads, points };

class HostShading {
public:
    // Of the bark in the batch, or of all of its tree's leaves. Textures are already bound.
    void draw(const Batch& batch, HostForm form, Vec3 wind);

private:
    struct Shape {
        gl::VertexArray array;
        gl::Buffer vertices;
        gl::Buffer indices;
        GLsizei index_count = 0;
    };
    template <class T>
    using Cache = std::map<std::weak_ptr<const void>, T, std::owner_less<>>;
    // By mesh and then by placements, as a shape has both baked in.
    using Shapes = Cache<Cache<Shape>>;

    const Shape& shape_of(const Tree& tree, const Part& part, HostForm form);
    void draw_at(const Shape& shape, HostForm form, const Instance& instance, Vec3 wind) const;

    std::array<Shapes, 3> shapes_;  // By form.
    gl::Buffer constants_;
};

}  // namespace tw
