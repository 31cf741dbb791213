#include "core/lod/stylised/clump_mesh.h"

#include <numeric>
#include "core/document/wood.h"
#include "core/lod/stylised/palette.h"

namespace tw {
namespace {

// From -1 to 1, in a few broad swells around a clump.
float swell_at(Vec3 way, Key key) {
    const Vec3 phase = kTau * Vec3(unit_field(key, 1), unit_field(key, 2), unit_field(key, 3));
    return glm::dot(
        glm::sin(3.1F * way + phase + 1.3F * glm::sin(2.3F * Vec3(way.y, way.z, way.x) - phase)),
        Vec3(0.5F));
}

class ClumpMesher {
public:
    ClumpMesher(std::span<const Clump> clumps, const Stylisation& style) : style_(style) {
        for (const Clump& clump : clumps)
            crown_.add({clump.centre - clump.radii, clump.centre + clump.radii});
    }

    // Its rings have points in proportion to their length, so its triangles are even.
    void add_blob(const Clump& clump, int triangles, float size, float shade) {
        const int points = triangles / 2;
        const int rings =
            std::max(round_to_int(std::sqrt(0.78F * static_cast<float>(points + 2))) - 1, 1);
        std::vector<int> counts{1};
        const auto share_below = [&](int ring) {
            return 0.5F - 0.5F * std::cos(kPi * (static_cast<float>(ring) + 0.5F) /
                                          static_cast<float>(rings + 1));
        };
        for (int ring = 1, used = 0; ring <= rings; ++ring) {
            const float share =
                (share_below(ring) - share_below(0)) / (share_below(rings) - share_below(0));
            used += counts.emplace_back(round_to_int(share * static_cast<float>(points)) - used);
        }
        counts.push_back(1);
        add_rings(clump, counts, [&](float up, float round, int /*point*/, Key draws) {
            const Vec3 jitter =
                Vec3(signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2)) *
                (0.55F / static_cast<float>(rings + 1));
            const Vec3 way = glm::normalize(bearing_of(360 * round) * std::sin(kPi * up) -
                                            kUp * std::cos(kPi * up) + jitter);
            const float rough = style_.is_flat ? 0.12F * signed_field(draws, 3) : 0;
            return Vec4(surface_of(clump, way, size * (1 + style_.lumpiness * rough)),
                        shade * (0.5F + 0.5F * way.y));
        });
    }

    // A skirt that sweeps out to a ragged hem, and is hollow beneath.
    void add_tier(const Clump& clump, int triangles) {
        const int rings = std::clamp(triangles / 44, 1, 4);
        const int sides = triangles / (2 * rings);
        std::vector<int> counts(rings + 2, sides > 5 ? sides / 2 * 2 : sides);
        counts.front() = counts.back() = 1;
        const Quat tilt = glm::angleAxis(0.16F * style_.lumpiness * unit_field(clump.key, 0),
                                         bearing_of(360 * unit_field(clump.key, 1)));
        add_rings(
            clump, counts,
            [&](float up, float round, int point, Key draws) {
                const float rise =
                    (up * static_cast<float>(rings + 1) - 1) / static_cast<float>(rings);
                if (rise < -1e-3F) return Vec4(clump.centre + kUp * (0.3F * clump.radii.y), -0.6F);
                const float hem = square(1 - rise) * style_.lumpiness;
                const float tooth =
                    (point % 2 == 0 ? 0.5F : -0.5F) + 0.45F * signed_field(draws, 0);
                const float out = std::pow(saturate(1 - rise), 1.25F) * (1 + 0.36F * hem * tooth);
                return Vec4(clump.centre + tilt * ((bearing_of(360 * round) * out +
                                                    kUp * (rise - 0.3F * hem * tooth)) *
                                                   clump.radii),
                            1 - 1.1F * rise + 0.3F * hem * tooth);
            },
            false);
    }

    // They lie about its surface, and all take its normals, so that it is lit as one mass.
    void add_cards(const Clump& clump, int count) {
        const float half =
            glm::length(clump.radii) * 1.75F / std::sqrt(static_cast<float>(count + 4));
        for (int card = 0; card < count; ++card) {
            const Key draws = derive(clump.key, 1, card);
            const float y =
                1 - 1.9F * (static_cast<float>(card) + 0.5F) / static_cast<float>(count);
            const Vec3 way =
                bearing_of(137.508F * static_cast<float>(card)) * std::sqrt(1 - y * y) + kUp * y;
            const Vec3 middle = surface_of(clump, way, 0.8F + 0.12F * signed_field(draws, 0));
            const Vec3 facing =
                glm::normalize(way +
                               0.65F * Vec3(signed_field(draws, 1), signed_field(draws, 2),
                                            signed_field(draws, 3)) +
                               1e-3F);
            const Vec3 right =
                glm::angleAxis(kTau * unit_field(draws, 0), facing) * perpendicular(facing);
            const float shade = shade_at(middle, 0.5F + 0.5F * y + 0.12F * signed_field(draws, 1));
            const auto first = static_cast<std::uint32_t>(vertices_.size());
            for (const Vec2 uv : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
                const Vec3 position =
                    middle +
                    (right * (2 * uv.x - 1) + glm::cross(facing, right) * (2 * uv.y - 1)) * half;
                const Vec3 normal =
                    normalize_or(normalize_or(position - clump.centre, way) +
                                     0.5F * normalize_or(position - crown_.centre(), way),
                                 way);
                vertices_.push_back({position, pack(normal), pack(perpendicular(normal)),
                                     card_on_palette(shade, uv), clump.anchor});
            }
            indices_.insert(indices_.end(),
                            {first, first + 1, first + 2, first + 1, first + 3, first + 2});
        }
    }

