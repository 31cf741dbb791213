// All the petals of a whorl lie on one surface of revolution, each lifted off it by more at one
// edge than at the other. They therefore overlap as tiles do, and cannot cut one another.
#include "core/foliage/flowers/flower_mesh.h"

#include "core/foliage/flowers/calyx.h"
#include "core/foliage/flowers/flower_heart.h"
#include "core/foliage/flowers/meridian.h"
#include "core/foliage/pedicels.h"
#include "core/foliage/seat.h"

namespace tw {
namespace {

struct Corolla {
    Meridian open;
    Meridian bud;
    float length;  // Of a petal, in the flower's size.
    int petals;
};

constexpr Meridian kRoundBud = meridian_through({75, 28, -2, -28, -48});
constexpr Meridian kPointedBud = meridian_through({52, 14, -3, -16, -26});
constexpr Meridian kClubBud{22, 14, 13, 12, 9, 4, -8, -30, -72};
// A bell has a short neck and a full belly. A trumpet has a long neck, and flares.
constexpr Meridian kBell{14, 44, 34, 14, 6, 2, 3, 22, 78};
constexpr Meridian kTrumpet{4, 4, 6, 11, 20, 34, 60, 92, 122};
// By FlowerForm. A double flower's is that of its outermost petal.
constexpr std::array<Corolla, 6> kCorollas{
    {{meridian_through({72, 76, 82, 88, 98}), kRoundBud, 0.52F, 5},
     {meridian_through({88, 80, 68, 66, 112}), kRoundBud, 0.58F, 30},
     {kBell, kClubBud, 1.1F, 5},
     {kTrumpet, kClubBud, 1.1F, 5},
     {{}, {}, 0.7F, 4},
     {meridian_through({84, 84, 87, 92, 100}), kRoundBud, 0.52F, 22}}};
constexpr Meridian kInnermost = meridian_through({40, 10, 0, -8, -16});
// What full cupping adds to a tube.
constexpr Meridian kPinched{0, 0, 0, -2, -5, -10, -20, -48, -80};

struct Petal {
    flower_layout::Region region;
    float azimuth;
    float length;
    float half_width;
    float dish = 0;   // How far its edges rise, in its half widths.
    float depth = 0;  // Among the others, which shade it.
    bool is_joined = false;
    float reach = 1;   // The share of its meridian that it covers.
    float lift = 0;    // Of its tip towards the axis, in its lengths.
    float tiling = 1;  // 0 if it lies wholly inside or outside its neighbours.
};

FlowerFrame frame_of(const OrganPose& pose, const LayerSpec& layer, Detail detail) {
    constexpr float kStandsOff = 0.3F;  // These two are in its sizes.
    constexpr float kUnevenHead = 0.16F;
    constexpr float kBunching = 0.3F;
    constexpr float kNodding = 0.45F;
    constexpr float kShrivelled = 0.8F;
    constexpr float kSizeSpread = 0.12F;
    constexpr float kBudSize = 0.62F;
    constexpr float kShrinking = 0.45F;  // Of the youngest buds.
    FlowerFrame own{.layer = layer,
                    .detail = detail,
                    .draws = derive(pose.key, SeatDraw::node),
                    .petals = petals_of(layer),
                    .open = smoothstep(0, 1, pose.open)};
    const Key shape = derive(own.draws, SeatDraw::shape);
    own.is_spent = pose.open >= 1 && unit_field(shape, 1) < layer.organ.wear;
    own.size = pose.length * (1 + kSizeSpread * signed_field(shape, 0)) *
               mix(kBudSize, 1.F, own.open) * (1 + kShrinking * std::min(pose.open, 0.F)) *
               (own.is_spent ? kShrivelled : 1);
    const bool is_alone = layer.has_stalk();
    const bool is_sessile =
        !is_alone && pose.pedicel == Vec3(0) && !is_head(layer.place.arrangement);
    const Vec3 stray =
        is_alone ? Vec3(0)
                 : random_offset(derive(own.draws, SeatDraw::pose)) * (own.is_joined() ? 0.5F : 1);
    own.foot =
        pose.foot + (is_sessile ? pose.outward * kStandsOff : stray * kUnevenHead) * own.size;
    // The florets of a dome grow in bunches, some of which stand further out.
    if (layer.place.arrangement == Arrangement::dome && !is_alone) {
        // A hash of where their pedicels meet, so that a bunch moves as one.
        const Vec3 fork = 400.F * (pose.foot - pose.pedicel);
        own.foot += pose.pedicel * (kBunching * std::sin(fork.x + 2 * fork.y + 3 * fork.z));
    }
    own.axis = glm::normalize(pose.along + stray * kNodding);
    // A pea flower on a hanging raceme twists its pedicel, to hold its banner up.
    own.up =
        normalize_or(pose.up - own.axis * glm::dot(pose.up, own.axis), perpendicular(own.axis)) *
        (layer.hangs ? -1.F : 1.F);
    return own;
}

class FlowerMesher : FlowerFrame {
public:
    FlowerMesher(MeshDraft& draft, const OrganPose& pose, const FlowerFrame& frame)
        : FlowerFrame(frame),
          draft_(draft),
          pose_(pose),
          organ_(layer.organ),
          corolla_(kCorollas.at(static_cast<std::size_t>(organ_.flower))),
          is_green_(pose.open < kGreenUntil && layer.look.bud_tint == 0),
          openness_(pose.openness),
          widening_(pose.width / pose.length *
                    (is_joined() ? 1 : std::exp2(-layer.look.lobe_depth))) {}

