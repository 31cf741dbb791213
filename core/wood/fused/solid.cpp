#include "core/wood/fused/solid.h"

#include <map>

#include "core/base/geometry/pieces.h"
#include "core/base/limits.h"
#include "core/wood/fused/isosurface.h"
#include "core/wood/fused/scars.h"

namespace tw {
namespace {

// A short run of one limb.
struct Piece {
    std::size_t limb;
    std::size_t section;
};

float smooth_least(float a, float b, float blend) {
    return std::min(a, b) - square(std::max(blend - std::abs(a - b), 0.F)) / (4 * blend);
}

float distance_to_piece(Vec3 point, const Section& from, const Section& to) {
    const Vec3 run = to.position - from.position;
    return glm::distance(point,
                         from.position + run * saturate(glm::dot(point - from.position, run) /
                                                        (glm::dot(run, run) + 1e-20F)));
}

// The height at which the solid is cut flat: the lowest that a trunk comes, apart from any foot
// that was buried.
float floor_of(const Skeleton& tree) {
    float floor = kHuge;
    for (const Stem& stem : tree.stems) {
        if (stem.parent != kNoStem) continue;
        for (const Node& node : tree.nodes_of(stem)) {
            if (node.arc >= 0) floor = std::min(floor, node.position.y);
        }
    }
    return floor;
}

// Carries a leaning trunk on through the floor, so that the cut crosses all of its width.
void sink_foot(Limb& trunk, float floor, float cell) {
    constexpr float kLeastSteepness = 0.3F;  // A flatter one is cut along its length.
    constexpr float kWidest = 1.5F;          // In radii, with its lobes.
    Section foot = trunk.sections[0];
    if (std::abs(foot.position.y - floor) > cell || foot.tangent.y < kLeastSteepness) return;
    const float rim = kWidest * foot.radius * std::sqrt(saturate(1 - square(foot.tangent.y)));
    const float depth = (rim + 2 * cell) / foot.tangent.y;
    for (Section& section : trunk.sections) section.arc += depth;
    foot.position -= foot.tangent * depth;
    trunk.sections.insert(trunk.sections.begin(), foot);
}

// Several trunks are joined along the ground.
void join_trunks(std::vector<Limb>& limbs, float floor, float radius) {
    const auto foot_of = [&](const Limb& trunk) {
        const auto clear = std::ranges::find_if(
            trunk.sections, [&](const Section& own) { return own.position.y >= floor; });
        Section foot = clear == trunk.sections.end() ? trunk.sections.back() : *clear;
        foot.position.y = std::max(foot.position.y, floor + radius);
        return foot;
    };
    const std::size_t count = limbs.size();
    for (std::size_t index = 1; index < count; ++index) {
        if (limbs[index].host >= 0) continue;
        Section from = foot_of(limbs[0]);
        Section to = foot_of(limbs[index]);
        to.tangent = from.tangent = normalize_or(to.position - from.position, kUp);
        to.side = from.side = perpendicular(from.tangent);
        to.radius = from.radius = radius;
        from.arc = 0;
        to.arc = glm::distance(from.position, to.position);
        limbs.push_back({.sections = {from, to}, .host = 0, .girth = radius});
    }
}

class WoodField {
public:
    WoodField(std::vector<Limb> limbs, std::vector<Scar> scars, float least_radius, float cell)
        : limbs_(std::move(limbs)),
          scars_(std::move(scars)),
          least_radius_(least_radius),
          cell_(cell) {
        for (std::size_t limb = 0; limb < limbs_.size(); ++limb) {
            for (std::size_t section = 0; section + 1 < limbs_[limb].sections.size(); ++section)
                add_piece({limb, section});
        }
    }

    std::vector<glm::ivec3> blocks() const {
        std::vector<glm::ivec3> all;
        all.reserve(pieces_.size());
        for (const auto& entry : pieces_)
            all.emplace_back(entry.first[0], entry.first[1], entry.first[2]);
        return all;
    }

    // Negative inside. It depends on the point alone, so neighbouring blocks agree.
    float at(glm::ivec3 block, Vec3 point) const {
        const std::vector<Piece>& near = pieces_.at({block.x, block.y, block.z});
        float field = kHuge;
        for (std::size_t first = 0, last = 0; first < near.size(); first = last) {
            const Limb& limb = limbs_[near[first].limb];
            std::pair<float, std::size_t> nearest(kHuge, 0);
            for (; last < near.size() && near[last].limb == near[first].limb; ++last) {
                const std::size_t section = near[last].section;
                const float distance =
                    distance_to_piece(point, limb.sections[section], limb.sections[section + 1]);
                if (distance < reach_of(near[last]))
                    nearest = std::min(nearest, {distance, section});
            }
            if (nearest.first == kHuge) continue;
            float clearance = nearest.first - least_radius_;
            if (limb.sections[nearest.second].radius > least_radius_)
                clearance = std::min(
                    clearance,
                    LimbProbe(limb, limb.sections[nearest.second].arc).find(point).clearance);
            field =
                field == kHuge
                    ? clearance
                    : smooth_least(field, clearance,
                                   std::max(0.6F * limb.sections[nearest.second].radius, cell_));
        }
        for (const Scar& scar : scars_) {
            const Vec3 offset = point - scar.centre;
            const Vec3 own(glm::dot(offset, glm::cross(scar.up, scar.out)),
                           glm::dot(offset, scar.up) * scar.half_size.x / scar.half_size.y,
                           glm::dot(offset, scar.out));
            if (scar.kind == ScarKind::hollow)
                field =
                    std::max(field, 0.9F * scar.half_size.x - glm::length(own * Vec3(1, 1, 0.4F)));
            if (scar.kind != ScarKind::hollow && field < scar.half_size.x)
                field = std::min(field, glm::length(own * Vec3(1, 1, 1.6F)) - scar.half_size.x);
        }
        return std::min(field, 2 * cell_);
    }

private:
    float reach_of(Piece piece) const {
        const Limb& limb = limbs_[piece.limb];
        const float radius =
            std::max(limb.sections[piece.section].radius, limb.sections[piece.section + 1].radius);
        return radius * (limb.host < 0 ? 3.F : 1.7F) + 2 * cell_;
    }

