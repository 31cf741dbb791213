#include "core/wood/fused/fused_wood.h"

#include <unordered_map>

#include "core/base/jobs.h"
#include "core/base/limits.h"
#include "core/wood/fused/painting.h"
#include "core/wood/fused/weaving.h"

namespace tw {
namespace {

Vec3 area_of(const WoodFace& face, std::span<const Vec3> positions) {
    const auto at = [&](int corner) {
        return positions[face.corners.at(corner % face.count).point];
    };
    return glm::cross(at(2) - at(0), at(3) - at(1));
}

// Of the bark alone, so that the rim of a cut end stays sharp.
std::vector<Vec3> smooth_normals(const WoodSurface& surface, std::span<const Vec3> positions) {
    std::vector<Vec3> normals(positions.size(), Vec3(0));
    for (const WoodChart& chart : surface.charts) {
        for (const WoodFace& face :
             chart.is_end ? std::span<const WoodFace>() : surface.faces_of(chart)) {
            for (const WoodCorner& corner : face.used())
                normals[corner.point] += area_of(face, positions);
        }
    }
    for (Vec3& normal : normals) normal = normalize_or(normal, Vec3(0));
    return normals;
}

// A coarse limb's faces cut inside its true round. Each point moves out by about the mean gap.
void restore_girth(const WoodSurface& surface, std::span<const Vec3> normals,
                   std::span<Vec3> positions) {
    constexpr float kMeanGap = 1.F / 17;  // Of an edge's length times its change of normal.
    std::vector<float> gaps(positions.size());
    for (const WoodChart& chart : surface.charts) {
        for (const WoodFace& face :
             chart.is_end ? std::span<const WoodFace>() : surface.faces_of(chart)) {
            for (int corner = 0; corner < face.count; ++corner) {
                const std::uint32_t a = face.corners.at(corner).point;
                const std::uint32_t b = face.corners.at((corner + 1) % face.count).point;
                const Vec3 edge = positions[b] - positions[a];
                // An edge along the limb may be long, and says nothing of its girth.
                if (glm::dot(normals[b] - normals[a], edge) >
                    0.8F * glm::length(edge) * glm::distance(normals[a], normals[b]))
                    gaps[a] = std::max(gaps[a], kMeanGap * glm::dot(normals[b] - normals[a], edge));
            }
        }
    }
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] += normals[i] * gaps[i];
}

// The way that the first of a place's coordinates grows.
Vec3 tangent_of(const WoodFace& face, std::span<const Vec3> positions) {
    const auto& [a, b, c, d] = face.corners;
    const Vec2 one = b.place - a.place;
    const Vec2 two = c.place - a.place;
    const Vec3 way = (positions[b.point] - positions[a.point]) * two.y -
                     (positions[c.point] - positions[a.point]) * one.y;
    return normalize_or(one.x * two.y < one.y * two.x ? -way : way, Vec3(0));
}

// Each chart has vertices of its own, and a point on a seam has one on either side.
class MeshWriter {
public:
    MeshWriter(const WoodSurface& surface, std::span<const Vec3> positions,
               std::span<const Vec3> normals)
        : surface_(surface), positions_(positions), normals_(normals) {}

    void add_chart(const WoodChart& chart, const ChartPlace& place, int side) {
        std::unordered_multimap<std::uint32_t, std::uint32_t> known;
        const std::size_t first = vertices_.size();
        std::vector<std::array<Vec3, 2>> sums;  // Of tangents, and of an end's normals.
        for (const WoodFace& face : surface_.faces_of(chart)) {
            if (face.count == 0) continue;
            std::array<std::uint32_t, 4> own{};
            for (int i = 0; const WoodCorner& corner : face.used()) {
                const Vec2 uv = place.texel_of(corner.place) / static_cast<float>(side);
                const auto [from, to] = known.equal_range(corner.point);
                const auto same = std::find_if(
                    from, to, [&](const auto& entry) { return vertices_[entry.second].uv == uv; });
                const std::uint32_t vertex = own.at(i++) =
                    same != to ? same->second
                               : known.emplace(corner.point, vertices_.size())->second;
                if (vertex == vertices_.size()) {
                    vertices_.push_back({positions_[corner.point],
                                         pack(normals_[corner.point]),
                                         {},
                                         uv,
                                         surface_.points[corner.point].anchor});
                    sums.push_back({Vec3(0), Vec3(0)});
                }
                sums[vertex - first][0] += tangent_of(face, positions_);
                sums[vertex - first][1] += area_of(face, positions_);
            }
            // As a b c and then b d c, which is how a writer finds the quads again.
            face.count == 4
                ? indices_.insert(indices_.end(), {own[1], own[2], own[0], own[2], own[3], own[0]})
                : indices_.insert(indices_.end(), {own[0], own[1], own[2]});
        }
        for (std::size_t i = 0; Vertex & vertex : std::span(vertices_).subspan(first)) {
            const auto& [tangent, facing] = sums[i++];
            const Vec3 normal = chart.is_end ? normalize_or(facing, kUp) : unpack(vertex.normal);
            vertex.normal = pack(normal);
            vertex.tangent = pack(
                normalize_or(tangent - normal * glm::dot(tangent, normal), perpendicular(normal)));
        }
    }

