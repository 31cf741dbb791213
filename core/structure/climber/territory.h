// Where a vine's shoots may grow, and which of them has been where.
#pragma once

#include <unordered_map>

#include "core/structure/environment/brush_cover.h"
#include "core/structure/environment/environment.h"

namespace tw {

struct VineSite {
    const Surfaces& surfaces;
    const Environment& around;  // For its obstacles, crowns and forces.
    std::span<const Stroke> strokes;
};

class Territory {
public:
    Territory(const VineSite& site, float spacing);

    // By the brush or an obstacle. No stem passes there.
    bool bars(Vec3 point) const;
    // Only a stem from the ground passes where it is not welcome, on its way to where it is.
    bool welcomes(Vec3 point) const;
    // The nearest place in the `index`th region that it was invited to. None if there is none.
    std::optional<Vec3> invitation(Vec3 point, std::size_t index) const;

    bool is_taken(Vec3 point) const { return owners_.contains(cell_of(point)); }
    // Returns whether another shoot was there first.
    bool take(Vec3 point, std::uint32_t shoot) {
        return owners_.try_emplace(cell_of(point), shoot).first->second != shoot;
    }

private:
    Key cell_of(Vec3 point) const;

    const Environment& around_;
    float spacing_;
    std::vector<BrushCover> barred_;
    std::vector<BrushCover> invited_;
    std::vector<const Polyline*> regions_;
    std::unordered_map<Key, std::uint32_t> owners_;
};

}  // namespace tw
