#include "core/foliage/bodies/body_mesh.h"

#include "core/foliage/bodies/skins.h"
#include "core/foliage/pedicels.h"
#include "core/foliage/seat.h"

namespace tw {
namespace {

// A body of revolution, which may be flattened, ribbed and bent.
class TurnedBody {
public:
    TurnedBody(const OrganPose& pose, const Organ& organ, Detail detail)
        : axis_(pose),
          organ_(organ),
          // Few sides must stand further out to cover as much.
          radius_(pose.width / 2 * (detail > Detail::plain ? 1 : 1.1F)) {
        axis_.curl = organ.bend * kDegree;
        axis_.twist = 0;
    }

    // `v` runs from pole to pole, evenly over a ball. A round fruit is dimpled at both ends.
    Vec2 profile(float v) const {
        const float dimple = organ_.kind == OrganKind::fruit && organ_.cup == 0
                                 ? 0.16F * smoothstep(0.7F, 1, organ_.width)
                                 : 0;
        const float bluntness = organ_.kind == OrganKind::column
                                    ? std::clamp(0.75F * organ_.width, 0.2F, 0.8F)
                                : organ_.width < 0.5F ? 0.5F
                                                      : 1;
        const float t = share_at(v);
        const float hollow =
            dimple * (std::exp(-square(v * 6)) - std::exp(-square((1 - v) * 7)) - 1);
        return {radius_ * std::pow(std::max(std::sin(kPi * v), 0.F), bluntness) *
                    (1 + 0.9F * organ_.taper * (0.5F - t)) * contour_at(organ_, t),
                t + hollow};
    }

    static float share_at(float v) { return (1 - std::cos(kPi * v)) / 2; }

    // From 1 on a rib to 0 in a groove. A cactus has sharp ribs, and a fruit sharp grooves.
    float crest_at(float u) const {
        const float wave = std::abs(std::cos(kPi * u * static_cast<float>(organ_.ribs)));
        return organ_.kind == OrganKind::column ? wave * wave * wave : std::sqrt(wave);
    }

    Vec3 point_at(float u, float v, float swelling = 1) const {
        constexpr float kLopsided = 0.05F;
        constexpr float kDeepestGroove = 0.45F;
        const Vec2 own = profile(v);
        const BladePoint middle = point_on(axis_, {0.5F, own.y});
        const float groove = organ_.kind == OrganKind::cone
                                 ? 0
                                 : kDeepestGroove * organ_.rib_depth * (1 - crest_at(u));
        const float depth = organ_.kind == OrganKind::cone ? 1 : organ_.depth;
        return middle.position +
               (middle.face * (depth * std::cos(kTau * u)) + middle.across * std::sin(kTau * u)) *
                   (own.x * swelling * (1 - groove) *
                    (1 + kLopsided * std::sin(kTau * u + 3 * v + kTau * unit_field(axis_.key, 0)) *
                             std::sin(5 * v + kTau * unit_field(axis_.key, 1))));
    }

