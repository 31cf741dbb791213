// The sway of a vertex in one UV set of whole numbers that half precision holds exactly.
// data/engines/sway.glsl unpacks it.
#pragma once

#include "core/export/scene/wind_data.h"
#include "core/tree/tree.h"

namespace tw {

class CompactWind {
public:
    explicit CompactWind(const Tree& tree);

    Vec2 at(Vec3 position, Anchor anchor, float flutter) const;

    WindUniforms uniforms() const;

private:
    struct Limb {
        const Sway* sway = nullptr;
        float reach = 0;    // Metres from each foot, times the flexibility up to there.
        float squares = 0;  // Of the same terms.
        float trunk_along = 0;
    };

    Limb limb_at(Vec3 position, Anchor anchor) const;

    const Tree& tree_;
    bool has_one_trunk_;  // Otherwise each trunk sways as a limb does.
    float most_reach_ = 1e-6F;
    float swing_ = 1;       // Stems that swing out of step partly cancel, and leave this share.
    float trunk_bend_ = 0;  // Its flexibility for each metre of height.
};

}  // namespace tw
