#include "core/document/explore/planting.h"

#include "core/document/explore/layer_edits.h"

namespace tw {
namespace {

void give_roots(Wood& wood) {
    constexpr int kUsualRoots = 6;
    if (wood.roots == 0 && wood.prop_roots == 0) wood.roots = kUsualRoots;
    wood.fused = true;
}

void make_climber(Document& document, const SceneShape& support) {
    constexpr float kMostDensity = 9;
    constexpr float kBareOfPost = 0.7F;
    document.become_climber();
    if (support.form == ShapeForm::pergola || support.form == ShapeForm::arch)
        document.climber = {.age = 10,
                            .yearly = 1.4F,
                            .grip = Grip::twines,
                            .spacing = 0.2F,
                            .spread = 0.8F,
                            .bare = kBareOfPost * support.size.y,
                            .girth = 0.006F};
    document.drawn.clear();
    document.grove.clear();
    std::erase_if(document.shapes, [](const SceneShape& shape) { return !shape.is_of_set(); });
    for (Layer& layer : document.layers) {
        OnWood& wood = layer.wood;
        if (layer.on != kTheWood || wood.bearer == Bearer::generator) continue;
        layer.shown = layer.shown && !wood.has_vines();
        fit_to_climber(wood);
        wood.density = std::min(wood.density, kMostDensity);
    }
}

}  // namespace

Document with_shape(Document document, const SceneShape& shape) {
    if (shape.is_touched() && shape.is_mesh()) {
        const auto replaced = std::erase_if(document.shapes, [&](const SceneShape& own) {
            return own.role == shape.role && !own.is_mesh();
        });
        // What was chosen on the old one means nothing on this.
        if (replaced > 0) {
            document.direction.spot = Vec3(0);
            if (document.is_climber()) document.grove.clear();
            std::erase_if(document.strokes,
                          [](const Stroke& stroke) { return stroke.lies_on_surface(); });
            std::erase_if(document.drawn, [](const DrawnStem& stem) { return stem.on_surface; });
        }
    }
    if (!document.is_climber() && shape.role == ShapeRole::ground) give_roots(document.wood);
    if (!document.is_climber() && shape.role == ShapeRole::support) make_climber(document, shape);
    document.shapes.push_back(shape);
    return document;
}

}  // namespace tw
