// The smooth shape of one thick limb, before its furrows and scars: a stem and the forks that carry
// it on. A place on it is a turn around it, from 0 to 1, and a distance along it.
#pragma once

#include <vector>

#include "core/structure/skeleton.h"

namespace tw {

struct Section {
    Vec3 position;
    float radius;
    float arc;
    Vec3 tangent;
    Vec3 side;  // Where a turn of 0 points. It spirals with the grain.
    Anchor anchor;
    float bare_radius;  // Without its collar. The grain follows this.
    Vec3 pressed{0};    // Out of the stone that flattens it, and 1 long where that does fully.

    Vec3 outward(float turn) const;
    float turn_towards(Vec3 way) const;
};

struct Buttress {
    Vec3 bearing;
    float reach;  // Both in metres.
    float height;
};

// Where another limb leaves this one, or once did. The wood swells, and its grain flows round.
struct Socket {
    Vec2 place;
    float radius;
    float strength;  // 0 for a fork as thick as the limb itself.
};

// Where a knot, burl or hollow was placed by hand.
struct LimbMark {
    std::size_t edit;  // Of the document's.
    float arc;
    float gall;  // The radius of its swelling, or 0.

    float gall_at(float along) const {
        constexpr float kHalfLength = 1.4F;  // In those radii.
        return gall > 0 ? gall * std::exp(-square((along - arc) / (kHalfLength * gall))) : 0;
    }
};

enum class LimbEnd { tip, sawn, broken };

struct Limb {
    std::vector<Section> sections;  // At least two.
    Key key = 0;
    int host = -1;  // The limb that it grows on.
    float host_arc = 0;
    float exit_arc = 0;     // Its own, where it comes out of that.
    float host_radius = 0;  // There.
    LimbEnd end = LimbEnd::tip;
    bool is_root = false;
    float fluting = 0;
    float lobes = 0;
    float lobe_depth = 0;
    float girth = 0;  // Its radius near its foot, above any flare.

    Vec3 ground_normal = kUp;  // These two are a trunk's.
    std::vector<Buttress> buttresses;
    std::vector<Socket> sockets;
    std::vector<LimbMark> marks;
    std::vector<float> fine_arcs;  // Of scars that need small faces to have any shape.

    float length() const { return sections.back().arc; }
    Section at(float arc) const;
    float radius_at(const Section& section, float turn) const;
    Vec3 point_at(Vec2 place) const;
};

// Finds points on one limb. Each search starts where the last ended, so they should be near it.
class LimbProbe {
public:
    LimbProbe(const Limb& limb, float arc);

    struct Found {
        Vec2 place;
        float clearance;  // Above the surface. Negative inside.
    };
    Found find(Vec3 point);
    // The same clearance, but quicker and only roughly right for a point that is well clear.
    float clearance(Vec3 point);

private:
    Section section_beside(Vec3 point);
    Found measure(const Section& section, Vec3 point) const;

    const Limb* limb_;
    std::size_t section_;
};

}  // namespace tw
