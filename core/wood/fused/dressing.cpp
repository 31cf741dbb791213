#include "core/wood/fused/dressing.h"

#include "core/base/image/noise.h"
#include "core/base/jobs.h"
#include "core/wood/bark/bark_weather.h"

namespace tw {
namespace {

constexpr std::size_t kPointsAChunk = 2048;
constexpr float kCrumple = 0.1F;      // The size of its folds, in tiles.
constexpr float kLevelHeight = 0.6F;  // The height that lies on the smooth surface.
constexpr float kSure = 0.08F;        // So near either edge of an overlap, only one bark shows.

Vec3 area_of(const WoodFace& face, std::span<const Vec3> positions) {
    const auto at = [&](int corner) { return positions[face.corners[corner].point]; };
    return glm::cross(at(2) - at(0), at(face.count == 4 ? 3 : 0) - at(1));
}

// The way that the first of its coordinates grows.
Vec3 tangent_of(const WoodFace& face, std::span<const Vec2> uvs, std::span<const Vec3> positions) {
    const auto& [a, b, c, d] = face.corners;
    const Vec2 one = uvs[1] - uvs[0];
    const Vec2 two = uvs[2] - uvs[0];
    const Vec3 way = (positions[b.point] - positions[a.point]) * two.y -
                     (positions[c.point] - positions[a.point]) * one.y;
    return cross(one, two) < 0 ? -way : way;
}

// From 0 to 1, on the mip whose texels are about half of an edge. Both are in repeats.
float height_on(const Texture& heights, Vec2 uv, float edge) {
    std::size_t mip = 0;
    while (mip + 1 < heights.mips.size() &&
           edge * static_cast<float>(heights.mips[mip].width) > 2.5F)
        ++mip;
    return bilinear(heights.mips[mip], uv, [](Pixel pixel) { return to_unit(pixel.colour.g); });
}

class Dresser {
public:
    Dresser(const WoodSurface& surface, const Dressing& dressing)
        : surface_(surface),
          dressing_(dressing),
          layout_(bark_layout(dressing.document)),
          weather_(dressing.document, dressing.tree),
          furrows_(aged_wood(dressing.document).furrows),
          positions_(surface.points.size()),
          normals_(surface.points.size()),
          skins_(surface.points.size()) {}

    ByBark<std::shared_ptr<const Mesh>> dress() {
        std::vector<std::vector<const Scar*>> scars(dressing_.limbs.size());
        for (const Scar& scar : dressing_.scars) scars[scar.limb].push_back(&scar);
        for_each_point([&](std::size_t i) { cut_scars(i, scars); });
        smooth_normals();
        if (!dressing_.is_coarse) {
            for_each_point(
                [&](std::size_t i) { positions_[i] += normals_[i] * surface_.points[i].lift; });
            smooth_normals();
        }
        // From here the normals stay smooth, as the normal map has all of the furrows.
        for_each_point([&](std::size_t i) { weather(i); });
        if (dressing_.is_coarse) restore_girth();
        Buffer<Bark> barks(surface_.faces.size());
        for_each_chunk(barks.size(), kPointsAChunk, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                barks[i] = bark_of(surface_.faces[i]);
        });
        ByBark<std::shared_ptr<const Mesh>> meshes;
        for_each_chunk(kBarks, 1, [&](Chunk one) {
            meshes.at(one.index) = mesh_of(static_cast<Bark>(one.index), barks);
        });
        return meshes;
    }

private:
    struct Skin {
        ScarEffect scar;
        BarkAge age;
        Weathering weathering;
        bool wears_hosts;
    };

