// How bark lies on wood: along the grain, on every stem of a tree.
#pragma once

#include "core/document/document.h"

namespace tw {

// Living bark ages from the twig's to the foot's. Each has a sheet: a texture that repeats.
enum class Bark : std::uint8_t { trunk, limb, twig, foot, dead, sawn };
inline constexpr std::size_t kBarks = 6;

template <class T>
struct ByBark : std::array<T, kBarks> {
    T& operator[](Bark bark) { return this->at(static_cast<std::size_t>(bark)); }
    const T& operator[](Bark bark) const { return this->at(static_cast<std::size_t>(bark)); }
};

// How one stem's surface lies on a sheet.
struct Grain {
    Vec2 per_metre;
    float least_span;
    float most_span;

    // The repeats around it. Where that is not a whole number, it has a seam along one side.
    float span(float radius) const {
        return std::min(std::max(kTau * radius * per_metre.x, least_span), most_span);
    }
    Grain on_sheet(Vec2 repeats) const {
        return {per_metre * repeats, least_span * repeats.x, most_span * repeats.x};
    }
};

struct BarkLayout {
    glm::ivec2 tiles{1};  // In the trunk's sheet.
    Vec2 size{1};         // Of that sheet, in metres.
    // Of each sheet in that one. They are whole, so what meets around a stem on one does on all.
    ByBark<Vec2> repeats{{Vec2(1), Vec2(1), Vec2(1), Vec2(1), Vec2(1), Vec2(1)}};
    bool is_regular = false;
    bool has_limb_bark = false;  // Without it, limbs and trunk have one sheet.

    // On the trunk's sheet. `girth` is the stem's radius near its foot.
    Grain grain_of(float girth) const;
    // The size in metres of the sheet on such a stem. Thin wood has split into smaller pieces.
    Vec2 size_on(float girth) const;
};

BarkLayout bark_layout(const Document& document);

inline constexpr float kTwigSheet = 0.15F;  // About its size, in metres.

}  // namespace tw