    void add() {
        add_own_pedicel();
        if (organ_.flower == FlowerForm::pea) {
            add_pea();
            return;
        }
        organ_.flower == FlowerForm::doubled ? add_spiral() : add_whorl();
        const bool shows_sepals = open == 0 || is_joined() || layer.has_stalk();
        if (organ_.sepals > 0 && detail >= (shows_sepals ? Detail::small : Detail::modelled))
            add_sepals(draft_, *this);
        if (layer.has_stalk() && detail >= Detail::small && organ_.sepals > 0)
            add_receptacle(draft_, *this);
        if (open < kShowsHeart) return;
        add_heart(draft_, *this);
        add_stamens(draft_, *this);
    }

private:
    static constexpr float kGreenUntil = -0.45F;
    static constexpr float kNeck = 0.045F;  // The radius of a tube's foot, in its size.
    static constexpr float kShowsHeart = 0.3F;

    // Most of a flower's petals share a tone, and a bud has the deepest.
    flower_layout::Region petal_region() const {
        using namespace flower_layout;
        // The foot of a sepal has no clear texels.
        if (is_green_) return {kSepal.uv_at({0.3F, 0.05F}), kSepal.size * 0.3F};
        if (is_spent) return petal(kPetals - 1);
        if (layer.look.bud_tint > 0) return petal(open < kShowsHeart ? 0 : open < 1 ? 1 : 2);
        const int fresh = kPetals - (organ_.wear > 0 ? 2 : 1);
        return petal(open < kShowsHeart
                         ? 0
                         : 1 + static_cast<int>(static_cast<float>(fresh) * unit_field(draws, 3)));
    }

    // A flower that is over hangs its petals, and has dropped some.
    bool has_dropped(int petal) const {
        constexpr float kDropped = 0.3F;
        return is_spent && !is_joined() && uniform(draws, SeatDraw::bundle, petal) < kDropped;
    }

    Meridian meridian_of(const Meridian& spread, float cupping) const {
        constexpr float kSag = 0.45F;
        const bool is_tube = is_joined();
        if (is_spent) cupping += is_tube ? 2 * kSag : -kSag;
        Meridian own = spread;
        for (std::size_t i = 0; i < own.size(); ++i)
            own.at(i) += cupping * (is_tube ? kPinched : kCupped).at(i);
        return between_meridians(is_goblet() ? kPointedBud : corolla_.bud, own, open);
    }

    // A tube on the side of a stalk curves down, and its lower lip juts. Each petal is a rib of it.
    Vec3 tube_point(const Petal& petal, const PetalLine& line, float x, float t,
                    float ruffle) const {
        constexpr float kLip = 0.13F;  // These three are in its lengths.
        constexpr float kCurve = 0.1F;
        constexpr float kRib = 0.09F;
        const float azimuth = petal.azimuth - x * kPi / static_cast<float>(petals);
        const float sideways = follows_stalk(layer.place.arrangement) ? 1 : 0;
        const float middle = (1 + std::cos(kPi * x)) / 2;
        const Vec2 on_line =
            line.at(t, petal.length * open * square(square(t)) * (ruffle + petal.lift * middle));
        const float lip = sideways * open * kLip * petal.length * t * t * -std::cos(azimuth);
        return place_of({on_line.x * (1 + kRib * (middle - 0.5F) * (1.2F - t)), on_line.y + lip},
                        azimuth) -
               up * (petal.length * kCurve * t * t * (sideways + signed_field(draws, 2)));
    }