    Vec3 normal_at(float u, float v) const {
        constexpr float kStep = 0.01F;
        return normalize_or(
            glm::cross(normalize_or(point_at(u + kStep, v) - point_at(u - kStep, v), kUp),
                       point_at(u, saturate(v + kStep)) - point_at(u, saturate(v - kStep))),
            axis_.along);
    }

private:
    OrganPose axis_;
    const Organ& organ_;
    float radius_;
};

// Each is a wedge on the golden spiral, whose end lifts from the cone as that opens.
void add_scales(MeshDraft& draft, const TurnedBody& cone, const Organ& organ, float core,
                Detail detail) {
    const float fineness = detail == Detail::small ? 0.5F : 1;
    const int count = round_to_int(fineness * std::clamp(34 / organ.width, 40.F, 130.F));
    const float step = 1 / static_cast<float>(count);
    const float half_width = 1.05F * std::sqrt(step / (kPi * std::max(organ.width, 0.1F))) * 0.8F;
    const float rise = 2.2F * std::sqrt(step * kPi * organ.width) * mix(1.F, 0.45F, organ.scales);
    const auto v_at = [](float t) {
        return std::acos(1 - 2 * std::clamp(t, 0.005F, 0.995F)) / kPi;
    };
    for (int index = 0; index < count; ++index) {
        const float t = (static_cast<float>(index) + 0.5F) * step;
        const float u = kGoldenAngle / kTau * static_cast<float>(index);
        const auto at = [&](Vec2 offset, float swelling, Vec2 on_scale) {
            return SurfacePoint{
                cone.point_at(u + offset.x * half_width, v_at(t + offset.y * rise), swelling),
                scale_uv(on_scale)};
        };
        const SurfacePoint foot = at({0, -0.8F}, 0.9F * core, {0, 0.1F});
        const SurfacePoint under = at({0, 0.1F}, 0.9F * core, {0, 0.1F});
        const SurfacePoint left = at({-1, 0.1F}, mix(core, 1.F, 0.75F), {-0.5F, 0.55F});
        const SurfacePoint right = at({1, 0.1F}, mix(core, 1.F, 0.75F), {0.5F, 0.55F});
        const SurfacePoint boss = at({0, -0.05F}, 1.04F, {0, 0.7F});
        const SurfacePoint tip = at({0, 0.4F}, 1.04F, {0, 0.8F});
        for (const auto& corners : {std::array{foot, boss, left},
                                    {foot, right, boss},
                                    {boss, tip, left},
                                    {boss, right, tip},
                                    {left, tip, under},
                                    {tip, right, under}})
            draft.add_triangle(corners);
    }
}

void add_cup(MeshDraft& draft, const TurnedBody& fruit, float cup, glm::ivec2 cells) {
    constexpr float kSwelling = 1.14F;
    const float rim = std::acos(1 - 2 * cup) / kPi;
    cells.y = cells.y / 2 + 1;
    draft.add_surface(cells, Sides::meet, [&](Vec2 cell) {
        // The last row turns in to meet the fruit.
        const float v =
            rim *
            std::min(cell.y * static_cast<float>(cells.y) / static_cast<float>(cells.y - 1), 1.F);
        return SurfacePoint{fruit.point_at(cell.x, v, cell.y == 1 ? 0.95F : kSwelling),
                            {cell.x, 0.95F * TurnedBody::share_at(v)}};
    });
}

void add_calyx(MeshDraft& draft, const TurnedBody& fruit, const OrganPose& pose, float size) {
    constexpr int kSepals = 5;
    const Vec3 end = fruit.point_at(0, 1);
    const Vec3 along = normalize_or(end - fruit.point_at(0, 0), pose.along);
    for (int sepal = 0; sepal < kSepals; ++sepal) {
        const Vec3 out = radial_of(along, kTau * static_cast<float>(sepal) / kSepals);
        draft.add_spike(end - along * (0.05F * pose.length),
                        end + (along + out * 0.8F) * (0.6F * size * pose.width),
                        0.2F * size * pose.width, kCalyxUv);
    }
}

void add_spines_on_ribs(MeshDraft& draft, const TurnedBody& column, const OrganPose& pose,
                        const Organ& organ, Detail detail) {
    constexpr int kRowsWithoutRibs = 8;
    const int ribs = organ.ribs > 0 ? organ.ribs : kRowsWithoutRibs;
    for (int index = 0; index < ribs * organ.spines; ++index) {
        const int rib = index % ribs;
        const int row = index / ribs;
        const float u = static_cast<float>(rib) / static_cast<float>(ribs);
        const float even = (static_cast<float>(row) + 0.5F * static_cast<float>(rib % 2) + 0.3F) /
                           static_cast<float>(organ.spines);
        // Even in height on a tall column, and even in angle on a ball.
        const float v =
            mix(std::acos(1 - 2 * even) / kPi, mix(0.15F, 0.99F, even), saturate(organ.width));
        const Key key = derive(pose.key, SeatDraw::side, index);
        const float own =
            saturate(v + 0.2F * signed_field(key, 1) / static_cast<float>(organ.spines));
        add_areole(
            draft,
            {column.point_at(u, own), column.normal_at(u, own),
             organ.spine_length * pose.length / organ.length, square(1 - even), key,
             organ.kind == OrganKind::fruit},
            organ.kind == OrganKind::fruit && detail == Detail::modelled ? Detail::small : detail);
    }
}

}  // namespace

float contour_at(const Organ& organ, float t) {
    constexpr float kRounding = 0.05F;
    return (organ.contour.at(t - kRounding) + 2 * organ.contour.at(t) +
            organ.contour.at(t + kRounding)) /
           4;
}

void add_areole(MeshDraft& draft, const Areole& areole, Detail detail) {
    constexpr ByDetail<int> kSpines{0, 1, 3, 7, 7, 11};
    constexpr float kSlimness = 0.022F;
    constexpr float kCurve = 0.22F;
    const Vec3 place = areole.place;
    const Vec3 normal = areole.normal;
    const float length = areole.length;
    const int count = round_to_int(
        areole.spine_share * static_cast<float>(kSpines.at(static_cast<std::size_t>(detail))));
    const float radius = kSlimness * length * (detail == Detail::plain ? 3.5F : 1);
    const float cushion = 0.0012F + 0.075F * std::min(length, 0.025F);
    const Vec2 felt = areole.is_on_fruit ? kCalyxUv : spine_uv(mix(0.85F, 1.F, areole.age));
    if (detail == Detail::small)
        draft.add_spike(place - normal * (cushion / 4), place + normal * cushion, 1.5F * cushion,
                        felt);
    if (detail > Detail::small)
        draft.add_surface(
            detail >= Detail::fine ? glm::ivec2(7, 2) : glm::ivec2(6, 1), Sides::meet,
            [&](Vec2 cell) {
                const float rise = kPi / 2 * cell.y;
                return SurfacePoint{
                    place + (radial_of(normal, kTau * cell.x) * (1.4F * std::cos(rise)) +
                             normal * (0.55F * std::sin(rise) - 0.15F)) *
                                cushion,
                    felt};
            });
    for (int spine = 0; spine < count; ++spine) {
        const Key draws = derive(areole.key, SeatDraw::node, spine);
        const Vec3 out =
            radial_of(normal, kGoldenAngle * static_cast<float>(spine) +
                                  kTau * unit_field(areole.key, 0) + 0.5F * signed_field(draws, 1));
        const Vec3 way =
            glm::normalize(normal * mix(0.25F, 1.4F, square(unit_field(draws, 2))) + out);
        const Vec3 run = way * (length * mix(0.4F, 1.1F, unit_field(draws, 0)));
        const Vec2 uv = areole.is_on_fruit
                            ? felt
                            : spine_uv(saturate(areole.age + 0.3F * signed_field(draws, 3)));
        if (detail < Detail::fine) {
            draft.add_spike(place, place + run, radius, uv);
            continue;
        }
        // It keeps its girth for most of its length, and curves back towards the skin.
        draft.add_surface({3, 2}, Sides::meet, [&](Vec2 cell) {
            return SurfacePoint{
                place + run * cell.y + normal * (kCurve * length * cell.y * (1 - cell.y)) +
                    radial_of(way, kTau * cell.x) * (0.8F * radius * (1 - square(cell.y))),
                uv};
        });
    }
}

void add_body(MeshDraft& draft, const OrganPose& pose, const LayerSpec& layer, Detail detail) {
    constexpr ByDetail<glm::ivec2> kCells{{{4, 3}, {6, 5}, {8, 6}, {14, 12}, {14, 12}, {40, 32}}};
    constexpr ByDetail<int> kSidesARib{0, 2, 2, 4, 4, 6};
    const Organ& organ = layer.organ;
    const auto level = static_cast<std::size_t>(detail);
    const bool is_column = organ.kind == OrganKind::column;
    const bool has_scales = organ.kind == OrganKind::cone && detail >= Detail::small;
    glm::ivec2 cells = kCells.at(has_scales ? 1 : level);
    if (organ.ribs > 0 && organ.kind != OrganKind::cone && kSidesARib.at(level) > 0)
        cells.x = organ.ribs * std::max(kSidesARib.at(level), cells.x / organ.ribs / 2 * 2);
    const TurnedBody body(pose, organ, detail);
    const float core = has_scales ? mix(0.86F, 0.3F, organ.scales) : 1;
    const std::size_t first = draft.vertices.size();
    draft.add_surface(cells, Sides::meet, [&](Vec2 cell) {
        const float t = TurnedBody::share_at(cell.y);
        const Vec2 uv =
            has_scales ? scale_uv({0, 0.1F})
            : is_column
                ? flesh_uv(pose.cell,
                           {0.5F + body.crest_at(cell.x) * (organ.ribs > 0 ? 0.5F : 0), 0.9F * t})
                : Vec2(cell.x, t);
        return SurfacePoint{body.point_at(cell.x, cell.y, core), uv};
    });
    if (has_scales) add_scales(draft, body, organ, core, detail);
    if (organ.kind == OrganKind::fruit && detail > Detail::lightest) {
        if (organ.cup > 0) add_cup(draft, body, organ.cup, cells);
        if (organ.calyx > 0 && detail >= Detail::small) add_calyx(draft, body, pose, organ.calyx);
    }
    if (organ.kind != OrganKind::cone) add_spines_on_ribs(draft, body, pose, organ, detail);
    if (!is_column && detail >= Detail::plain && pose.pedicel != Vec3(0))
        add_pedicel(
            draft, pose,
            {pose.foot + pose.along * (0.1F * pose.length), pose.along,
             std::max(0.04F * pose.width, 0.006F * glm::length(pose.pedicel)), 1.5F, kPedicelUv},
            detail);
    draft.set_openness(first, pose.openness);
}

}  // namespace tw
