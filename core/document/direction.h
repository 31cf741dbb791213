// What an artist asks of a tree of any generator. core/document/table/direction_rows.cpp explains
// each field.
#pragma once

#include <array>
#include <string>

#include "core/base/curve.h"
#include "core/base/key.h"
#include "core/base/polyline.h"
#include "core/document/cut_dates.h"

namespace tw {

// In metres from the tree's foot, of anything that is drawn or placed.
inline constexpr float kMostPlace = 1000;

// Factors on one level's stems, by how far along its parent each stands.
struct LevelCurves {
    Curve length;
    Curve angle;
    Curve thickness;
    Curve density;
    Curve droop;

    bool operator==(const LevelCurves&) const = default;
};

// Changes to the finished crown. Unlike a generator's settings, a small one moves no limb far.
struct CrownForm {
    float width = 1;
    float spire = 0;
    float lift = 0;
    float droop = 0;
    float density = 1;
};

enum class OwnWood { all, trunk, none };

struct Direction {
    static constexpr int kCurvedLevels = 3;

    Vec3 spot{0};
    CrownForm crown;
    float lean = 0;
    float lean_towards = 90;
    std::array<LevelCurves, kCurvedLevels> curves;  // From level 1. Deeper ones reuse the last.
    OwnWood own_wood = OwnWood::all;
    bool above_ground = true;
    float fullness = 1;

    const LevelCurves& curves_at(int level) const {
        return curves[std::min(level, kCurvedLevels) - 1];
    }
};

enum class DrawnKind { limb, trunk, root };
enum class Mirror { none, left_right, front_back };

struct DrawnStem {
    Key key = 0;
    DrawnKind kind = DrawnKind::limb;
    Key host = 0;
    Polyline path;
    float thickness = 1;
    float branches = 1;
    float reach = 1;
    float bare = 0.25F;
    bool on_surface = false;
    Mirror mirror = Mirror::none;

    bool operator==(const DrawnStem&) const = default;
};

enum class ShapeRole {
    crown,
    obstacle,
    neighbour,
    trellis,
    pad,
    shears,
    ground,
    support,
    direction,
    attractor,
    twist
};
enum class ShapeForm { box, sphere, cone, cylinder, rock, arch, pergola };
enum class MeshUp { usual, y, z };
enum class MeshUnit { metres, guessed, centimetres, millimetres, inches, feet };
enum class Finish { plain, stone, brick, timber };

struct SceneShape {
    ShapeRole role = ShapeRole::crown;
    ShapeForm form = ShapeForm::box;
    std::string mesh;
    MeshUp up = MeshUp::usual;
    Vec3 position{0};
    Vec3 size{1};
    float scale = 1;
    float turn = 0;
    float looseness = 0;
    int wires = 0;
    bool shown = true;
    CutDates when;
    bool pollards = false;
    MeshUnit unit = MeshUnit::metres;
    Finish finish = Finish::plain;
    // These four are a force's.
    float strength = 1;
    Vec3 direction = kUp;
    int least_level = 0;
    int most_level = 255;

    // A pad is filled as a crown is, but leaves the rest of the tree as it was.
    bool confines() const { return role == ShapeRole::crown || role == ShapeRole::trellis; }
    bool holds_crown() const { return confines() || role == ShapeRole::pad; }
    bool cuts() const { return role == ShapeRole::shears; }
    bool has_wires() const { return role == ShapeRole::trellis && wires > 0; }
    bool is_touched() const { return role == ShapeRole::ground || role == ShapeRole::support; }
    bool is_force() const { return role >= ShapeRole::direction; }
    // It keeps its place when the plant is moved or resized.
    bool is_of_set() const {
        return is_touched() || role == ShapeRole::obstacle || role == ShapeRole::neighbour;
    }
    bool can_be_seen() const {
        return is_touched() || role == ShapeRole::obstacle || role == ShapeRole::trellis;
    }
    bool is_mesh() const { return !mesh.empty() && role != ShapeRole::trellis && !is_force(); }
    Quat rotation() const { return glm::angleAxis(turn * kDegree, kUp); }
    // Of a trellis, from its middle. The wires are evenly spaced, with half a space at each end.
    float wire_height(int wire) const {
        return size.y * ((static_cast<float>(wire) + 0.5F) / static_cast<float>(wires) - 0.5F);
    }
    bool operator==(const SceneShape&) const = default;
};

enum class Brush { prune, thin, thicken, kill, moss, invite, bar };

struct Stroke {
    Brush brush = Brush::prune;
    Polyline path;
    Vec3 eye{0, 0, 100};
    float radius = 0.5F;
    float strength = 0.6F;
    bool through = true;
    CutDates when;

    // It tells a climber where to grow, and was painted on what that climbs.
    bool lies_on_surface() const { return brush == Brush::invite || brush == Brush::bar; }
    bool operator==(const Stroke&) const = default;
};

// The pictures whose outline the tree takes.
struct OutlinePictures {
    std::string front;
    std::string side;
    float depth = 1;
    float looseness = 0;
};

// A loop that is painted onto that outline.
struct OutlineLoop {
    Polyline path;
    bool is_side = false;
    bool erases = false;

    bool operator==(const OutlineLoop&) const = default;
};

}  // namespace tw