    SurfacePoint petal_point(const Petal& petal, const PetalLine& line, Vec2 cell) const {
        constexpr float kOverlap = 0.07F;  // These three are in its lengths.
        constexpr float kRuffle = 0.11F;
        constexpr float kWarp = 0.08F;
        constexpr float kWidestAngle = 1.25F;
        const float x = 2 * cell.x - 1;
        const float t = cell.y * petal.reach;
        const float half_angle =
            petal.is_joined
                ? kPi / static_cast<float>(petals)
                : petal.half_width / std::hypot(line.at(t).x, petal.half_width / kWidestAngle);
        const float azimuth = petal.azimuth - x * half_angle;
        // These depend on the azimuth alone, so neighbours share them.
        const float ruffle = (is_spent ? 1 : layer.look.waves) * kRuffle *
                                 std::sin(13 * azimuth + 2 * std::sin(4 * azimuth)) * t * t +
                             kWarp * std::sin(2 * azimuth + kTau * unit_field(draws, 1));
        SurfacePoint point{Vec3(0), petal.region.uv_at(cell), t * petal.length / kMostFlutter / 2,
                           openness_ * (1 - petal.depth * (1 - t * t))};
        if (petal.is_joined) {
            // A whole petal's picture, squeezed onto a narrow tube, would be filtered into its
            // clear surround.
            const float breadth = mix(0.12F, 1.F, smoothstep(0.1F, 0.5F, t)) *
                                  std::min(line.at(t).x / (line.at(0.85F).x + 1e-9F) + 0.2F, 1.F);
            point.uv.x = petal.region.uv_at({0.5F + x * breadth / 2, t}).x;
            point.position = tube_point(petal, line, x, t, ruffle / 2);
            return point;
        }
        const float tiling = petal.length * (kOverlap * petal.tiling * x + petal.lift) +
                             petal.dish * petal.half_width * x * x;
        point.position =
            place_of(line.at(t, t * (tiling + petal.length * ruffle * t * open)), azimuth);
        return point;
    }

    void add_petal(const Petal& petal, const PetalLine& line) {
        constexpr ByDetail<glm::ivec2> kCells{{{1, 1}, {1, 1}, {2, 3}, {4, 5}, {4, 5}, {10, 12}}};
        constexpr ByDetail<glm::ivec2> kOfTube{{{1, 2}, {1, 2}, {1, 4}, {2, 8}, {4, 11}, {6, 18}}};
        glm::ivec2 cells =
            (petal.is_joined ? kOfTube : kCells).at(static_cast<std::size_t>(detail));
        const auto at = [&](Vec2 cell) { return petal_point(petal, line, cell); };
        if (is_daisy()) cells = (cells + glm::ivec2(1, 2)) / 2;
        // No floret of a few millimetres fills enough of a picture to need more.
        constexpr float kTiny = 0.015F;
        if (detail == Detail::fine && organ_.length < kTiny) cells = (cells + 1) / 2;
        const bool is_flat = organ_.flower != FlowerForm::doubled && organ_.cupping < 0.5F;
        if (detail <= Detail::plain && !petal.is_joined && is_flat && !is_daisy()) {
            // The corners of this triangle are inside the petal's outline, so it covers as much.
            constexpr float kShoulder = 0.8F;
            SurfacePoint right = at({1, 1});
            SurfacePoint left = at({0, 1});
            right.uv = petal.region.uv_at({0.9F, kShoulder});
            left.uv = petal.region.uv_at({0.1F, kShoulder});
            draft_.add_triangle({at({0.5F, 0}), right, left});
            return;
        }
        if (!is_flat) cells.y = std::max(cells.y, 2);
        draft_.add_surface(cells, petal.is_joined ? Sides::go_on : Sides::free, at);
    }

