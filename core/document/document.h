// Everything that a preset stores. A tree is a pure function of it.
#pragma once

#include <string>
#include <vector>

#include "core/document/climber.h"
#include "core/document/direction.h"
#include "core/document/edits.h"
#include "core/document/generator.h"
#include "core/document/growth.h"
#include "core/document/layers.h"
#include "core/document/looks.h"
#include "core/document/lsystem.h"
#include "core/document/scan.h"
#include "core/document/scene.h"
#include "core/document/style.h"
#include "core/document/trunkless.h"
#include "core/document/weber_penn.h"
#include "core/document/wood.h"

namespace tw {

// core/document/table/lod_rows.cpp explains each.
struct LodSettings {
    std::vector<int> budgets{20000, 8000, 3000};
    int full_budget = 2000000;
    float density = 1;
    float wood_share = 0.35F;
    float protected_height = 0;
    int card_corners = 4;
    int texture_size = 2048;
    int billboard_size = 256;
    int bones = 128;
};

// Where the gallery shows a preset.
enum class PlantGroup {
    other,
    broadleaf,
    conifer,
    tropical,
    garden,
    study,
    shrub,
    flower,
    grass,
    succulent,
    climber
};
enum class Climate { any, cold, temperate, mediterranean, arid, tropical };
enum class Stature { any, low, medium, tall, towering };

// Defaults are part of the preset format: a file that omits a value gets the one given here.
// File names are absolute in memory, and relative to the preset on disk.
struct Document {
    std::string name = "Untitled";
    std::string description;
    std::string species;
    PlantGroup group = PlantGroup::other;
    Climate climate = Climate::any;
    Stature stature = Stature::any;
    Generator generator = Generator::weber_penn;
    int seed = 1;
    float season = 0.4F;
    float tremble = 1;
    WeberPenn weber_penn;
    Growth growth;
    std::vector<GroveTrunk> grove;
    LSystem lsystem;
    Climber climber;
    Trunkless trunkless;
    ScannedWood scan;
    std::vector<StemEdit> edits;
    std::vector<EarlierCut> earlier_cuts;
    Direction direction;
    std::vector<DrawnStem> drawn;
    std::vector<SceneShape> shapes;
    std::vector<Stroke> strokes;
    OutlinePictures outline;
    std::vector<OutlineLoop> loops;
    MeshSettings mesh;
    Wood wood;
    BarkLook bark;
    std::vector<Layer> layers{generators_leaves()};
    Stylisation style;
    LodSettings lod;
    Scene scene;
    std::vector<Companion> companions;
    std::vector<SavedView> views;
    Forest forest;
    RenderSettings render;

    // Whether what it grows on gives it its form, and it has no trunk or crown of its own.
    bool is_climber() const { return generator == Generator::climber; }
    void become_climber() { generator = Generator::climber; }
    // Whether the generator has to place leaves.
    bool has_plain_leaves() const {
        return std::ranges::any_of(
            layers, [](const Layer& layer) { return layer.is_on(Bearer::generator); });
    }
};

inline bool has_outline(const Document& document) {
    return !document.outline.front.empty() || !document.outline.side.empty() ||
           std::ranges::count(document.loops, false, &OutlineLoop::erases) > 0;
}

// Whether it is made to fill a volume.
inline bool fills_crown(const Document& document) {
    return has_outline(document) || std::ranges::any_of(document.shapes, &SceneShape::holds_crown);
}

// Whether all of its crown is in such volumes.
inline bool is_confined(const Document& document) {
    return has_outline(document) || std::ranges::any_of(document.shapes, &SceneShape::confines);
}

inline bool has_ground(const Document& document) {
    return std::ranges::count(document.shapes, ShapeRole::ground, &SceneShape::role) > 0;
}

inline bool has_vines(const Document& document) {
    return std::ranges::any_of(document.layers, &Layer::grows_vines);
}

inline bool has_scan(const Document& document) {
    return !document.scan.wood.empty() && !document.is_climber();
}

// Whether that scan is only a trunk, from whose cut ends the species grows on.
inline bool has_scanned_trunk(const Document& document) {
    return has_scan(document) && document.scan.has_cut_ends;
}

inline bool has_textured_trunk(const Document& document) {
    return has_scanned_trunk(document) && !document.scan.trunk.empty();
}

inline bool wears_trunks_bark(const Document& document) {
    return has_textured_trunk(document) && document.scan.matches_bark &&
           document.bark.image.empty();
}

inline bool has_drawn_trunk(const Document& document) {
    return std::ranges::count(document.drawn, DrawnKind::trunk, &DrawnStem::kind) > 0;
}

// Whether its wood is all drawn or trained, and the species only clothes it.
inline bool is_all_drawn(const Document& document) {
    return std::ranges::any_of(document.shapes, &SceneShape::has_wires) ||
           (has_drawn_trunk(document) && document.direction.own_wood == OwnWood::none);
}

inline bool is_directed(const Document& document) {
    return !document.shapes.empty() || !document.drawn.empty() || has_outline(document);
}

inline bool is_species(const Document& document) {
    return document.generator == Generator::growth && document.growth.architecture.is_on;
}

// Whether it answers cuts, wind and neighbours as it grows.
inline bool has_history(const Document& document) {
    return is_species(document) && document.growth.architecture.by_vigour;
}

inline bool is_trunkless(const Document& document) {
    return document.generator == Generator::trunkless;
}

// What the Essentials of a plant with no trunk multiply its layers by. They are 1 on any other.
inline Trunkless layer_factors_of(const Document& document) {
    return is_trunkless(document) ? document.trunkless : Trunkless();
}

// 0 unless it grows year by year.
inline float age_of(const Document& document) {
    if (document.is_climber()) return document.climber.age;
    return document.generator == Generator::growth ? document.growth.age : 0;
}

// Whether a cut is made as it grows, and not on the finished tree.
inline bool answers(const Document& document, const CutDates& cut) {
    return has_history(document) && !has_scan(document) && cut.is_dated();
}

// Its wood, with all that wear and the years add.
inline Wood aged_wood(const Document& document) {
    const Growth& growth = document.growth;
    Wood wood = document.wood;
    if (document.is_climber())
        return {.slope = wood.slope,
                .downhill = wood.downhill,
                .moss = wood.moss,
                .damp_side = wood.damp_side};
    if (is_species(document) && !has_scan(document))
        wood =
            at_stage_of_life(wood, growth.maturity_at(growth.age), growth.antiquity_at(growth.age));
    return aged(wood);
}

// Whether its thick wood is one surface, which its age and any scar or break also call for.
inline bool is_fused(const Document& document) {
    if (document.style.is_on() || document.is_climber()) return false;
    return aged_wood(document).fused || std::ranges::any_of(document.edits, &StemEdit::is_wound);
}

}  // namespace tw
