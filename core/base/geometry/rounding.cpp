#include "core/base/geometry/rounding.h"

#include <unordered_map>

#include "core/base/geometry/simplify.h"

namespace tw {
namespace {

constexpr std::uint32_t kWhole = ~0U;

// From the middle of an edge to that of its cubic in a PN triangle (Vlachos et al. 2001).
Vec3 bulge_of(const Vertex& a, const Vertex& b) {
    constexpr float kCrease = 0.2F;  // The cosine between normals that no curve should join.
    const Vec3 run = b.position - a.position;
    const Vec3 first = unpack(a.normal);
    const Vec3 second = unpack(b.normal);
    if (glm::dot(first, second) < kCrease) return Vec3(0);
    return (second * glm::dot(run, second) - first * glm::dot(run, first)) / 8.F;
}

PackedVector between(PackedVector a, PackedVector b) {
    PackedVector own = pack(normalize_or(unpack(a) + unpack(b), kUp));
    own[3] = static_cast<std::int8_t>((a[3] + b[3]) / 2);
    return own;
}

class EdgeSplitter {
public:
    EdgeSplitter(std::vector<Vertex>& vertices, const std::function<float(Vec3)>& tolerance_at)
        : vertices_(vertices) {
        tolerances_.reserve(vertices.size());
        for (const Vertex& vertex : vertices) tolerances_.push_back(tolerance_at(vertex.position));
    }

    void add_split(std::span<const std::uint32_t> corners, std::vector<std::uint32_t>& out) {
        std::array<std::uint32_t, 6> ring{};
        std::size_t count = 0;
        std::size_t start = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            ring.at(count++) = corners[i];
            if (const std::uint32_t middle = middle_of(corners[i], corners[(i + 1) % 3]);
                middle != kWhole)
                ring.at(start = count++) = middle;
        }
        if (count == ring.size()) {
            out.insert(out.end(), {ring[0], ring[1], ring[5], ring[1], ring[2], ring[3], ring[3],
                                   ring[4], ring[5], ring[1], ring[3], ring[5]});
            return;
        }
        for (std::size_t i = 1; i + 1 < count; ++i)
            out.insert(out.end(), {ring.at(start), ring.at((start + i) % count),
                                   ring.at((start + i + 1) % count)});
    }

private:
    // Both triangles of an edge decide alike, so no crack opens.
    std::uint32_t middle_of(std::uint32_t from, std::uint32_t to) {
        const float tolerance = std::min(tolerances_[from], tolerances_[to]);
        if (tolerance == kHuge) return kWhole;
        const Vertex a = vertices_[std::min(from, to)];
        const Vertex b = vertices_[std::max(from, to)];
        const Vec3 bulge = bulge_of(a, b);
        if (glm::length(bulge) <= tolerance) return kWhole;
        const auto [entry, is_new] = middles_.try_emplace(
            std::uint64_t{std::min(from, to)} << 32U | std::max(from, to), vertices_.size());
        if (is_new)
            vertices_.push_back({(a.position + b.position) / 2.F + bulge,
                                 between(a.normal, b.normal), between(a.tangent, b.tangent),
                                 (a.uv + b.uv) / 2.F, a.anchor});
        return entry->second;
    }

    std::vector<Vertex>& vertices_;
    std::vector<float> tolerances_;
    std::unordered_map<std::uint64_t, std::uint32_t> middles_;
};

}  // namespace

Mesh rounded(const Mesh& mesh, const std::function<float(Vec3)>& tolerance_at) {
    constexpr int kMostRounds = 3;
    constexpr std::size_t kMostAdded = 60'000;  // Triangles, after which no round starts.
    std::vector<Vertex> vertices(mesh.vertices.begin(), mesh.vertices.end());
    std::vector<std::uint32_t> indices = indices_of(mesh);
    for (int round = 0; round < kMostRounds; ++round) {
        EdgeSplitter splitter(vertices, tolerance_at);
        std::vector<std::uint32_t> finer;
        for (std::size_t first = 0; first < indices.size(); first += 3)
            splitter.add_split(std::span(indices).subspan(first, 3), finer);
        if (finer.size() == indices.size()) break;
        indices = std::move(finer);
        if (indices.size() > mesh.index_count() + 3 * kMostAdded) break;
    }
    return indices.size() == mesh.index_count() ? Mesh() : Mesh(vertices, indices);
}

}  // namespace tw