    void add_whorl() {
        const auto count = static_cast<float>(petals);
        const float start = is_daisy() ? 0.9F * heart_radius() : is_joined() ? kNeck * size : 0;
        const float length =
            std::max(corolla_.length * size - (is_daisy() ? start : 0), 0.05F * size);
        const float cupping = organ_.cupping + (is_joined() ? 0.3F : 0.2F) * signed_field(draws, 2);
        const float breadth = is_daisy() ? 2.9F * corolla_.length * size : 2.1F * length;
        const Meridian shared = meridian_of(corolla_.open, cupping);
        const PetalLine line(is_joined() ? widened(shared) : shared, length, start);
        for (int index = 0; index < petals; ++index) {
            const Key own = derive(draws, SeatDraw::side, index);
            if (has_dropped(index)) continue;
            Petal petal{
                .region = petal_region(),
                .azimuth = kTau * (static_cast<float>(index) / count + unit_field(draws, 0)),
                .length = length,
                .half_width = widening_ * std::min(breadth / count, 0.55F * length),
                .dish = 0.2F,
                .depth = 0.15F,
                .reach = mix(0.88F, 1.F, unit_field(own, 1))};
            if (is_daisy()) {
                petal.azimuth += kTau * 0.4F * signed_field(own, 2) / count;
                add_ray(petal, index, cupping, start);
            } else if (is_goblet()) {
                add_tepal(petal, index, cupping);
            } else {
                add_petal(is_joined() ? as_joined(petal, own) : petal, line);
            }
        }
    }

    static Petal as_joined(Petal petal, Key own) {
        petal.is_joined = true;
        petal.depth = 0.35F;
        petal.reach = 1;
        petal.lift = 0.05F * signed_field(own, 2);
        return petal;
    }

    // A daisy's rays hardly overlap, so each can go its own way.
    void add_ray(Petal ray, int index, float cupping, float start) {
        constexpr float kDisorder = 0.26F;  // Of full cupping.
        const Key own = derive(draws, SeatDraw::side, index);
        cupping += kDisorder * (static_cast<float>(index % 2) - unit_field(own, 0));
        ray.dish = 0.9F * signed_field(own, 3) - 0.3F;
        add_petal(ray, PetalLine(meridian_of(corolla_.open, cupping),
                                 ray.length * (1 + 0.13F * signed_field(own, 1)), start));
    }

    // A goblet's outer petals part from its inner ones, and now and then one falls back.
    void add_tepal(Petal tepal, int index, float cupping) {
        constexpr float kFalling = 1.1F;  // Of full cupping.
        const bool is_outer = index % 2 == 0;
        const float chance = unit_field(derive(draws, SeatDraw::side, index), 0);
        if (is_outer) cupping -= kFalling * std::pow(chance, 3.F) * std::sqrt(organ_.wear);
        tepal.dish = 0.06F;
        tepal.lift = is_outer ? -0.05F : 0.05F;
        tepal.tiling = 0.3F;
        add_petal(tepal, PetalLine(meridian_of(corolla_.open, cupping), tepal.length, 0));
    }

    // Joined petals cannot widen, so the tube does.
    Meridian widened(Meridian angles) const {
        constexpr std::size_t kBelowLobes = 6;
        for (float& angle : std::span(angles).first(kBelowLobes))
            angle = std::min(angle * mix(std::sqrt(widening_), widening_, open), 100.F);
        return angles;
    }

    // Each petal is a little shorter and more upright than the last, and so lies inside it.
    void add_spiral() {
        constexpr ByDetail<int> kMostPetals{6, 10, 12, 200, 200, 200};
        constexpr float kInnerLength = 0.68F;
        constexpr float kLipSpread = 38;  // In degrees.
        const int count = std::min(petals, kMostPetals.at(static_cast<std::size_t>(detail)));
        const float cupping = organ_.cupping + 0.55F * signed_field(draws, 2);
        for (int index = 0; index < count; ++index) {
            const float rank = static_cast<float>(index) / static_cast<float>(count);
            if (has_dropped(index)) continue;
            // A bud shows only its outer petals.
            if (rank > 0.2F + 2 * open) break;
            const float length =
                corolla_.length * size * mix(1.F, kInnerLength, rank) * mix(1.25F, 1.F, open);
            Meridian spread = between_meridians(
                corolla_.open, kInnermost, std::pow(rank, 0.8F) * mix(1.F, 0.4F, organ_.heart));
            // Only its lip, which is clear of the others, goes its own way.
            const Key own = derive(draws, SeatDraw::side, index);
            const float lip = kLipSpread * (signed_field(own, 0) + 0.6F);
            spread.at(spread.size() - 2) += 0.4F * lip;
            spread.back() += 1.5F * lip;
            add_petal({.region = rank > 0.6F && !is_spent && !is_green_ ? flower_layout::petal(0)
                                                                        : petal_region(),
                       .azimuth = kGoldenAngle * static_cast<float>(index) +
                                  kTau * unit_field(draws, 0) + 0.35F * signed_field(own, 2),
                       .length = length,
                       .half_width = mix(0.46F, 0.62F, unit_field(own, 1)) * length * widening_,
                       .dish = -0.22F * (1 - rank) * open,
                       .depth = mix(0.3F, 0.7F, rank),
                       .reach = mix(0.88F, 1.F, unit_field(own, 3))},
                      PetalLine(meridian_of(spread, 0.4F * cupping * (1 - rank)), length,
                                0.03F * size * (1 - rank)));
        }
    }