    template <class Visit>
    void for_each_point(Visit visit) const {
        for_each_chunk(surface_.points.size(), kPointsAChunk, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) visit(i);
        });
    }

    // A scar on a limb's host may reach into its collar.
    void cut_scars(std::size_t index, std::span<const std::vector<const Scar*>> scars) {
        const WoodPoint& point = surface_.points[index];
        ScarEffect& effect = skins_[index].scar = {};
        for (const int limb :
             {point.limb, point.decay == 0 ? dressing_.limbs[point.limb].host : -1}) {
            for (const Scar* scar : limb < 0 ? std::span<const Scar* const>() : scars[limb])
                scar->add_effect(point.position, point.edge, effect);
        }
        positions_[index] = point.position + effect.shift;
        // The bark is crumpled where two grains meet.
        const float crumple = kCrumple * dressing_.document.bark.tile_size;
        if (point.strain > 0 && point.edge < crumple / 3 && !layout_.is_regular)
            effect.slide += 0.08F * crumple * point.strain *
                            Vec2(blotches_at(point.position / crumple),
                                 blotches_at(point.position / crumple + 9.F));
    }

    // Of the bark alone, so that the rim of a cut end stays sharp.
    void smooth_normals() {
        std::ranges::fill(normals_, Vec3(0));
        for (const WoodFace& face : surface_.faces) {
            if (face.count == 0 || face.kind != FaceKind::bark) continue;
            const Vec3 area = area_of(face, positions_);
            for (const WoodCorner& corner : face.used()) normals_[corner.point] += area;
        }
        // Areas on a twig are too small to be told from none.
        for_each_point([&](std::size_t i) {
            normals_[i] = normalize_or(normals_[i] / square(surface_.points[i].edge), Vec3(0));
        });
    }

    void weather(std::size_t index) {
        const WoodPoint& point = surface_.points[index];
        auto& [scar, age, weathering, wears_hosts] = skins_[index];
        const BarkSite site = weather_.site_at(point.position, point.radius,
                                               dressing_.tree.stems[anchor_stem(point.anchor)]);
        // Rain runs down the flutes, and leaves streaks.
        const float wet =
            std::clamp(3.5F * point.sunk, -0.3F, 0.8F) +
            0.3F * blotches_at(point.position / (Vec3(0.45F, 8, 0.45F) * weather_.bole()));
        weathering = weather_.on(site, normals_[index], wet);
        age = site.age;
        age.trunk *= 1 - scar.young;
        age.dead = point.is_torn ? 1 : std::max(age.dead * point.decay, scar.bare);
        // Bark that cracks at its foot does so wherever it is strained, unless it flakes away.
        if (weather_.has_foot() && !layout_.is_regular &&
            dressing_.document.bark.kind != BarkKind::flaking)
            age.foot = std::max(age.foot, std::max({0.8F * std::sqrt(point.ridge),
                                                    0.5F * point.strain, scar.rough}));
        // Each bark has wholly taken over before the next begins, so that their materials agree.
        age.foot *= smoothstep(0.7F, 1, layout_.has_limb_bark ? age.trunk : age.limb);
        weathering.shade =
            std::max(glm::length(Vec3(weathering.shade, 0.7F * point.ridge, 0.42F * point.strain)),
                     scar.shade);
        weathering.moss *= 1 - 0.7F * scar.young - 0.3F * scar.bare;
        weathering.lichen *= 1 - std::max(scar.young, point.ridge);
        wears_hosts = point.host_share > 0 && hosts_bark_is_higher(point, skins_[index]);
        if (!dressing_.is_coarse)
            positions_[index] +=
                normals_[index] *
                furrow_at(point, wears_hosts ? point.host_uv : point.uv, skins_[index]);
    }

    // From 0 to 1, where the sheet has this `uv` and is blurred over `run` metres.
    float height_of(Bark bark, Vec2 uv, const Skin& skin, float run) const {
        const std::shared_ptr<const BarkBlend>& blend = dressing_.bark[bark].bark;
        const Vec2 repeats = layout_.repeats[bark];
        return !blend ? kLevelHeight
                      : height_on(*blend->height, (uv + skin.scar.slide / layout_.size) * repeats,
                                  run * repeats.x / layout_.size.x);
    }

    // Where two barks overlap the higher shows, so they meet along their own ridges and plates.
    bool hosts_bark_is_higher(const WoodPoint& point, const Skin& skin) const {
        constexpr float kBias = 0.9F;
        constexpr float kTongue = 0.12F;  // Their size, in tiles.
        const Bark bark = skin.age.trunk > 0.5F ? Bark::trunk : Bark::limb;
        const float share = point.host_share;
        const float tongues =
            blotches_at(point.position / (kTongue * dressing_.document.bark.tile_size));
        return share > 1 - kSure ||
               (share > kSure && height_of(bark, point.host_uv, skin, point.edge) +
                                         kBias * (share - 0.5F + 0.25F * tongues) >
                                     height_of(bark, point.uv, skin, point.edge));
    }

    // The coordinates of a corner on the bark of the face's host. A rim's points are the host's
    // own.
    Vec2 host_uv_of(const WoodFace& face, const WoodCorner& corner) const {
        const WoodPoint& point = surface_.points[corner.point];
        return point.limb == face.limb ? point.host_uv : point.uv;
    }

    bool wears_hosts_bark(const WoodFace& face) const {
        constexpr float kMostStretch = 0.12F;  // In repeats. More is a seam of the host's own.
        int votes = 0;
        for (const WoodCorner& corner : face.used()) {
            const WoodPoint& point = surface_.points[corner.point];
            const bool is_own = point.limb == face.limb;
            if ((is_own && point.host_share < 0) ||
                glm::distance(host_uv_of(face, corner), host_uv_of(face, face.corners[0])) >
                    kMostStretch)
                return false;
            votes += !is_own || skins_[corner.point].wears_hosts ? 1 : -1;
        }
        return votes >= 0 && face.kind == FaceKind::bark;
    }

    float furrow_at(const WoodPoint& point, Vec2 uv, const Skin& skin) const {
        const BarkAge& age = skin.age;
        constexpr float kLeastRun = 0.45F;  // Of its depth. A steeper wall would smear its texture.
        constexpr float kDepthOnLimb = 0.5F;
        constexpr float kLeastFootDepth = 0.016F;
        constexpr float kDepthOfChecks = 0.012F;  // In dead wood.
        const auto on = [&](Bark bark, float depth) {
            return depth <= 0
                       ? 0
                       : depth *
                             (height_of(bark, uv, skin, std::max(point.edge, kLeastRun * depth)) -
                              kLevelHeight);
        };
        const float deepest = 0.25F * point.radius;
        const float depth = std::min(
            furrows_ * std::clamp(1.3F * point.radius / weather_.bole(), 0.3F, 1.F), deepest);
        const float foot = smoothstep(0.1F, 0.6F, age.foot);
        const float living =
            on(Bark::limb, depth * age.limb * (1 - age.trunk) * (1 - foot) *
                               (layout_.has_limb_bark ? kDepthOnLimb : 1)) +
            on(Bark::trunk, depth * age.trunk * (1 - foot)) +
            on(Bark::foot, std::min(std::max(depth, kLeastFootDepth), deepest) * foot);
        return (1 - age.dead) * living +
               on(Bark::dead, point.is_torn ? 0 : age.dead * std::min(kDepthOfChecks, deepest));
    }

    // A coarse limb's faces cut inside its true round. Each point moves out by about the mean gap.
    void restore_girth() {
        constexpr float kMeanGap = 1.F / 17;  // Of an edge's length times its change of normal.
        std::vector<float> gaps(positions_.size());
        for (const WoodFace& face : surface_.faces) {
            for (int corner = 0; corner < face.count && face.kind == FaceKind::bark; ++corner) {
                const std::uint32_t a = face.corners.at(corner).point;
                const std::uint32_t b = face.corners.at((corner + 1) % face.count).point;
                const Vec3 edge = positions_[b] - positions_[a];
                const float bend = glm::dot(normals_[b] - normals_[a], edge);
                // An edge along the limb may be long, and says nothing of its girth.
                if (bend > 0.8F * glm::length(edge) * glm::distance(normals_[a], normals_[b]))
                    gaps[a] = std::max(gaps[a], kMeanGap * bend);
            }
        }
        for (std::size_t i = 0; i < positions_.size(); ++i) positions_[i] += normals_[i] * gaps[i];
    }

    // The oldest that shows on any of it.
    Bark bark_of(const WoodFace& face) const {
        constexpr float kUnseen = 0.08F;
        if (face.kind == FaceKind::sawn && !dressing_.is_coarse &&
            dressing_.bark[Bark::sawn].colour)
            return Bark::sawn;
        if (face.kind == FaceKind::sawn || face.kind == FaceKind::torn) return Bark::dead;
        Vec4 most(0);
        for (const WoodCorner& corner : face.used()) {
            const BarkAge& age = skins_[corner.point].age;
            most = glm::max(most, Vec4(age.limb, age.trunk, age.foot, age.dead));
        }
        return most.w > kUnseen   ? Bark::dead
               : most.z > kUnseen ? Bark::foot
               : most.y > kUnseen ? Bark::trunk
               : most.x > 0.5F    ? Bark::limb
                                  : Bark::twig;
    }

    Vertex vertex_of(const WoodVertex& own, Bark bark, Vec3 tangent, Vec3 end_normal) const {
        const Skin& skin = skins_[own.point];
        const bool is_end = end_normal != Vec3(0);
        const auto unit = [](Vec3 way, Vec3 otherwise) {
            return normalize_or(way / (glm::length(way) + 1e-30F), otherwise);
        };
        const Vec3 normal = unit(is_end ? end_normal : normals_[own.point], kUp);
        Vertex vertex{
            positions_[own.point], pack(normal),
            pack(unit(tangent - normal * glm::dot(tangent, normal), perpendicular(normal))),
            (own.uv + skin.scar.slide / layout_.size) * layout_.repeats[bark],
            surface_.points[own.point].anchor};
        Weathering weathering = is_end ? Weathering{.shade = 0.3F} : skin.weathering;
        weathering.other = is_end && bark == Bark::dead ? 0 : skin.age.other_than(bark);
        set_weathering(
            vertex, weathering,
            0.5F + 0.49F * lattice::signed_part(lattice::hash_of_square(own.point, 0, 0), 0));
        return vertex;
    }

    std::shared_ptr<const Mesh> mesh_of(Bark bark, std::span<const Bark> barks) const {
        struct Sum {
            WoodVertex vertex;
            Vec3 tangent{0};
            Vec3 end_normal{0};
        };
        if (std::ranges::find(barks, bark) == barks.end()) return nullptr;
        std::vector<std::uint32_t> numbers(
            2 * surface_.vertices.size());  // From 1. Odd ones wear a host's bark.
        std::vector<Sum> sums;
        std::vector<std::uint32_t> indices;
        for (std::size_t index = 0; index < barks.size(); ++index) {
            const WoodFace& face = surface_.faces[index];
            if (barks[index] != bark || face.count == 0) continue;
            const bool is_hosts = wears_hosts_bark(face);
            std::array<Vec2, 4> uvs{};
            std::ranges::transform(face.used(), uvs.begin(), [&](const WoodCorner& corner) {
                return is_hosts ? host_uv_of(face, corner) : surface_.vertices[corner.vertex].uv;
            });
            const Vec3 tangent = tangent_of(face, uvs, positions_);
            std::array<std::uint32_t, 4> own{};
            for (int i = 0; const WoodCorner& corner : face.used()) {
                std::uint32_t& number = numbers[2 * corner.vertex + (is_hosts ? 1 : 0)];
                if (number == 0) {
                    sums.push_back({{corner.point, uvs.at(i)}});
                    number = sums.size();
                }
                Sum& sum = sums[own.at(i++) = number - 1];
                sum.tangent += tangent;
                if (face.kind != FaceKind::bark) sum.end_normal += area_of(face, positions_);
            }
            // As a b c and then b d c, which is how a writer finds the quads again.
            face.count == 4
                ? indices.insert(indices.end(), {own[1], own[2], own[0], own[2], own[3], own[0]})
                : indices.insert(indices.end(), {own[0], own[1], own[2]});
        }
        if (indices.empty()) return nullptr;
        const auto mesh = std::make_shared<Mesh>();
        mesh->resize(sums.size(), indices.size());
        mesh->write_indices([&](auto* out) { std::ranges::copy(indices, out); });
        for_each_chunk(sums.size(), kPointsAChunk, [&](Chunk chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                mesh->vertices[i] =
                    vertex_of(sums[i].vertex, bark, sums[i].tangent, sums[i].end_normal);
        });
        return mesh;
    }

    const WoodSurface& surface_;
    const Dressing& dressing_;
    BarkLayout layout_;
    BarkWeather weather_;
    float furrows_;
    Buffer<Vec3> positions_;  // These three are by point.
    Buffer<Vec3> normals_;
    Buffer<Skin> skins_;
};

}  // namespace

ByBark<std::shared_ptr<const Mesh>> dress_surface(const WoodSurface& surface,
                                                  const Dressing& dressing) {
    return Dresser(surface, dressing).dress();
}

}  // namespace tw
