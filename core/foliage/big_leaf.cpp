#include "core/foliage/big_leaf.h"

#include "core/foliage/blades/splits.h"
#include "core/foliage/seat.h"

namespace tw {
namespace {

// Across and up, at `s` along an arc of unit length that leaves at `angle` and turns by `turn`.
Vec2 on_arc(float angle, float turn, float s) {
    const float half = turn * s / 2;
    const float chord = s * (std::abs(half) < 1e-4F ? 1 : std::sin(half) / half);
    return Vec2(std::cos(angle + half), std::sin(angle + half)) * chord;
}

// The part of one half of the blade between two splits.
struct Strip {
    float side;  // 1 or -1.
    float from;
    float to;
    float sag;       // In radians, at its edge.
    float skew = 0;  // How much further one of its sides sags than the other.
};

SurfacePoint strip_point(const OrganPose& blade, const LeafLook& look, const Strip& strip,
                         Vec2 cell) {
    constexpr float kMostRipple = 0.07F;  // Of its width.
    constexpr float kWarp = 0.06F;
    constexpr Vec2 kFurling(9, 12);   // In radians. One half rolls inside the other.
    constexpr float kGutter = 0.16F;  // Of its half width.
    constexpr float kTighterAtTip = 2.5F;
    constexpr float kOverhang = 1.5F;  // Of its fold. Each half rises, and then curves over.
    const Key draws = derive(blade.key, SeatDraw::node, strip.side > 0 ? 1 : 0);
    const float out = strip.side > 0 ? cell.x : 1 - cell.x;
    const float start = mix(strip.from, strip.to, cell.y);
    const float along = along_side_vein(look, start, out);
    const BladePoint middle = point_on(blade, {0.5F, along});
    const float furled = 1 - blade.open;
    const float turn = mix(
        -kOverhang * blade.fold - strip.sag - strip.skew * (cell.y - 0.5F) -
            0.3F * signed_field(draws, 2),
        (strip.side > 0 ? kFurling.x : kFurling.y) * (1 + kTighterAtTip * along * along), furled);
    Vec2 section = on_arc(blade.fold, turn, out) * (blade.width / 2);
    // The fold is a gutter, and no crease.
    section.y -= kGutter * blade.width / 2 * std::sin(blade.fold) * blade.open *
                 (1 - std::exp(-out / kGutter));
    const float waves = kTau * mix(1.F, 1.5F, unit_field(draws, 0)) *
                        (2 + 0.8F * std::min(blade.length / blade.width, 6.F));
    // A broad blade is a shallow dish, and no two are warped alike.
    const float belly = kWarp * blade.width * blade.open * out *
                        std::sin(5 * start + 2 * out + kTau * unit_field(draws, 3));
    const float phase = waves * start + kTau * unit_field(draws, 1);
    const float ripple = look.waves * kMostRipple * blade.width * blade.open * out * out *
                         (std::sin(phase) + 0.6F * std::sin(0.43F * phase));
    return {middle.position + middle.across * (strip.side * section.x) +
                middle.face * (section.y + ripple + belly),
            {0.5F + strip.side * out / 2, along},
            std::max(out, along) * std::min(blade.length / kMostFlutter, 1.F) * out,
            blade.openness};
}

// It carries the stalk on under the blade, and dwindles.
void add_midrib(MeshDraft& draft, const OrganPose& blade, float foot, float radius, int rows) {
    constexpr float kSunk = 1.15F;  // In its radii, so that no facet shows through the blade.
    draft.add_surface({4 + rows / 6, rows}, Sides::meet, [&](Vec2 cell) {
        const float along = mix(foot, 0.9F, cell.y);
        const BladePoint middle = point_on(blade, {0.5F, along});
        const float own = radius * (1 - cell.y);
        return SurfacePoint{middle.position + (middle.face * (std::cos(kTau * cell.x) -
                                                              kSunk * std::min(8 * cell.y, 1.F)) +
                                               middle.across * std::sin(kTau * cell.x)) *
                                                  own,
                            {0.5F, std::max(along, foot + 0.04F)},
                            0,
                            blade.openness};
    });
}

}  // namespace

void add_big_leaf(MeshDraft& draft, const OrganPose& pose, const LayerSpec& layer, float foot,
                  Detail detail) {
    // Across one half, and along the whole blade.
    constexpr ByDetail<glm::ivec2> kCells{{{2, 4}, {2, 7}, {3, 10}, {7, 36}, {7, 36}, {10, 72}}};
    constexpr Vec2 kSags(0.55F, 0.9F);  // Beside a slot, and beside a tear.
    constexpr float kHanging = 1.3F;    // These two are in radians.
    constexpr float kSkew = 7;
    const LeafLook& look = layer.look;
    OrganPose blade = as_card(pose, look);
    blade.foot -= point_on(blade, {0.5F, foot}).position - blade.foot;
    glm::ivec2 cells = kCells.at(static_cast<std::size_t>(detail));
    if (blade.open < 0.7F) cells.x *= 3;
    const bool is_torn = tears(look) && look.splits > 0 && !layer.is_pictured();
    for (const float side : {-1.F, 1.F}) {
        std::vector<float> ends;
        if (detail >= Detail::plain && !layer.is_pictured())
            ends = splits_of(look, blade.cell, side > 0);
        const float most_sag = ends.empty() ? 0 : tears(look) ? kSags.y : kSags.x;
        ends.push_back(1);
        for (std::size_t index = 0; index < ends.size(); ++index) {
            const Key draws = derive(blade.key, SeatDraw::side, 2 * index + (side > 0 ? 1 : 0));
            Strip strip{side, index == 0 ? 0 : ends[index - 1], ends[index],
                        most_sag * square(unit_field(draws, 0))};
            // What the wind has torn hangs from the midrib, the more so on an old leaf.
            if (is_torn) {
                strip.sag =
                    (strip.sag + kHanging) * static_cast<float>(1 + blade.cell) / kBladeCells;
                strip.skew = kSkew * (strip.to - strip.from) * signed_field(draws, 1);
            }
            const int rows =
                std::max(round_to_int(static_cast<float>(cells.y) * (strip.to - strip.from)), 1);
            draft.add_surface({cells.x, rows}, Sides::free,
                              [&](Vec2 cell) { return strip_point(blade, look, strip, cell); });
        }
    }
    if (layer.has_stalk() && detail >= Detail::plain)
        add_midrib(draft, blade, foot,
                   layer.stalk.thickness / 2 * layer.stalk.tip * pose.length / layer.organ.length,
                   cells.y / 2);
}

}  // namespace tw
