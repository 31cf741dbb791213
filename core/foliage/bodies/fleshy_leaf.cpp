// A fleshy leaf or pad: two faces that meet at its edge, with its teeth and spines.
#include "core/foliage/bodies/body_mesh.h"
#include "core/foliage/bodies/skins.h"
#include "core/foliage/seat.h"

namespace tw {
namespace {

class FleshyLeaf {
public:
    FleshyLeaf(const OrganPose& pose, const LayerSpec& layer)
        : pose_(pose), organ_(layer.organ), look_(layer.look) {
        constexpr float kStiffness = 0.4F;  // Of a thin blade's twist.
        pose_.twist *= kStiffness;
    }

    // From a spoon or pad with a narrow foot, to a dagger that is widest there.
    float half_width_at(float t) const {
        const float widest = 0.45F - 0.33F * organ_.taper;
        const float foot = std::clamp(0.55F + 0.7F * organ_.taper, 0.36F, 0.9F);
        const float past = (t - widest) / (1 - widest);
        const float share =
            t < widest ? mix(foot, 1.F, std::sin(kPi / 2 * t / widest))
                       : std::pow(std::max(1 - past * past, 0.F), 0.9F * std::exp2(look_.tip));
        const float lumps = 1 + 0.07F * std::sin(7 * t + kTau * unit_field(pose_.key, 2));
        // A spoon is drawn out into a short point.
        const float point =
            look_.tip > -0.5F && organ_.taper < 0 ? 1 - 0.55F * smoothstep(0.8F, 1, t) : 1;
        return pose_.width / 2 * share * lumps * point * contour_at(organ_, t);
    }

    // Now and then a long leaf has flopped over, beyond a crease.
    BladePoint midrib_at(float t) const {
        constexpr float kShare = 0.22F;
        const Key draws = derive(pose_.key, SeatDraw::bundle, 1);
        const float crease = mix(0.45F, 0.7F, unit_field(draws, 1));
        const BladePoint own = point_on(pose_, {0.5F, std::min(t, crease)});
        if (t <= crease) return own;
        OrganPose end = pose_;
        end.foot = own.position;
        end.up = own.face;
        end.along = glm::cross(own.face, own.across);
        const bool flops = pose_.curl > 0 && organ_.width < 0.3F && unit_field(draws, 0) < kShare;
        end.curl *= flops ? 9 : mix(-1.5F, 2.F, unit_field(draws, 2));
        return point_on(end, {0.5F, t - crease});
    }

    // `x` is from -1 to 1 across it. `side` is 1 on its upper face, and -1 on its keel.
    Vec3 point_at(float x, float t, float side) const {
        const BladePoint middle = midrib_at(t);
        const float half_width = half_width_at(t);
        // A pointed leaf is thickest at its foot and has a keen edge. A pad is even, and round.
        const float keenness = saturate(look_.tip + 1) * smoothstep(0.55F, 0.2F, organ_.width);
        const float thickness = organ_.depth * std::sqrt(half_width * pose_.width / 2) *
                                mix(1.F, 1.9F * square(1 - t) + 0.3F, keenness);
        const float section = std::pow(std::max(1 - x * x, 0.F), mix(0.42F, 0.75F, keenness));
        const float wave = std::sin((3 + 1.2F / (organ_.width + 0.02F)) * t + x +
                                    kTau * unit_field(pose_.key, x < 0 ? 0 : 1));
        const float channel =
            (std::sin(pose_.fold) + 0.3F * look_.waves * wave) * half_width * x * x;
        // A pad is dished and warped, and no two are alike.
        const float warp = look_.waves * (1 - keenness) * 0.5F * half_width * t *
                           std::sin(1.7F * x + 4 * t + kTau * unit_field(pose_.key, 3));
        const float share = 1 - side * std::min(std::abs(std::sin(pose_.fold)) * 1.5F, 0.8F);
        // A spiny pad is quilted with low mounds.
        const auto rows = static_cast<float>(organ_.spines);
        const float mounds = organ_.spines == 0
                                 ? 1
                                 : 1 + 0.09F * std::sin(rows * (2.6F * t + 0.9F * x)) *
                                           std::sin(rows * (2.6F * t - 0.9F * x));
        return middle.position + middle.across * (x * half_width) +
               middle.face * (channel + warp + side * share * thickness * section * mounds);
    }

    void add_faces(MeshDraft& draft, Detail detail) const {
        constexpr ByDetail<glm::ivec2> kCells{
            {{2, 3}, {2, 6}, {4, 7}, {8, 14}, {12, 22}, {18, 36}}};
        constexpr float kShadeAtFoot = 0.85F;
        // One skin goes round both faces, so that its edges are shaded as round.
        const glm::ivec2 cells = kCells.at(static_cast<std::size_t>(detail)) * glm::ivec2(2, 1);
        // The foot of a pad can show, so one more row closes it, sunk in what carries it.
        const int sunk = organ_.spines > 0 && detail >= Detail::small ? 1 : 0;
        draft.add_surface(cells + glm::ivec2(0, sunk), Sides::meet, [&](Vec2 cell) {
            cell.y += (cell.y - 1) * static_cast<float>(sunk) / static_cast<float>(cells.y);
            if (cell.y < -1e-3F)
                return SurfacePoint{pose_.foot - pose_.along * half_width_at(0),
                                    flesh_uv(pose_.cell, {0.5F, 0}), 0, 0};
            cell.y = saturate(cell.y);
            // The points crowd where it curves most: at its edges and its tip.
            const float x = -std::cos(kTau * cell.x);
            const float t = mix(cell.y, std::sin(kPi / 2 * cell.y), 0.75F);
            return SurfacePoint{point_at(x, t, cell.x < 0.5F ? 1 : -1),
                                flesh_uv(pose_.cell, {(x + 1) / 2, t}), 0,
                                mix(kShadeAtFoot * pose_.openness, 1.F, t)};
        });
    }