    // A banner that rises as it opens, over two wings that close on the keel, all in one calyx.
    void add_pea() {
        constexpr ByDetail<glm::ivec2> kCells{{{1, 1}, {1, 1}, {2, 2}, {4, 3}, {6, 5}, {8, 8}}};
        constexpr float kShell = 0.13F;  // In its widths.
        const Vec3 right = glm::cross(axis, up);
        const auto add_blade = [&](const OrganPose& blade, const flower_layout::Region& region) {
            draft_.add_surface(
                kCells.at(static_cast<std::size_t>(detail)), Sides::free, [&](Vec2 cell) {
                    // Each is a shell, and no two are warped alike.
                    const BladePoint own = point_on(blade, cell);
                    const float shell =
                        kShell * blade.width * square(2 * cell.x - 1) *
                        (std::sin(kPi * cell.y) +
                         0.5F * std::sin(5 * cell.y + 3 * cell.x + kTau * unit_field(draws, 1)));
                    return SurfacePoint{own.position - own.face * shell, region.uv_at(cell),
                                        cell.y * blade.length / kMostFlutter / 2, openness_};
                });
        };
        const float rise = mix(0.1F, 1.2F + 0.3F * signed_field(draws, 2), open);
        add_blade({.foot = foot + axis * (0.15F * size),
                   .along = axis * std::cos(rise) + up * std::sin(rise),
                   .up = axis * std::sin(rise) - up * std::cos(rise),
                   .length = corolla_.length * size,
                   .width = 0.85F * size * widening_,
                   .fold = mix(1.25F, -0.15F + 0.35F * signed_field(draws, 0), open),
                   .curl = mix(-0.4F, 0.7F, open)},
                  petal_region());
        const Vec3 forward = glm::normalize(axis - up * (0.3F * open));
        for (const float side : {-1.F, 1.F})
            add_blade({.foot = foot,
                       .along = glm::normalize(forward + right * (0.3F * side)),
                       .up = glm::normalize(right * side - forward * 0.3F),
                       .length = 0.8F * size,
                       .width = 0.42F * size,
                       .fold = -0.5F,
                       .curl = 0.62F},
                      flower_layout::petal(0));
        if (detail < Detail::modelled) return;
        draft_.add_surface({5, 2}, Sides::meet, [&](Vec2 cell) {
            return SurfacePoint{
                place_of(Vec2(mix(0.04F, 0.14F, std::sqrt(cell.y)), 0.24F * cell.y) * size,
                         kTau * cell.x),
                flower_layout::kSepal.uv_at({0.5F, 0.3F * cell.y + 0.1F})};
        });
    }

    // It swells into the calyx.
    void add_own_pedicel() {
        constexpr float kRadius = 0.017F;  // These two are in its sizes.
        constexpr float kCalyx = 0.05F;
        const float length = glm::distance(pose_.foot - pose_.pedicel, foot);
        if (length + glm::length(pose_.ray) <= (detail >= Detail::small ? 0.2F : 1.2F) * size)
            return;
        const float radius = kRadius * size + 0.005F * length;
        const float calyx = organ_.sepals > 0 || is_joined() ? kCalyx : 0;
        add_pedicel(draft_, pose_,
                    {foot, axis, radius, std::max(calyx * size / radius, 1.F),
                     flower_layout::kSepal.uv_at({0.5F, 0.3F})},
                    detail);
    }

    MeshDraft& draft_;
    const OrganPose& pose_;
    const Organ& organ_;
    const Corolla& corolla_;
    bool is_green_;
    float openness_;
    float widening_;
};

}  // namespace

int petals_of(const LayerSpec& layer) {
    constexpr int kFewest = 3;
    return layer.look.lobes > 0 && layer.organ.flower != FlowerForm::pea
               ? std::max(layer.look.lobes, kFewest)
               : kCorollas.at(static_cast<std::size_t>(layer.organ.flower)).petals;
}

void add_flower(MeshDraft& draft, const OrganPose& pose, const LayerSpec& layer, Detail detail) {
    FlowerMesher(draft, pose, frame_of(pose, layer, detail)).add();
}

}  // namespace tw