    std::shared_ptr<const Mesh> mesh() const { return std::make_shared<Mesh>(vertices_, indices_); }

private:
    const WoodSurface& surface_;
    std::span<const Vec3> positions_;
    std::span<const Vec3> normals_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

// The triangles that these limbs would have if faces were 1 m wide at the foot.
float unit_triangles(std::span<const Limb> limbs, const Weave& weave) {
    float triangles = 0;
    for (const Limb& limb : limbs) {
        for (std::size_t i = 1; i < limb.sections.size(); ++i) {
            const Section& own = limb.sections[i];
            triangles +=
                2 * kTau * own.radius * (own.arc - limb.sections[i - 1].arc) /
                (weave.stretch * square(1 + std::max(own.position.y, 0.F) / weave.doubling));
        }
    }
    return triangles;
}

struct Woven {
    Limbs limbs;
    WoodSurface surface;
};

std::optional<Woven> woven(const Skeleton& tree, const Document& document,
                           const FusingOptions& options) {
    constexpr std::size_t kTrianglesALimb = 160;  // In a LOD.
    constexpr float kUsualTriangles = 130'000;
    constexpr float kFinestEdge = 0.035F;  // In the trunk's radii.
    constexpr int kMostTries = 5;
    const std::size_t most = options.budget
                                 ? std::min(*options.budget / kTrianglesALimb, kMostFusedLimbs)
                                 : kMostFusedLimbs;
    if (most == 0) return std::nullopt;
    const Limbs limbs = trace_limbs(
        tree, document, {document.wood.thinnest, most, 1.5e-4F * tree.scale, !options.budget});
    Weave weave{.doubling = std::max(0.16F * tree.scale, 4 * limbs.all[0].girth),
                .stretch = 2.2F,
                .least_sides = options.budget ? 4 : 6,
                .least_cut_sides = options.budget ? 4 : 18,
                .collar = document.mesh.collar,
                .is_full_detail = !options.budget};
    const float detail = std::min(document.mesh.detail * document.lod.density, 3.F);
    const float triangles = options.budget ? 0.6F * static_cast<float>(*options.budget)
                                           : kUsualTriangles * square(detail);
    weave.edge = std::max({std::sqrt(unit_triangles(limbs.all, weave) / triangles),
                           kFinestEdge * limbs.all[0].girth / detail, 2e-4F * tree.scale / detail});
    for (int tries = 0; tries < kMostTries; ++tries) {
        Woven made{limbs};
        made.surface = weave_limbs(made.limbs.all, weave, options.stop);
        if (options.stop.stop_requested()) break;
        if (!options.budget || made.surface.triangle_count() <= *options.budget) return made;
        weave.edge *= 1.05F * static_cast<float>(made.surface.triangle_count()) /
                      static_cast<float>(*options.budget);
    }
    return std::nullopt;
}

Material material_of_maps(WoodMaps maps, float deepest) {
    constexpr int kLeastHeightMip = 256;  // The smallest that an export asks for.
    return {.colour = shared_texture(std::move(maps.colour), Texels::colour),
            .normal = shared_texture(std::move(maps.normal), Texels::normals),
            .has_roughness = true,
            .height = shared_texture(std::move(maps.height), Texels::colour, kLeastHeightMip),
            .relief = 2 * deepest};
}

}  // namespace

std::optional<FusedWood> fuse_wood(const Skeleton& tree, const Document& document,
                                   const BarkTiles& tiles, const FusingOptions& options) {
    const std::optional<Woven> made = woven(tree, document, options);
    if (!made) return std::nullopt;
    const auto& [limbs, surface] = *made;
    FusedWood wood{.limbs = static_cast<int>(limbs.all.size()), .loose_limbs = surface.loose_limbs};
    for (const int limb : limbs.of_stem) wood.holds.push_back(limb >= 0 ? 1 : 0);

    const std::vector<Scar> scars = scars_of(tree, document, limbs);
    std::vector<Vec3> positions(surface.points.size());
    std::ranges::transform(surface.points, positions.begin(), [&](const WoodPoint& point) {
        Vec3 position = point.position;
        for (const Scar& scar : scars) position += scar.shift_at(point.position);
        return position;
    });
    // The normals stay smooth, as the normal map has all of the furrows.
    const std::vector<Vec3> normals = smooth_normals(surface, positions);
    const ChartLayout layout = lay_out_charts(surface, options.texture_side.value_or(1));
    const float deepest = std::max(aged_wood(document).furrows, 0.02F);
    WoodMaps maps;
    if (options.texture_side) {
        const BarkBrush brush(document, tiles, limbs.all, tree.bounds.upper.y);
        maps = paint_wood({surface, normals, limbs.all, scars, layout, deepest}, brush,
                          to_srgb(tiles.main.mean()), options.stop);
        if (options.stop.stop_requested()) return std::nullopt;
        for (std::size_t i = 0; !options.budget && i < positions.size(); ++i)
            positions[i] += normals[i] * maps.relief[i];
    }
    if (options.budget) restore_girth(surface, normals, positions);
    side_by_side(
        [&] {
            MeshWriter writer(surface, positions, normals);
            for (std::size_t chart = 0; chart < surface.charts.size(); ++chart)
                writer.add_chart(surface.charts[chart], layout.places[chart], layout.side);
            wood.mesh = writer.mesh();
        },
        [&] {
            if (options.texture_side) wood.material = material_of_maps(std::move(maps), deepest);
        });
    return wood;
}

}  // namespace tw
