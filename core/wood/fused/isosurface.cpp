#include "core/wood/fused/isosurface.h"

#include <unordered_map>
#include <utility>

#include "core/base/jobs.h"

namespace tw {
namespace {

// A corner's bits are its x, y and z. Each face runs counter-clockwise from outside.
constexpr std::array<std::array<int, 4>, 6> kCubeFaces{
    {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};

glm::ivec3 offset_of_corner(int corner) {
    return {corner % 2, corner / 2 % 2, corner / 4};
}

// Vertices that blocks share have the same name.
struct NamedPoint {
    std::uint64_t name;
    Vec3 position;
};

std::uint64_t name_of(glm::ivec3 corner, int which) {
    const glm::u64vec3 own = corner + (1 << 19);
    return own.x << 44U | own.y << 24U | own.z << 4U | static_cast<unsigned>(which);
}

class CubeMarcher {
public:
    CubeMarcher(glm::ivec3 cube, const std::array<float, 8>& values, float cell)
        : cube_(cube), values_(values), cell_(cell) {
        next_.fill(-1);
    }

    void add_triangles(std::vector<NamedPoint>& corners) {
        const bool is_ambiguous = trace_faces();
        for (int start = 0, loops = 0; start < std::ssize(next_); ++start) {
            std::vector<NamedPoint> loop;
            for (int edge = start; next_.at(edge) >= 0; edge = std::exchange(next_.at(edge), -1))
                loop.push_back(point_on(edge));
            if (loop.empty()) continue;
            // A fan's diagonal could lie in an ambiguous face, and meet the next cube's there.
            const bool has_middle = is_ambiguous && loop.size() > 3;
            NamedPoint hub =
                has_middle ? NamedPoint{name_of(cube_, 8 + loops++), Vec3(0)} : loop[0];
            for (const NamedPoint& point : has_middle ? std::span(loop) : std::span<NamedPoint>())
                hub.position += point.position / static_cast<float>(loop.size());
            for (std::size_t i = has_middle ? 0 : 1; i + (has_middle ? 0 : 1) < loop.size(); ++i)
                corners.insert(corners.end(), {hub, loop[i], loop[(i + 1) % loop.size()]});
        }
    }

private:
    // An edge is its lower corner, and then the bit of its axis.
    static int edge_between(int a, int b) { return 8 * std::min(a, b) + std::abs(a - b); }

    // On each face, a line cuts off each run of corners that are inside.
    bool trace_faces() {
        bool is_ambiguous = false;
        for (const std::array<int, 4>& face : kCubeFaces) {
            const auto corner = [&](int i) { return face.at(i % 4); };
            const auto is_inside = [&](int i) { return values_.at(corner(i)) < 0; };
            for (int first = 0, lines = 0; first < 4; ++first) {
                if (is_inside(first) || !is_inside(first + 1)) continue;
                int last = first + 1;
                while (is_inside(last + 1)) ++last;
                next_.at(edge_between(corner(first), corner(first + 1))) =
                    edge_between(corner(last), corner(last + 1));
                is_ambiguous = ++lines > 1 || is_ambiguous;
            }
        }
        return is_ambiguous;
    }

    NamedPoint point_on(int edge) const {
        const int from = edge / 8;
        const int axis = edge % 8;
        const float t = std::clamp(values_.at(from) / (values_.at(from) - values_.at(from + axis)),
                                   kLeastOfEdge, 1 - kLeastOfEdge);
        const glm::ivec3 corner = cube_ + offset_of_corner(from);
        return {name_of(corner, axis), (Vec3(corner) + Vec3(offset_of_corner(axis)) * t) * cell_};
    }

    glm::ivec3 cube_;
    const std::array<float, 8>& values_;
    float cell_;
    std::array<int, 64> next_{};  // By edge.
};

std::vector<NamedPoint> march_block(glm::ivec3 block, float cell, const BlockField& field) {
    constexpr int kCorners = kBlockCells + 1;
    const auto place_of = [](int index, int side) {
        return glm::ivec3(index % side, index / side % side, index / (side * side));
    };
    std::array<float, std::size_t{kCorners} * kCorners * kCorners> samples{};
    for (int i = 0; i < std::ssize(samples); ++i)
        samples.at(i) = field(block, Vec3(block * kBlockCells + place_of(i, kCorners)) * cell);
    std::vector<NamedPoint> corners;
    for (int i = 0; i < kBlockCells * kBlockCells * kBlockCells; ++i) {
        std::array<float, 8> values{};
        for (int corner = 0; corner < 8; ++corner) {
            const glm::ivec3 at = place_of(i, kBlockCells) + offset_of_corner(corner);
            values.at(corner) = samples.at(at.x + kCorners * (at.y + kCorners * at.z));
        }
        if (std::ranges::min(values) < 0 && std::ranges::max(values) >= 0)
            CubeMarcher(block * kBlockCells + place_of(i, kBlockCells), values, cell)
                .add_triangles(corners);
    }
    return corners;
}

}  // namespace

Mesh isosurface(std::span<const glm::ivec3> blocks, float cell, const BlockField& field,
                const Progress& progress) {
    std::vector<std::vector<NamedPoint>> marched(blocks.size());
    for_each_chunk(blocks.size(), 16, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end && !progress.cancelled(); ++i)
            marched[i] = march_block(blocks[i], cell, field);
    });
    std::unordered_map<std::uint64_t, std::uint32_t> known;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::vector<NamedPoint>& corners : marched) {
        for (const auto& [name, position] : std::exchange(corners, {})) {
            const auto [entry, is_new] = known.try_emplace(name, vertices.size());
            if (is_new) vertices.push_back({position});
            indices.push_back(entry->second);
        }
    }
    std::vector<Vec3> normals(vertices.size(), Vec3(0));
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3 first = vertices[indices[i]].position;
        const Vec3 area = glm::cross(vertices[indices[i + 1]].position - first,
                                     vertices[indices[i + 2]].position - first) /
                          square(cell);
        for (std::size_t corner = i; corner < i + 3; ++corner) normals[indices[corner]] += area;
    }
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vec3 normal = normalize_or(normals[i], kUp);
        vertices[i].normal = pack(normal);
        vertices[i].tangent = pack(perpendicular(normal));
    }
    return {vertices, indices};
}

}  // namespace tw