    Mesh mesh() const { return {vertices_, indices_}; }

private:
    // Flatter beneath, as a billow is.
    Vec3 surface_of(const Clump& clump, Vec3 way, float size) const {
        return clump.centre +
               way * Vec3(1, mix(0.72F, 1.F, smoothstep(-0.6F, 0.2F, way.y)), 1) * clump.radii *
                   (size * (1 + 0.26F * style_.lumpiness * swell_at(way, clump.key)));
    }

    // The gradient runs up each clump, and up the whole crown.
    float shade_at(Vec3 position, float on_clump) const {
        return 0.62F * on_clump + 0.55F * (position.y - crown_.lower.y) / crown_.size().y - 0.08F;
    }

    // A closed surface from a point, through rings of `counts` points, to a point.
    template <class PlaceAndShade>
    void add_rings(const Clump& clump, std::span<const int> counts, PlaceAndShade place_of,
                   bool staggered = true) {
        const std::size_t first_vertex = vertices_.size();
        const std::size_t first_index = indices_.size();
        const auto round_of = [&](std::size_t ring, int point) {
            return (static_cast<float>(point) + (staggered && ring % 2 == 1 ? 0.5F : 0)) /
                   static_cast<float>(counts[ring]);
        };
        for (std::size_t ring = 0; ring < counts.size(); ++ring) {
            const auto upper = static_cast<std::uint32_t>(vertices_.size());
            for (int point = 0; point < counts[ring]; ++point) {
                const Vec4 at =
                    place_of(static_cast<float>(ring) / static_cast<float>(counts.size() - 1),
                             round_of(ring, point) + unit_field(clump.key, 2), point,
                             derive(clump.key, ring + 2, point));
                vertices_.push_back(
                    {at, {}, {}, foliage_on_palette(shade_at(at, at.w)), clump.anchor});
            }
            if (ring == 0) continue;
            const int below = counts[ring - 1];
            const int above = counts[ring];
            const std::uint32_t lower = upper - below;
            for (int i = 0, j = 0; i < below || j < above;) {
                const bool steps_below =
                    j == above || (i < below && round_of(ring - 1, i + 1) <= round_of(ring, j + 1));
                if ((steps_below ? below : above) > 1)
                    indices_.insert(indices_.end(), {lower + i % below,
                                                     steps_below ? lower + (i + 1) % below
                                                                 : upper + (j + 1) % above,
                                                     upper + j % above});
                ++(steps_below ? i : j);
            }
        }
        smooth_normals(first_vertex, first_index);
    }

    void smooth_normals(std::size_t first_vertex, std::size_t first_index) {
        std::vector<Vec3> sums(vertices_.size() - first_vertex, Vec3(0));
        for (std::size_t i = first_index; i < indices_.size(); i += 3) {
            const Vec3 a = vertices_[indices_[i]].position;
            for (const std::uint32_t corner : std::span(indices_).subspan(i, 3))
                sums[corner - first_vertex] += glm::cross(vertices_[indices_[i + 1]].position - a,
                                                          vertices_[indices_[i + 2]].position - a);
        }
        for (std::size_t i = 0; i < sums.size(); ++i) {
            Vertex& vertex = vertices_[first_vertex + i];
            vertex.normal = pack(normalize_or(sums[i], kUp));
            vertex.tangent = pack(perpendicular(unpack(vertex.normal)));
            vertex.tangent[3] = 0;
        }
    }

    const Stylisation& style_;
    Box crown_;
    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace

Mesh clump_mesh(std::span<const Clump> clumps, const Stylisation& style, std::size_t budget) {
    constexpr int kLeastSolid = 8;
    // With too few triangles for them all, the largest are kept.
    std::vector<Clump> kept(clumps.begin(), clumps.end());
    const auto size_of = [](const Clump& clump) { return clump.radii.x + clump.radii.z; };
    std::ranges::stable_sort(kept, std::greater(), size_of);
    kept.resize(std::min(kept.size(), budget / kLeastSolid));
    float sizes = std::transform_reduce(kept.begin(), kept.end(), 0.F, std::plus(), size_of);
    auto spare = static_cast<int>(budget - kLeastSolid * kept.size());
    ClumpMesher mesher(kept, style);
    for (const Clump& clump : kept) {
        const int share =
            static_cast<int>(static_cast<float>(spare) * saturate(size_of(clump) / sizes));
        spare -= share;
        sizes -= size_of(clump);
        if (style.foliage == FoliageStyle::tiers) {
            mesher.add_tier(clump, kLeastSolid + share);
        } else if (style.foliage == FoliageStyle::blobs) {
            mesher.add_blob(clump, kLeastSolid + share, 1, 1);
        } else {
            // A dark inner mesh keeps the sky from showing through.
            mesher.add_blob(clump, kLeastSolid + share / 8, 0.62F, 0.35F);
            mesher.add_cards(clump, (share - share / 8) / 2);
        }
    }
    return mesher.mesh();
}

}  // namespace tw