    void add_piece(Piece piece) {
        const Section& from = limbs_[piece.limb].sections[piece.section];
        const Section& to = limbs_[piece.limb].sections[piece.section + 1];
        const float side = kBlockCells * cell_;
        const float reach = reach_of(piece) + 2 * cell_;
        const glm::ivec3 low = glm::floor((glm::min(from.position, to.position) - reach) / side);
        const glm::ivec3 high = glm::floor((glm::max(from.position, to.position) + reach) / side);
        for (int x = low.x; x <= high.x; ++x) {
            for (int y = low.y; y <= high.y; ++y) {
                for (int z = low.z; z <= high.z; ++z) {
                    if (distance_to_piece((Vec3(x, y, z) + 0.5F) * side, from, to) <
                        reach + 0.87F * side)
                        pieces_[{x, y, z}].push_back(piece);
                }
            }
        }
    }

    std::vector<Limb> limbs_;
    std::vector<Scar> scars_;
    float least_radius_;
    float cell_;
    std::map<std::array<int, 3>, std::vector<Piece>> pieces_;  // By block, in order of their limbs.
};

}  // namespace

Result<Mesh> solid_wood(const Skeleton& tree, const Document& document, float least_thickness,
                        const Progress& progress) {
    constexpr float kUsualShare = 1.F / 170;  // Of the tree's longest side.
    constexpr float kCellsAcross = 2.3F;      // Any fewer, and a thin limb could come apart.
    constexpr float kThinnestKept = 0.4F;
    constexpr float kTrianglesACell = 3;
    // The cost of sampling one cell inside thick wood, counted in triangles for the size limit.
    constexpr float kTrianglesAnInnerCell = 4;
    constexpr std::size_t kMostLimbs = 20000;
    const Vec3 size = tree.bounds.size();
    const float least =
        least_thickness > 0
            ? least_thickness
            : kUsualShare * std::max({size.x, size.y, size.z,
                                      4 * tree.nodes_of(tree.stems[0])[0].radius, 1e-3F});
    const float cell = least / kCellsAcross;
    Limbs limbs = trace_limbs(tree, document, {kThinnestKept * least, kMostLimbs, least / 2});
    double area = 0;
    double volume = 0;
    for (Limb& limb : limbs.all) {
        if (!is_fused(document)) limb.fluting = 0;
        for (std::size_t i = 1; i < limb.sections.size(); ++i)
            area += kTau * limb.sections[i].radius *
                    (limb.sections[i].arc - limb.sections[i - 1].arc + cell);
        area += 2 * kTau * square(limb.sections[0].radius);
        volume += kPi * square(limb.girth) * limb.length();
    }
    if (Result<> fits = check_limit(
            kSolidLimit,
            static_cast<std::size_t>(
                std::min(std::max(kTrianglesACell * area, kTrianglesAnInnerCell * volume / cell) /
                             square(cell),
                         1e12)));
        !fits)
        return fits.error();
    std::vector<Scar> scars =
        is_fused(document) ? scars_of(tree, document, limbs) : std::vector<Scar>();
    // On a plane of the grid, where the cut comes out level.
    const float floor = std::round(floor_of(tree) / cell) * cell;
    for (Limb& limb : limbs.all) {
        if (limb.host < 0) sink_foot(limb, floor, cell);
    }
    join_trunks(limbs.all, floor, least / 2);
    const WoodField field(std::move(limbs.all), std::move(scars), least / 2, cell);
    const auto above_floor = [&](glm::ivec3 block, Vec3 point) {
        if (point.y < floor - cell / 2) return cell;
        const float own = field.at(block, point);
        return point.y < floor + cell / 2 ? std::max(own, 0.F) : own;
    };
    // Pockets of air where limbs cross are pieces of their own.
    Mesh mesh = largest_piece(isosurface(field.blocks(), cell, above_floor, progress));
    // The mesher keeps its vertices a little off the grid.
    const float sole = floor + (kLeastOfEdge + 1e-3F) * cell;
    for (Vertex& vertex : mesh.vertices) {
        if (vertex.position.y < sole) vertex.position.y = floor;
        vertex.uv = Vec2(vertex.position.x + vertex.position.z, vertex.position.y) /
                    document.bark.tile_size;
    }
    return mesh;
}

}  // namespace tw
