#include "core/foliage/blades/sprig.h"

#include "core/base/image/paint.h"
#include "core/base/key.h"

namespace tw {
namespace {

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

}  // namespace

LeafMask draw_sprig(const LeafMask& leaf, const Window& leaf_window, int count, int side) {
    const Sprig sprig = arrange_sprig(count, leaf_window);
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
    LeafMask twigs(side, side);
    draw_stalks(sprig.twigs, window, twigs);
    return paint(side, side, [&](int x, int y) {
        const Vec2 point = window.point_at((Vec2(x, y) + 0.5F) / static_cast<float>(side));
        LeafTexel out = twigs.at(x, y);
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
            out = {cover,
                   mix(out.shade, over.shade * stamp.shade, t),
                   mix(out.vein, over.vein, t),
                   mix(out.wood, over.wood, t),
                   0,
                   over.exposure,
                   right_of(stamp.direction) * over.slope.x + stamp.direction * over.slope.y};
        }
        return out;
    });
}

}  // namespace tw
