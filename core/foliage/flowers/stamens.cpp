#include "core/foliage/flowers/stamens.h"

#include "core/foliage/flowers/flower_layout.h"
#include "core/foliage/seat.h"

namespace tw {
namespace {

using flower_layout::kAnther;
using flower_layout::kFilament;

Vec3 outward_of(const Androecium& own, float azimuth) {
    return own.up * std::cos(azimuth) + glm::cross(own.axis, own.up) * std::sin(azimuth);
}

bool is_column(const Androecium& own) {
    return own.radius == 0 && !own.is_in_tube;
}

void add_tufts(MeshDraft& draft, const Androecium& own, int tufts) {
    const float lean = own.radius == 0 ? 0.04F : own.is_in_tube ? 0.12F : 0.4F;
    const float width = std::min(own.length, (own.radius == 0 ? 0.1F : 0.26F) * own.size);
    for (int tuft = 0; tuft < tufts; ++tuft) {
        const float azimuth = kTau * (static_cast<float>(tuft) / static_cast<float>(tufts) +
                                      unit_field(own.draws, 1));
        draft.add_surface({1, 1}, Sides::free, [&](Vec2 cell) {
            return SurfacePoint{
                own.foot + own.axis * (own.length * cell.y) +
                    outward_of(own, azimuth) * (own.radius + lean * own.length * cell.y) +
                    outward_of(own, azimuth + kPi / 2) * ((cell.x - 0.5F) * width),
                flower_layout::kStamens.uv_at(cell)};
        });
    }
}

// A quadratic curve.
struct Filament {
    Vec3 foot;
    Vec3 control;
    Vec3 tip;
    float radius;

    Vec3 at(float t) const { return mix(mix(foot, control, t), mix(control, tip, t), t); }
};

void add_filament(MeshDraft& draft, const Filament& own, glm::ivec2 cells) {
    const Vec3 along = normalize_or(own.tip - own.foot, kUp);
    draft.add_surface(cells, Sides::meet, [&](Vec2 cell) {
        return SurfacePoint{
            own.at(cell.y) + radial_of(along, kTau * cell.x) * (own.radius * (1 - cell.y / 3)),
            kFilament};
    });
}

// `half` runs from its middle to one end.
void add_anther(MeshDraft& draft, Vec3 middle, Vec3 half, float radius, int sides) {
    const Vec3 along = normalize_or(half, kUp);
    draft.add_surface({sides, sides - 1}, Sides::meet, [&](Vec2 cell) {
        return SurfacePoint{middle - half * std::cos(kPi * cell.y) +
                                radial_of(along, kTau * cell.x) * (radius * std::sin(kPi * cell.y)),
                            kAnther};
    });
}

// As a hibiscus has: the anthers crowd below the style's five knobs.
void add_column(MeshDraft& draft, const Androecium& own) {
    constexpr int kAnthers = 26;
    constexpr int kStigmas = 5;
    const Filament column{own.foot, own.foot + own.axis * (own.length / 2),
                          own.foot + (own.axis + 0.25F * random_offset(own.draws)) * own.length,
                          0.017F * own.size};
    add_filament(draft, column, {6, 5});
    for (int index = 0; index < kAnthers + kStigmas; ++index) {
        const float t = std::min(0.62F + 0.3F * static_cast<float>(index) / kAnthers, 1.F);
        const Vec3 way = outward_of(own, kGoldenAngle * static_cast<float>(index)) +
                         own.axis * (index < kAnthers ? 0.3F : 2);
        const Vec3 tip = column.at(t) + way * (0.045F * own.size);
        draft.add_spike(column.at(t), tip, 0.005F * own.size, kFilament);
        add_anther(draft, tip, way * (0.005F * own.size), 0.009F * own.size, 3);
    }
}

// A few long ones sweep down and then up together, as a lily's do. Many short ones fan out.
void add_free_stamens(MeshDraft& draft, const Androecium& own, Detail detail) {
    constexpr int kMany = 16;
    constexpr int kOfLily = 6;
    const bool is_few = own.is_in_tube || own.petals == kOfLily;
    const int count =
        is_few ? std::min(own.petals + (own.petals == kOfLily ? 0 : 3), kMany) : kMany;
    const float anther = own.size * (own.is_in_tube ? 0.035F : is_few ? 0.06F : 0.028F);
    for (int index = 0; index < count; ++index) {
        const Key draws = derive(own.draws, SeatDraw::node, index);
        const Vec3 out =
            outward_of(own, kTau * static_cast<float>(index) / static_cast<float>(count));
        const float length = own.length * mix(0.75F, 1.1F, unit_field(draws, 3));
        const Vec3 foot = own.foot + out * (own.is_in_tube ? 0 : own.radius);
        const Vec3 sweep = own.is_in_tube ? own.up * (0.1F * length) : Vec3(0);
        const float lean = own.is_in_tube ? 0.12F
                           : is_few       ? 0.25F
                                          : 0.3F + 0.45F * static_cast<float>(index % 2);
        const Vec3 tip =
            foot + (own.axis + out * lean + 0.05F * random_offset(draws)) * length + sweep;
        add_filament(draft,
                     {foot, foot + own.axis * (0.7F * length) - sweep, tip, 0.009F * own.size},
                     {3, detail == Detail::close ? 5 : 2});
        add_anther(draft, tip, (own.axis * 0.7F + 0.6F * random_offset(draws)) * anther,
                   0.017F * own.size, detail == Detail::close ? 5 : 3);
    }
}

}  // namespace

void add_stamens(MeshDraft& draft, const Androecium& own, Detail detail) {
    if (detail < Detail::fine)
        add_tufts(draft, own, own.is_in_tube ? 2 : detail == Detail::small ? 3 : 4);
    else if (is_column(own))
        add_column(draft, own);
    else
        add_free_stamens(draft, own, detail);
}

}  // namespace tw
