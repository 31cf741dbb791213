#include "core/foliage/flowers/flower_heart.h"

#include "core/foliage/seat.h"

namespace tw {
namespace {

using flower_layout::kAnther;
using flower_layout::kFilament;

struct Androecium : FlowerFrame {
    float length;  // Of a filament.
    float radius;  // Of the ring that they stand on. At 0 they gather in a column.
};

void add_tufts(MeshDraft& draft, const Androecium& own, int tufts) {
    const float lean = own.radius == 0 ? 0.04F : own.is_joined() ? 0.12F : 0.4F;
    const float width = std::min(own.length, (own.radius == 0 ? 0.1F : 0.26F) * own.size);
    for (int tuft = 0; tuft < tufts; ++tuft) {
        const float azimuth = kTau * (static_cast<float>(tuft) / static_cast<float>(tufts) +
                                      unit_field(own.draws, 1));
        draft.add_surface({1, 1}, Sides::free, [&](Vec2 cell) {
            return SurfacePoint{
                own.foot + own.axis * (own.length * cell.y) +
                    own.outward_at(azimuth) * (own.radius + lean * own.length * cell.y) +
                    own.outward_at(azimuth + kPi / 2) * ((cell.x - 0.5F) * width),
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
void add_anther(MeshDraft& draft, Vec3 middle, Vec3 half, float radius, int sides,
                Vec2 uv = kAnther) {
    const Vec3 along = normalize_or(half, kUp);
    draft.add_surface({sides, sides - 1}, Sides::meet, [&](Vec2 cell) {
        return SurfacePoint{middle - half * std::cos(kPi * cell.y) +
                                radial_of(along, kTau * cell.x) * (radius * std::sin(kPi * cell.y)),
                            uv};
    });
}

// As a hibiscus has: the anthers crowd below the style's five knobs.
void add_column(MeshDraft& draft, const Androecium& own) {
    constexpr int kAnthers = 44;
    constexpr int kStigmas = 5;
    const Filament column{own.foot, own.foot + own.axis * (own.length / 2),
                          own.foot + (own.axis + 0.25F * random_offset(own.draws)) * own.length,
                          0.014F * own.size};
    add_filament(draft, column, {8, 8});
    for (int index = 0; index < kAnthers + kStigmas; ++index) {
        const bool is_stigma = index >= kAnthers;
        const Key draws = derive(own.draws, SeatDraw::node, index);
        const float t = is_stigma ? 0.98F : 0.66F + 0.24F * static_cast<float>(index) / kAnthers;
        const Vec3 out = own.outward_at(kGoldenAngle * static_cast<float>(index));
        const Vec3 way =
            (out + own.axis * (is_stigma ? 1.8F : 0.4F) + 0.3F * random_offset(draws)) *
            (0.036F * own.size);
        const Vec3 tip = column.at(t) + way;
        add_filament(draft,
                     {column.at(t), mix(column.at(t), tip, 0.5F) - own.axis * (0.008F * own.size),
                      tip, (is_stigma ? 0.005F : 0.0025F) * own.size},
                     {3, 2});
        const float radius = (is_stigma ? 0.012F : 0.0065F) * own.size;
        add_anther(draft, tip, glm::normalize(way) * radius, radius, is_stigma ? 7 : 5,
                   is_stigma ? kFilament : kAnther);
    }
}

// A few long ones sweep down and then up together, as a lily's do. Many short ones fan out.
void add_free_stamens(MeshDraft& draft, const Androecium& own) {
    const int petals = own.petals;
    const bool is_close = own.detail == Detail::close;
    constexpr int kMany = 16;
    constexpr int kOfLily = 6;
    const bool is_few = own.is_joined() || petals == kOfLily;
    const int count = is_few ? std::min(petals + (petals == kOfLily ? 0 : 3), kMany) : kMany;
    const float anther = own.size * (own.is_joined() ? 0.035F : is_few ? 0.06F : 0.028F);
    for (int index = 0; index < count; ++index) {
        const Key draws = derive(own.draws, SeatDraw::node, index);
        const Vec3 out =
            own.outward_at(kTau * static_cast<float>(index) / static_cast<float>(count));
        const float length = own.length * mix(0.75F, 1.1F, unit_field(draws, 3));
        const Vec3 foot = own.foot + out * (own.is_joined() ? 0 : own.radius);
        const Vec3 sweep = own.is_joined() ? own.up * (0.1F * length) : Vec3(0);
        const float lean = own.is_joined() ? 0.12F
                           : is_few        ? 0.25F
                                           : 0.3F + 0.45F * static_cast<float>(index % 2);
        const Vec3 tip =
            foot + (own.axis + out * lean + 0.05F * random_offset(draws)) * length + sweep;
        add_filament(draft,
                     {foot, foot + own.axis * (0.7F * length) - sweep, tip, 0.009F * own.size},
                     {3, is_close ? 5 : 2});
        add_anther(draft, tip, (own.axis * 0.7F + 0.6F * random_offset(draws)) * anther,
                   0.017F * own.size, is_close ? 5 : 3);
    }
}

}  // namespace

void add_heart(MeshDraft& draft, const FlowerFrame& flower) {
    constexpr ByDetail<glm::ivec2> kCells{{{5, 1}, {6, 1}, {5, 1}, {14, 3}, {8, 2}, {28, 6}}};
    constexpr float kSeenFrom = 0.2F;  // A smaller heart is lost in a plain form.
    if (flower.layer.organ.heart <= (flower.detail <= Detail::plain ? kSeenFrom : 0)) return;
    const float radius = flower.heart_radius();
    // That of a goblet is a tall pistil.
    const float rise =
        radius * (flower.is_goblet() ? 3.5F : mix(0.7F, 0.15F, flower.layer.organ.heart));
    // It closes the throat of a tube.
    const float floor = flower.size * (flower.is_joined() ? 0.4F : 0.02F);
    const auto at = [&](Vec2 cell) {
        const float out_by = std::cos(kPi / 2 * cell.y);
        const float azimuth = kTau * cell.x;
        return SurfacePoint{
            flower.place_of({radius * out_by, floor + rise * (std::sin(kPi / 2 * cell.y) -
                                                              flower.layer.organ.heart *
                                                                  smoothstep(0.6F, 0, out_by))},
                            azimuth),
            flower_layout::heart(flower.layer.organ)
                .uv_at(0.5F + Vec2(std::cos(azimuth), std::sin(azimuth)) * out_by / 2.F)};
    };
    draft.add_surface(kCells.at(static_cast<std::size_t>(flower.detail)), Sides::meet, at);
    if (!flower.is_daisy() || flower.detail < Detail::modelled) return;
    // The outer florets of a disc are open, and stand up from it.
    constexpr float kFloret = 0.0035F;  // Its width in metres, on a large disc.
    const int count = round_to_int(flower.detail == Detail::close
                                       ? std::clamp(square(radius / kFloret), 240.F, 900.F)
                                       : std::clamp(square(radius / kFloret), 60.F, 260.F));
    const float width = radius / std::sqrt(static_cast<float>(count));
    for (int index = 0; index < count; ++index) {
        const float out_by =
            std::sqrt(mix(0.3F, 1.F, static_cast<float>(index) / static_cast<float>(count)));
        const SurfacePoint foot =
            at({kGoldenAngle / kTau * static_cast<float>(index), std::acos(out_by) * 2 / kPi});
        const Vec3 way = flower.axis + (foot.position - flower.foot) * (0.7F * out_by / radius) +
                         0.3F * random_offset(derive(flower.draws, SeatDraw::variant, index));
        draft.add_spike(foot.position, foot.position + way * (1.3F * width), 0.9F * width, foot.uv);
    }
}

void add_stamens(MeshDraft& draft, const FlowerFrame& flower) {
    constexpr float kRingOfHeart = 0.7F;
    if (flower.layer.organ.stamens == 0 || flower.detail < Detail::small) return;
    const Androecium own{flower, flower.open * flower.layer.organ.stamens * flower.size,
                         kRingOfHeart * flower.heart_radius()};
    if (own.detail < Detail::fine)
        add_tufts(draft, own, own.is_joined() ? 2 : own.detail == Detail::small ? 3 : 4);
    else if (own.radius == 0 && !own.is_joined())
        add_column(draft, own);
    else
        add_free_stamens(draft, own);
}

}  // namespace tw
