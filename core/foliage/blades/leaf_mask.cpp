#include "core/foliage/blades/leaf_mask.h"

#include <span>

#include "core/base/image/paint.h"
#include "core/base/key.h"
#include "core/foliage/blades/leaf_design.h"

namespace tw {
namespace {

// The part of the design's plane that a mask shows.
struct Window {
    float half_width = 0;
    float bottom = 0;
    float top = 0;

    void add(Vec2 point) {
        half_width = std::max(half_width, std::abs(point.x));
        bottom = std::min(bottom, point.y);
        top = std::max(top, point.y);
    }
    // A clear border keeps an atlas's leaves apart. The stalk runs off the bottom.
    Window padded() const {
        return {half_width * 1.04F + 0.01F, bottom, top + 0.02F * (top - bottom)};
    }
    Vec2 size() const { return {2 * half_width, top - bottom}; }
    Vec2 point_at(Vec2 uv) const { return Vec2(-half_width, bottom) + uv * size(); }
    Vec2 uv_of(Vec2 point) const { return (point - Vec2(-half_width, bottom)) / size(); }
    float texel(int side) const {
        return std::sqrt(size().x * size().y) / static_cast<float>(side);
    }
};

Vec2 right_of(Vec2 direction) {
    return {direction.y, -direction.x};
}

// How far back the edge sweeps at this distance from the midrib, as a share of the length.
float sweep(const Blade& blade, float across) {
    return blade.notch * std::sqrt(std::min(across / blade.half_width, 1.F));
}

Window window_of(const LeafDesign& design) {
    Window window;
    for (const Blade& blade : design.blades) {
        constexpr int kSteps = 40;
        for (int step = 0; step <= kSteps; ++step) {
            const float t = static_cast<float>(step) / kSteps;
            const float across = blade.half_width_at(t);
            const float back = sweep(blade, across);
            const Vec2 spine = blade.origin + blade.direction() *
                                                  (blade.length * (t - back) / (1 - back * 0.999F));
            for (const float side : {-across, across})
                window.add(spine + right_of(blade.direction()) * side);
        }
    }
    for (const Petiole& stalk : design.stalks) window.add(stalk.from);
    return window.padded();
}

// One blade at one point. Distances are in leaf lengths.
struct BladeSample {
    float distance = kHuge;  // Negative inside.
    float midrib = 0;
    float side_vein = 0;
    float shade = 1;
};

// Side veins leave the midrib unevenly, curve towards the tip, and fork twice before the margin.
// Returns the distance to the nearest, in their spacings, and its share of a full vein's width.
Vec2 nearest_branching_vein(const Blade& blade, Vec2 local) {
    const float out = std::abs(local.x) / blade.half_width;
    const float phase = (local.y - std::abs(local.x) * (0.6F + 0.3F * out * out)) *
                        static_cast<float>(blade.side_veins) / blade.length;
    Vec2 nearest(1, 1);
    for (int step = -1; step <= 1; ++step) {
        const int vein = round_to_int(phase) + step;
        const Key draws = derive(blade.individual, local.x > 0 ? 1 : 2, vein + 64);
        const float course = static_cast<float>(vein) + 0.22F * signed_field(draws, 0) +
                             0.3F * out * signed_field(draws, 1);
        const float first = out - mix(0.3F, 0.6F, unit_field(draws, 2));
        const float second = out - mix(0.55F, 0.8F, unit_field(draws, 3));
        for (const Vec3 branch : {Vec3(course, 1, 1), Vec3(course - 1.1F * first, 0.6F, first),
                                  Vec3(course + 1.2F * second, 0.5F, second)}) {
            if (branch.z > 0 && std::abs(phase - branch.x) < nearest.x)
                nearest = {std::abs(phase - branch.x), branch.y};
        }
    }
    return nearest;
}

BladeSample sample_blade(const Blade& blade, Vec2 local, float tooth_depth, float texel) {
    const float across = std::abs(local.x);
    const float back = sweep(blade, across);
    const float t = back + (1 - back) * local.y / blade.length;
    float width = blade.half_width_at(t);
    if (blade.teeth > 0) {
        const float saw = t * static_cast<float>(blade.teeth + 1);
        const float depth =
            tooth_depth * std::min(blade.length / static_cast<float>(blade.teeth), 0.6F * width);
        width -= depth * (1 - (saw - std::floor(saw)));
    }
    const float beyond = std::max({0.F, -t, t - 1}) * blade.length;
    BladeSample sample{.distance =
                           beyond > 0 ? std::hypot(across, beyond) + texel : across - width};
    if (sample.distance > texel) return sample;

    const auto line = [&](float distance, float half_width) {
        return saturate((half_width - distance) / texel + 0.5F) * saturate(2 * half_width / texel);
    };
    sample.midrib =
        blade.midrib > 0 && local.y > 0 ? line(across, 0.009F * blade.midrib * (1.1F - t)) : 0;
    // One half catches a little more light, as on a leaf that is not quite flat.
    sample.shade = blade.shade * (local.x > 0 ? 1.05F : 0.95F);
    if (blade.side_veins > 0) {
        const float spacing = blade.length / static_cast<float>(blade.side_veins);
        const float phase = (local.y - across * (0.75F + 0.5F * across / blade.length)) / spacing +
                            (local.x > 0 ? 0.35F : 0);
        const Vec2 vein = blade.individual > 0 ? nearest_branching_vein(blade, local)
                                               : Vec2(std::abs(phase - std::round(phase)), 1);
        const float from_vein = vein.x;
        sample.side_vein =
            0.6F * line(0.75F * from_vein * spacing,
                        0.003F * vein.y * blade.midrib * (1.2F - across / blade.half_width));
        sample.shade *= 0.94F + 0.24F * from_vein;
    }
    return sample;
}

void draw_stalks(std::span<const Petiole> stalks, Vec2 point, float texel, LeafTexel& out) {
    for (const Petiole& stalk : stalks) {
        const Vec2 run = stalk.to - stalk.from;
        const float t =
            saturate(glm::dot(point - stalk.from, run) / std::max(glm::dot(run, run), 1e-12F));
        const float half_width = std::max(stalk.half_width * (1.15F - 0.3F * t), 0.6F * texel);
        const float cover =
            saturate((half_width - glm::distance(point, stalk.from + run * t)) / texel + 0.5F);
        float& marking = stalk.woody ? out.wood : out.vein;
        marking = std::max(marking, cover * (stalk.woody ? 1.F : 2.F));
        out.cover = std::max(out.cover, cover);
    }
}

LeafMask draw_design(const LeafDesign& design, const Window& window, int side) {
    const float texel = window.texel(side);
    std::vector<Vec2> directions;
    directions.reserve(design.blades.size());
    for (const Blade& blade : design.blades) directions.push_back(blade.direction());
    return paint(side, side, [&](int x, int y) {
        const Vec2 point = window.point_at((Vec2(x, y) + 0.5F) / static_cast<float>(side));
        const float margin = design.webbing + 2 * texel;
        BladeSample nearest;
        float distance = kHuge;
        float midrib = 0;
        for (std::size_t i = 0; i < directions.size(); ++i) {
            const Blade& blade = design.blades[i];
            const Vec2 local(glm::dot(point - blade.origin, right_of(directions[i])),
                             glm::dot(point - blade.origin, directions[i]));
            if (std::abs(local.x) > blade.half_width + margin || local.y > blade.length + margin ||
                local.y < -2 * blade.notch * blade.length - margin) {
                continue;
            }
            const BladeSample sample = sample_blade(blade, local, design.tooth_depth, texel);
            // A smooth minimum rounds the bays between lobes.
            const float overlap =
                std::max(design.webbing - std::abs(distance - sample.distance), 0.F);
            distance = std::min(distance, sample.distance) -
                       square(overlap) / (6 * design.webbing + 1e-9F);
            midrib = std::max(midrib, sample.midrib);
            if (sample.distance < nearest.distance) nearest = sample;
        }
        LeafTexel out{saturate(0.5F - distance / texel),
                      design.webbing > 0 ? mix(1.F, nearest.shade, 0.4F) : nearest.shade,
                      std::max(midrib, nearest.side_vein)};
        draw_stalks(design.stalks, point, texel, out);
        return out;
    });
}

struct Stamp {
    Vec2 foot;
    Vec2 direction;
    float scale;
    float shade;
};

struct Sprig {
    std::vector<Petiole> twigs;
    std::vector<Stamp> leaves;
};

// Leaves alternate along one shoot or, when they are many, along side shoots too.
Sprig arrange_sprig(int count, const Window& leaf) {
    Sprig sprig{.twigs = {{{0, 0}, {0, 0.8F}, 0.006F, true}}};
    const int side_shoots = count < 10 ? 0 : std::min(count / 5, 6);
    for (int i = 0; i < side_shoots; ++i) {
        const float along = static_cast<float>(i) / static_cast<float>(side_shoots);
        const Vec2 foot(0, 0.1F + 0.45F * along);
        const Vec2 way = Blade{.angle = 0.72F * static_cast<float>(i % 2 * 2 - 1)}.direction();
        sprig.twigs.push_back({foot, foot + way * (0.46F - 0.16F * along), 0.004F, true});
    }
    const auto shoots = static_cast<int>(sprig.twigs.size());
    const float length =
        std::min(0.55F, 0.62F / std::sqrt(static_cast<float>(count) *
                                          std::max(leaf.size().x / leaf.size().y, 0.3F)));
    for (int i = 0; i < count; ++i) {
        const Key draws = derive(6, 0, i);
        const Petiole& twig = sprig.twigs[i % shoots];
        const int from_tip = i / shoots;
        const int on_shoot = (count + shoots - 1) / shoots;
        const Vec2 run = twig.to - twig.from;
        const float swing = from_tip == 0 ? 0 : 0.85F * static_cast<float>(from_tip % 2 * 2 - 1);
        sprig.leaves.push_back(
            {twig.to - run * (0.9F * static_cast<float>(from_tip) / static_cast<float>(on_shoot)),
             Blade{.angle = std::atan2(run.x, run.y) + swing + 0.22F * signed_field(draws, 0)}
                 .direction(),
             length / leaf.size().y * (1 + 0.14F * signed_field(draws, 1)),
             1 + 0.2F * signed_field(draws, 2)});
    }
    return sprig;
}

LeafMask draw_sprig(const LeafDesign& design, int count, int side) {
    const Window leaf_window = window_of(design);
    const Sprig sprig = arrange_sprig(count, leaf_window);
    const LeafMask leaf =
        draw_design(design, leaf_window,
                    std::max(16, round_to_int(1.3F * static_cast<float>(side) *
                                              sprig.leaves[0].scale * leaf_window.size().y)));
    Window window;
    for (const Stamp& stamp : sprig.leaves) {
        const Vec2 size = leaf_window.size() * stamp.scale;
        window.add(stamp.foot + stamp.direction * size.y);
        for (const float across : {-0.5F, 0.5F}) {
            for (const float along : {0.3F, 0.75F}) {
                window.add(stamp.foot + stamp.direction * (along * size.y) +
                           right_of(stamp.direction) * (across * size.x));
            }
        }
    }
    window = window.padded();
    return paint(side, side, [&](int x, int y) {
        const Vec2 point = window.point_at((Vec2(x, y) + 0.5F) / static_cast<float>(side));
        LeafTexel out;
        draw_stalks(sprig.twigs, point, window.texel(side), out);
        for (const Stamp& stamp : sprig.leaves) {
            const Vec2 offset = (point - stamp.foot) / stamp.scale;
            const Vec2 uv =
                leaf_window.uv_of({glm::dot(offset, right_of(stamp.direction)),
                                   glm::dot(offset, stamp.direction) + leaf_window.bottom});
            if (std::min(uv.x, uv.y) < 0 || std::max(uv.x, uv.y) > 1) continue;
            const LeafTexel& over = leaf.nearest(uv);
            if (over.cover == 0) continue;
            const float cover = over.cover + out.cover * (1 - over.cover);
            const float t = over.cover / cover;
            out = {cover, mix(out.shade, over.shade * stamp.shade, t), mix(out.vein, over.vein, t),
                   mix(out.wood, over.wood, t)};
        }
        return out;
    });
}

}  // namespace

LeafMask draw_leaf_mask(const LeafLook& look, int side, unsigned individual) {
    LeafDesign design = design_leaf(look);
    for (unsigned index = 0;
         Blade & blade : individual > 0 ? std::span(design.blades) : std::span<Blade>()) {
        const Key draws = derive(individual, 8, index);
        blade.individual = individual + 16 * index++;
        blade.widest *= 1 + 0.13F * signed_field(draws, 0);
        blade.tip_power *= 1 + 0.15F * signed_field(draws, 1);
        if (index == 1) continue;
        blade.length *= 1 + 0.09F * design.unevenness * signed_field(draws, 2);
        blade.angle += 0.05F * signed_field(draws, 3);
    }
    return look.sprig > 1 ? draw_sprig(design, look.sprig, side)
                          : draw_design(design, window_of(design), side);
}

}  // namespace tw
