// Spreads what a family bears along and around it, a batch at a time.
#pragma once

#include <functional>

#include "core/base/lanes.h"
#include "core/structure/weber_penn/family.h"

namespace tw::weber_penn {

// A key's four fields, as one child or leaf uses them.
enum Field : unsigned { kPlace, kDown, kRoll, kOther };

// One child or leaf.
struct Place {
    Vec3 position;
    float z;
    Quat frame;
    std::uint32_t family;  // Both within the brood.
    std::uint32_t stem;
};

struct Places {
    static constexpr std::size_t kSize = 128;

    Lanes<Place, kSize> places{};
    std::array<Key, kSize> keys{};
    std::size_t count = 0;  // The rest hold stale values, which are not used.
};

// The turn about the parent from one child to the next.
struct Spiral {
    float roll = 0;
    std::uint32_t ordinal = 0;

    static float step(const Level& level, Key key) {
        return level.rotate + level.rotate_v * signed_field(key, kRoll);
    }
    // A negative `rotate` sets children on either side by turns.
    static float alternating(float step, std::uint32_t ordinal) {
        return (180 + step) * static_cast<float>(static_cast<int>(ordinal % 2) * 2 - 1);
    }
};

// Decides how many each segment bears, and returns the total.
std::size_t count_offspring(const LevelRules& rules, Brood& brood);

// After that, hands them over in order.
void place_offspring(const LevelRules& rules, const Brood& brood,
                     const std::function<void(Places&)>& take);

}  // namespace tw::weber_penn
