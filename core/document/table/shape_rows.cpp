// The list of shapes: crowns, the set, shears and forces.
#include "core/base/limits.h"
#include "core/document/table/cut_date_rows.h"
#include "core/document/table/groups.h"

namespace tw {
namespace {

// clang-format off
constexpr auto kShapeRoles = std::to_array<Choice>({
    {"crown", "Crown"}, {"obstacle", "Obstacle"}, {"neighbour", "Neighbour"}, {"trellis", "Trellis"}, {"pad", "Pad"}, {"shears", "Shears"},
    {"ground", "Ground"}, {"support", "Support"}, {"direction", "Direction"}, {"attractor", "Attractor"}, {"twist", "Twist"}});
constexpr auto kShapeForms = std::to_array<Choice>({
    {"box", "Box"}, {"sphere", "Sphere"}, {"cone", "Cone"}, {"cylinder", "Cylinder"}, {"rock", "Rock"}, {"arch", "Arch"}, {"pergola", "Pergola"}});
constexpr auto kMeshUps = std::to_array<Choice>({{"usual", "As its format has it"}, {"y", "Y"}, {"z", "Z"}});
constexpr auto kMeshUnits = std::to_array<Choice>({
    {"m", "Metres"}, {"guess", "Guessed"}, {"cm", "Centimetres"}, {"mm", "Millimetres"}, {"in", "Inches"}, {"ft", "Feet"}});
constexpr auto kFinishes = std::to_array<Choice>({{"plain", "Plain"}, {"stone", "Stone"}, {"brick", "Brick"}, {"timber", "Timber"}});
// clang-format on

const char* if_trellis(const Document& document, int index) {
    return document.shapes[index].role == ShapeRole::trellis ? "A trellis is flat." : nullptr;
}

const char* if_mesh(const Document& document, int index) {
    return document.shapes[index].is_mesh() ? "The mesh gives the shape." : nullptr;
}

const char* unless_mesh(const Document& document, int index) {
    return document.shapes[index].is_mesh() ? nullptr : "It has no mesh.";
}

const char* unless_shears(const Document& document, int index) {
    return document.shapes[index].cuts() ? nullptr : "It makes no cut.";
}

const char* unless_force(const Document& document, int index) {
    return document.shapes[index].is_force() ? nullptr : "It is no force.";
}

const char* unless_formed(const Document& document, int index) {
    return document.shapes[index].is_force() ? "A force is round." : if_trellis(document, index);
}

const char* unless_seen(const Document& document, int index) {
    return document.shapes[index].can_be_seen() ? nullptr : "It is never drawn.";
}

}  // namespace

// clang-format off
void add_shape_list(TableOf<Document>& table) {
    ListOf<Document>& list = add_list<&Document::shapes>(table, "shapes", kMostShapes, stage::kSkeleton, {
        {.key = "role", .label = "Role", .field = &SceneShape::role, .choices = kShapeRoles,
         .help = "The tree fills a crown, keeps out of an obstacle or a neighbour, and is trained along a trellis. A neighbour lets some light through. A pad is filled too, but leaves the rest of the tree alone. Shears cut off all that is outside them. The plant stands on a ground, and a climber grows over a support. The last three are forces."},
        {.key = "form", .label = "Form", .field = &SceneShape::form, .choices = kShapeForms,
         .idle = [](const Document& d, int i) { return d.shapes[i].is_mesh() ? if_mesh(d, i) : unless_formed(d, i); }, .help = "Its shape, unless it has a mesh."},
        {.key = "mesh", .label = "Mesh", .field = &SceneShape::mesh, .extensions = mesh_extensions(), .idle = unless_formed,
         .help = "Your own shape, in metres, with the tree's foot at the origin. A crown's may have holes, but must surround some space."},
        {.key = "up", .label = "Up axis", .field = &SceneShape::up, .choices = kMeshUps, .idle = unless_mesh,
         .help = "Of its mesh. glTF and FBX files state their own, and an OBJ has Y up. An STL or PLY has Z up, unless Y leaves less of it under the ground."},
        {.key = "unit", .label = "Unit", .field = &SceneShape::unit, .choices = kMeshUnits, .idle = unless_mesh,
         .help = "Of its mesh. A guess goes by the mesh's size, and also turns an OBJ that seems to have Z up."},
        {.key = "position", .label = "Position", .field = &SceneShape::position, .range = {-kMostPlace, kMostPlace}, .slider = {-10, 10}, .help = "Of its middle, or of a mesh's origin, in metres."},
        {.key = "size", .label = "Size", .field = &SceneShape::size, .range = {0.01, 1000}, .slider = {0.1, 20}, .idle = if_mesh, .help = "Its width, height and depth, in metres. That of a force is its reach."},
        {.key = "scale", .label = "Scale", .field = &SceneShape::scale, .range = {0.0001, 1000}, .slider = {0.1, 4}, .unit = Unit::times,
         .idle = unless_mesh, .help = "Of its mesh, beside what its unit gives."},
        {.key = "turn", .label = "Turn", .field = &SceneShape::turn, .range = {-360, 360}, .slider = {-180, 180}, .unit = Unit::degrees, .help = "About the vertical."},
        {.key = "looseness", .label = "Looseness", .field = &SceneShape::looseness, .range = {0, 1},
         .idle = [](const Document& d, int i) { return d.shapes[i].holds_crown() ? nullptr : "It holds no crown."; },
         .help = "At 0 the crown is clipped tight, like a hedge. At 1 it billows and straggles."},
        {.key = "wires", .label = "Wires", .field = &SceneShape::wires, .range = {0, 20}, .slider = {0, 8},
         .idle = [](const Document& d, int i) { return d.shapes[i].role == ShapeRole::trellis ? nullptr : "It is no trellis."; },
         .help = "A pair of arms is trained along each. With none, the tree fans out over the whole plane."},
        {.key = "shown", .label = "In pictures", .field = &SceneShape::shown,
         .idle = unless_seen,
         .help = "It is drawn beside the tree. It is never exported."},
        {.key = "finish", .label = "Finish", .field = &SceneShape::finish, .choices = kFinishes, .idle = unless_seen, .help = "How it is drawn, wherever it has no colours of its own."},
        {.key = "strength", .label = "Strength", .field = &SceneShape::strength, .range = {-10, 10}, .slider = {-2, 2}, .idle = unless_force,
         .help = "Below 0 it acts the other way, so that an attractor repels."},
        {.key = "direction", .label = "Direction", .field = &SceneShape::direction, .range = {-1, 1},
         .idle = [](const Document& d, int i) { return d.shapes[i].role == ShapeRole::attractor ? "It draws towards its middle." : unless_force(d, i); },
         .help = "The way that it bends stems, or the axis of a twist."},
        {.key = "least_level", .label = "From level", .field = &SceneShape::least_level, .range = {0, 255}, .slider = {0, 5}, .idle = unless_force, .help = "The first level of stems that it bends. The trunk is 0."},
        {.key = "most_level", .label = "To level", .field = &SceneShape::most_level, .range = {0, 255}, .slider = {0, 5}, .idle = unless_force, .help = "The last level that it bends."},
        {.key = "pollards", .label = "To knuckles", .field = &SceneShape::pollards,
         .idle = [](const Document& d, int i) { return answers(d, d.shapes[i].when) ? unless_shears(d, i) : "It is no cut that the tree answers."; },
         .help = "The first cut keeps only the main limbs, and each later one takes every shoot back to their ends."},
    });
    add_cut_date_rows<&Document::shapes, unless_shears>(list);
}
// clang-format on

}  // namespace tw