    // They hook towards its tip, which ends in a spine if it is pointed.
    void add_teeth(MeshDraft& draft) const {
        const float size = 0.16F * look_.tooth_depth * pose_.width;
        for (int index = 0; index < 2 * look_.teeth; ++index) {
            const float x = index % 2 == 0 ? 1 : -1;
            const float t =
                mix(0.1F, 0.9F,
                    (static_cast<float>(index) + uniform(pose_.key, SeatDraw::node, index)) /
                        static_cast<float>(2 * look_.teeth));
            const Vec3 edge = point_at(x, t, 0);
            const Vec3 out = normalize_or(edge - point_at(0.8F * x, t, 0), kUp);
            const Vec3 along = normalize_or(point_at(x, t + 0.01F, 0) - edge, kUp);
            // Each stands on a flat mound of the leaf's own flesh.
            const Vec2 uv = flesh_uv(pose_.cell, {(0.97F * x + 1) / 2, t});
            const float spacing = 0.3F / static_cast<float>(look_.teeth);
            const SurfacePoint peak{edge + (out + along * 0.15F) * (0.6F * size), uv};
            const SurfacePoint before{point_at(0.97F * x, saturate(t - spacing), 0), uv};
            const SurfacePoint after{point_at(0.97F * x, saturate(t + spacing), 0), uv};
            draft.add_triangle({before, peak, after});
            draft.add_triangle({after, peak, before});
            draft.add_spike(edge + out * (0.35F * size), edge + (out * 1.1F + along * 0.5F) * size,
                            0.25F * size, spine_uv(unit_field(pose_.key, 2)));
        }
        if (look_.teeth == 0 || look_.tip < -0.5F) return;
        const Vec3 tip = point_at(0, 1, 0);
        // Its foot is sunk in the flesh, so no step shows.
        constexpr float kSunkFrom = 0.94F;
        const Vec3 foot = (point_at(0, kSunkFrom, 1) + point_at(0, kSunkFrom, -1)) / 2.F;
        const float radius = std::min(0.4F * size, glm::distance(foot, point_at(0, kSunkFrom, 1)));
        draft.add_spike(foot, tip + normalize_or(tip - foot, kUp) * (2.5F * size), radius,
                        spine_uv(0));
    }

    // In diagonal rows over both faces.
    void add_areoles(MeshDraft& draft, Detail detail) const {
        constexpr int kMostAcross = 40;
        constexpr float kStray = 0.2F;  // Of their spacing.
        const int across = std::clamp(
            round_to_int(static_cast<float>(organ_.spines) * organ_.width * 0.7F), 1, kMostAcross);
        for (int index = 0; index < 2 * across * organ_.spines; ++index) {
            const float side = index % 2 == 0 ? 1 : -1;
            const int row = index / 2 / across;
            const int column = index / 2 % across;
            const Key key = derive(pose_.key, SeatDraw::side, index);
            const Vec3 stray = kStray * random_offset(derive(key, SeatDraw::pose));
            const float x =
                (2 * static_cast<float>(column) + 0.5F + static_cast<float>(row % 2) + stray.x) /
                    static_cast<float>(across) -
                1;
            const float t =
                mix(0.15F, 1.F,
                    (static_cast<float>(row) + 0.7F + stray.y) / static_cast<float>(organ_.spines));
            const Vec3 place = point_at(x, t, side);
            const Vec3 normal = normalize_or(point_on(pose_, {0.5F, t}).face * side +
                                                 (place - point_at(0, 0.5F, 0)) / pose_.length,
                                             kUp);
            // Those near its rim have the most spines.
            add_areole(
                draft,
                {place, normal, organ_.spine_length * pose_.length / organ_.length,
                 static_cast<float>(pose_.cell) / kBladeCells, key, false,
                 (detail > Detail::small ? 0.4F : 1) * (std::max(x * x, t * t) + 2 * stray.z)},
                std::min(detail, Detail::fine));
        }
    }

private:
    OrganPose pose_;
    const Organ& organ_;
    const LeafLook& look_;
};

}  // namespace

Vec3 rim_of_flesh(const OrganPose& pose, const LayerSpec& layer, float angle) {
    constexpr float kSunk = 0.86F;
    return FleshyLeaf(pose, layer)
        .point_at(angle < 0 ? -kSunk : kSunk, (1 + kSunk * std::cos(angle)) / 2, 0);
}

void add_fleshy_leaf(MeshDraft& draft, const OrganPose& pose, const LayerSpec& layer,
                     Detail detail) {
    const FleshyLeaf leaf(pose, layer);
    leaf.add_faces(draft, detail);
    if (detail >= Detail::small) leaf.add_teeth(draft);
    leaf.add_areoles(draft, detail);
}

}  // namespace tw
