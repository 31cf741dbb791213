#include "render/passes/scenery.h"

#include "core/scene/scenery.h"
#include "core/scene/set_in_view.h"
#include "render/tiles.h"

namespace tw {
namespace {

void prepare_scenery(DrawContext& context, const SceneShape& shape, const ShapeSurface& surface,
                     bool depth_only) {
    using namespace gl::feature;
    constexpr Colour kUnpainted = rgb(0x7f786c);
    const Composition& composition = context.shot.composition;
    const gl::Features light = lighting_features(context.shot) & ~kBands;
    const bool is_finished = !surface.colour && shape.finish != Finish::plain;
    const gl::Uniforms uniforms =
        context.resources.programs.use("scenery", depth_only ? kDepthOnly | (light & kCloseShadows)
                                                  : draws_lines(composition.settings.view)
                                                      ? kUnlit
                                                      : light | (is_finished ? kNormalMap : 0));
    const Occlusion& shade = *composition.plantings[0].tree->occlusion;
    context.resources.bind(composition.plantings[0].tree->occlusion);
    uniforms.set("occlusion_corner", shade.box.lower + lift_of(composition));
    uniforms.set("occlusion_scale", 1.F / shade.box.size());
    uniforms.set("plain_colour", to_linear(surface.colour.value_or(kUnpainted)));
    uniforms.set("meadow_height",
                 composition.plantings[0].tree->environment->set.level + lift_of(composition).y);
    uniforms.set("finish", static_cast<int>(shape.finish));
    uniforms.set("has_map", surface.texture ? 1.F : 0.F);
    if (surface.texture) context.resources.bind(gl::Unit::colour, surface.texture);
    context.resources.bind(gl::Unit::noise, noise_tile());
    glDisable(GL_CULL_FACE);
    context.set_line_width(1);
}

}  // namespace

void schedule_scenery(DrawContext& context, bool depth_only) {
    const Tree* tree = tree_in_its_set(context.shot.composition);
    if (tree == nullptr || context.shot.transparent) return;
    for (const Body& body : tree->environment->bodies) {
        if (!is_drawn(body)) continue;
        const SceneShape& shape = body.shape();
        const Quat turn = shape.rotation();
        const Instance place{shape.position + lift_of(context.shot.composition),
                             shape.scale,
                             {turn.x, turn.y, turn.z, turn.w}};
        // The shot keeps the tree, and so these, until it is done.
        for (const ShapeSurface& surface : body.looks()->surfaces) {
            context.schedule.add([&context, &shape, &surface, place, depth_only] {
                prepare_scenery(context, shape, surface, depth_only);
                const GpuMesh& mesh = context.resources.mesh(
                    context.shot.quality.draft ? surface.draft : surface.mesh);
                context.draw(mesh, 0, mesh.index_count, {&place, 1});
            });
        }
    }
}

}  // namespace tw
