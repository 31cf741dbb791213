// Gathers the vertices and triangles of a layer's organs.
#pragma once

#include "core/base/geometry/mesh.h"

namespace tw {

// How finely an organ is meshed. The last two are for close-ups, of small organs and of large ones.
enum class Detail { lightest, plain, small, modelled, fine, close };

template <class Value>
using ByDetail = std::array<Value, static_cast<std::size_t>(Detail::close) + 1>;

// What lies beyond the first and last columns of a surface.
enum class Sides { free, meet, go_on };

// `flutter` and `openness` are from 0 to 1.
inline Vertex organ_vertex(Vec3 position, Vec3 normal, Vec3 tangent, Vec2 uv, float flutter = 0,
                           float openness = 1) {
    Vertex vertex{position, pack(normalize_or(normal, kUp)), pack(normalize_or(tangent, {1, 0, 0})),
                  uv, 0};
    vertex.tangent[3] = static_cast<std::int8_t>(127 * saturate(flutter));
    vertex.normal[3] = static_cast<std::int8_t>(127 * saturate(openness));
    return vertex;
}

struct SurfacePoint {
    Vec3 position;
    Vec2 uv;
    float flutter = 0;
    float openness = 1;
};

struct MeshDraft {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    // `make(item)` gives the vertex of each of `items`.
    template <class Items, class Make>
    void add(const Items& items, std::span<const std::uint32_t> triangles, Make make) {
        for (const std::uint32_t index : triangles)
            indices.push_back(static_cast<std::uint32_t>(vertices.size()) + index);
        for (const auto& item : items) vertices.push_back(make(item));
    }

    // `make(uv)` gives each vertex. A `pointed` grid's last row of cells are triangles.
    template <class Make>
    void add_grid(int columns, int rows, bool pointed, Make make) {
        const auto stride = static_cast<std::uint32_t>(columns + 1);
        for (int row = 0; row <= rows; ++row) {
            for (int column = 0; column <= columns; ++column) {
                const auto here = static_cast<std::uint32_t>(vertices.size());
                if (pointed && row == rows && column == columns) break;
                vertices.push_back(make(Vec2(column, row) / Vec2(columns, rows)));
                if (row == rows || column == columns) continue;
                indices.insert(indices.end(), {here, here + 1, here + stride});
                if (!pointed || row + 1 < rows)
                    indices.insert(indices.end(), {here + 1, here + stride + 1, here + stride});
            }
        }
    }

    // A grid whose normals come from its own points. `make(cell)` gives each SurfacePoint. If its
    // sides go on into other surfaces, it is also asked for a column past each.
    template <class Make>
    void add_surface(glm::ivec2 cells, Sides sides, Make make) {
        const int past = sides == Sides::go_on ? 1 : 0;
        points_.clear();
        for (int row = 0; row <= cells.y; ++row) {
            for (int column = -past; column <= cells.x + past; ++column)
                points_.push_back(make(Vec2(column, row) / Vec2(cells)));
        }
        const auto point = [&](int column, int row) -> const SurfacePoint& {
            return points_[std::clamp(row, 0, cells.y) * (cells.x + 1 + 2 * past) + column + past];
        };
        const auto place = [&](int column, int row) {
            return point(sides == Sides::meet ? (column + cells.x) % cells.x
                                              : std::clamp(column, -past, cells.x + past),
                         row)
                .position;
        };
        int index = 0;
        add_grid(cells.x, cells.y, false, [&](Vec2 /*cell*/) {
            const int column = index % (cells.x + 1);
            const int row = index++ / (cells.x + 1);
            // The next row stands in for one that has shrunk to a point.
            const int inner = row == 0 ? 1 : row - 1;
            const Vec3 across = place(column + 1, row) - place(column - 1, row) +
                                0.05F * (place(column + 1, inner) - place(column - 1, inner));
            const Vec3 along = place(column, row + 1) - place(column, row - 1);
            const SurfacePoint& own = point(column, row);
            return organ_vertex(own.position, glm::cross(normalize_or(across, kUp), along), across,
                                own.uv, own.flutter, own.openness);
        });
    }

    // Counter-clockwise, and flat.
    void add_triangle(const std::array<SurfacePoint, 3>& corners) {
        const Vec3 across = corners[1].position - corners[0].position;
        const Vec3 normal =
            glm::cross(normalize_or(across, kUp), corners[2].position - corners[0].position);
        add(corners, std::array{0U, 1U, 2U}, [&](const SurfacePoint& own) {
            return organ_vertex(own.position, normal, across, own.uv, own.flutter, own.openness);
        });
    }

    // A spine, a tooth or a pedicel: three sides that meet in a point, all of one texel.
    void add_spike(Vec3 foot, Vec3 tip, float radius, Vec2 uv) {
        const Vec3 along = normalize_or(tip - foot, kUp);
        const Vec3 side = perpendicular(along);
        const Vec3 top = glm::cross(along, side) * std::sin(kTau / 3);
        add(std::array{side, top - side / 2.F, -top - side / 2.F, Vec3(0)},
            std::array{0U, 1U, 3U, 1U, 2U, 3U, 2U, 0U, 3U}, [&](Vec3 out) {
                return out == Vec3(0) ? organ_vertex(tip, along, side, uv)
                                      : organ_vertex(foot + out * radius, out, along, uv);
            });
    }

    // Of all that has been added since the vertex `first`.
    void set_openness(std::size_t first, float openness) {
        for (Vertex& vertex : std::span(vertices).subspan(first))
            vertex.normal[3] = static_cast<std::int8_t>(127 * openness);
    }

private:
    std::vector<SurfacePoint> points_;
};

}  // namespace tw
