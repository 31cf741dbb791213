#include "render/passes/figure.h"

#include "core/scene/figure.h"

namespace tw {
namespace {

// At the crown's edge, in the tree's own plane so that perspective does not mislead.
Vec3 standing_place(const Composition& composition) {
    if (composition.plantings.empty()) return Vec3(0);
    const Tree& tree = *composition.plantings[0].tree;
    const Vec3 edge = tree.geometry.bounds.upper;
    // A climber's plane is inside its wall.
    if (tree.document.is_climber()) return {edge.x, 0, edge.z + 0.4F};
    return {0.85F * edge.x + 0.6F, 0, 0};
}

void draw_plain(DrawContext& context, bool depth_only, const std::shared_ptr<const Mesh>& shape,
                Colour colour, Vec3 place) {
    using namespace gl::feature;
    const Composition& composition = context.shot.composition;
    const gl::Features shading =
        draws_lines(composition.settings.view) ? kUnlit : lighting_features(context.shot) & ~kSnow;
    const gl::Uniforms uniforms = context.resources.programs.use(
        "surface", depth_only ? kDepthOnly | (shading & kCloseShadows) : shading | kPlain);
    uniforms.set("plain_colour", to_linear(colour));
    uniforms.set("occlusion_scale", Vec3(0));
    context.set_line_width(1);
    const GpuMesh& mesh = context.resources.mesh(shape);
    const Instance instance{place, 1, {0, 0, 0, 1}};
    context.draw(mesh, 0, mesh.index_count, {&instance, 1});
}

}  // namespace

Box figure_bounds(const Composition& composition) {
    const Vec3 feet = standing_place(composition);
    return Box{feet, feet + kUp * kFigureHeight}.grown(0.3F);
}

void schedule_figure(DrawContext& context, bool depth_only) {
    if (context.shot.transparent || !context.shot.composition.scene.figure) return;
    context.schedule.add([&context, depth_only] {
        static const auto kFigure = std::make_shared<const Mesh>(make_figure());
        draw_plain(context, depth_only, kFigure, rgb(0xc8552e),
                   standing_place(context.shot.composition));
    });
}

}  // namespace tw
