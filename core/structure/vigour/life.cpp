#include "core/structure/vigour/life.h"

#include "core/base/limits.h"
#include "core/structure/vigour/allocation.h"
#include "core/structure/vigour/buds.h"
#include "core/structure/vigour/shoots.h"
#include "core/structure/vigour/survey.h"

namespace tw::vigour {
namespace {

// A trunk thickens by the crown that it has, beside the one that it could have had.
void thicken_trunks(Stand& stand) {
    constexpr float kOfGrove = 0.85F;
    constexpr float kLeast = 0.1F;
    std::vector<Vec2> crowns(stand.trunks.size(), Vec2(0));  // Its height and its light.
    float most_light = 1e-6F;
    const bool is_free = crowns.size() == 1 && !stand.trunks[0].is_managed;
    for (const Bud& bud : std::span(stand.buds).first(is_free ? 0 : stand.buds.size())) {
        const Internode& node = stand.wood[bud.node];
        Vec2& crown = crowns[node.trunk];
        crown = {std::max(crown.x, node.tip.y), crown.y + bud.light};
        most_light = std::max(most_light, crown.y);
    }
    for (std::size_t index = 0; index < crowns.size(); ++index) {
        Trunk& trunk = stand.trunks[index];
        const auto radius_at = [&](float age) {
            return growth::trunk_radius(stand.growth, std::max(age - trunk.planted, 0.F));
        };
        const float gain = radius_at(stand.end) - radius_at(stand.start);
        const float share =
            (trunk.is_managed ? std::clamp(1.3F * crowns[index].x / trunk.room.height, kLeast, 1.F)
                              : 1) *
            (crowns.size() > 1 ? kOfGrove * std::sqrt(std::sqrt(crowns[index].y / most_light)) : 1);
        trunk.last_thriving = trunk.thriving;
        trunk.thriving += Vec2(share, 1) * gain;
    }
}

}  // namespace

void Life::flush() {
    constexpr float kYearsOfRegrowth = 5;  // For so long after a cut, no flush lasts over a year.
    Stand& stand = stand_;
    ++stand.flush;
    stand.start = stand.end;
    const float usual = growth::end_of_flush(stand.growth, stand.start) - stand.start;
    const float years =
        stand.start - cuts_.last_date() < kYearsOfRegrowth ? std::min(usual, 1.F) : usual;
    stand.end = stand.start + years;
    stand.pace = years / usual;
    for (Trunk& trunk : stand.trunks)
        trunk.room = CrownRoom(stand.growth, std::max(stand.end - trunk.planted, 0.01F));
    constexpr std::size_t kLarge = 2500;  // In internodes.
    stand.is_large = stand.wood.size() > kLarge && cuts_.last_date() < 0;
    stand.drops.assign(stand.wood.size(), Vec3(0));
    if (!stand.is_large || stand.flush % 2 == 0) {
        survey(stand);
        stand.weigh();
        allocate(stand);
    }
    wake_old_wood(stand);
    for (std::size_t index = 0; index < stand.trunks.size(); ++index) {
        // A cut can end a flush early, and the next then covers some of the same years.
        if (const float planted = stand.trunks[index].planted;
            planted >= stand.start && planted < stand.end &&
            std::ranges::count(stand.wood, index, &Internode::trunk) == 0)
            germinate(stand, static_cast<std::uint8_t>(index));
    }
    extend_shoots(stand);
    std::erase_if(stand.buds, [](const Bud& bud) { return bud.is_dead; });
    thicken_trunks(stand);
}

// The tree is then as it was shown at that age.
void Life::end_flush_at(float age) {
    const float grown = stand_.grown_at(age);
    const Buffer<Vec3> tips = stand_.tips_at(grown);
    for (std::size_t index = 0; index < tips.size(); ++index) stand_.wood[index].tip = tips[index];
    for (Trunk& trunk : stand_.trunks)
        trunk.thriving = mix(trunk.last_thriving, trunk.thriving, grown);
    stand_.start = stand_.end = age;
    stand_.drops.clear();
}

Result<> Life::grow_to(float age) {
    for (;;) {
        if (const float cut = cuts_.next_date(); cut <= std::min(age, stand_.end)) {
            end_flush_at(cut);
            cuts_.make_next(stand_);
        } else if (stand_.end < age) {
            flush();
        } else {
            return {};
        }
        if (Result<> fits = check_limit(kShootLimit, stand_.wood.size()); !fits) return fits;
    }
}

}  // namespace tw::vigour
