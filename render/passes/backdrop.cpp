#include "render/passes/backdrop.h"

#include "core/scene/daylight.h"
#include "render/passes/grass_grids.h"
#include "render/tiles.h"

namespace tw {
namespace {

constexpr int kSectors = 8;  // Around the horizon.
constexpr float kNoBareFoot = 1e-6F;

// Grass would hide the roots, and a small green plant would be lost against it.
float bare_foot_of(const Composition& composition) {
    if (composition.lone_tree() == nullptr) return kNoBareFoot;
    const Tree& tree = *composition.lone_tree();
    if (tree.document.is_climber() || has_ground(tree.document)) return kNoBareFoot;
    const Wood wood = aged_wood(tree.document);
    const float foot = tree.skeleton->nodes_of(tree.skeleton->stems[0])[0].radius;
    const Vec3 size = tree.geometry.bounds.size();
    constexpr float kLeastBed = 0.55F;
    const float bed =
        std::max((is_trunkless(tree.document) ? 0.62F : 0.45F) * std::min(size.x, size.z),
                 kLeastBed) *
        smoothstep(3, 1.3F, size.y);
    return std::max({wood.roots > 0 ? foot * (1 + 0.45F * wood.root_reach) : 0, bed, kNoBareFoot});
}

// The least and most x and z of the grounds that lie so low that grass would come through them.
Vec4 paved_area_of(const Composition& composition) {
    const Tree* tree = composition.lone_tree();
    Box area;
    for (const Body& body :
         tree == nullptr ? std::span<const Body>() : tree->environment->set.bodies) {
        const Box& box = body.bounds();
        const bool lies_on_meadow = box.lower.y > tree->environment->set.level + 1e-3F;
        if (lies_on_meadow && box.size().y < std::min(box.size().x, box.size().z) / 2)
            area.add(box);
    }
    return area.empty() ? Vec4(0) : Vec4(area.lower.x, area.lower.z, area.upper.x, area.upper.z);
}

bool is_studio(const DrawContext& context) {
    return context.shot.composition.scene.backdrop == Backdrop::studio;
}

// A software driver runs both sides of every branch, so what is absent is compiled out.
gl::Features meadow_features(const Shot& shot) {
    using namespace gl::feature;
    const Composition& composition = shot.composition;
    return (lighting_features(shot) & ~kBands) | (composition.scene.aridity > 0 ? kArid : 0) |
           (bare_foot_of(composition) > kNoBareFoot ? kLitter : 0);
}

gl::Uniforms prepare(DrawContext& context, std::string_view shader, gl::Features features) {
    context.resources.bind(gl::Unit::noise, noise_tile());
    const Composition& composition = context.shot.composition;
    const gl::Uniforms uniforms = context.resources.programs.use(
        shader, features | (is_studio(context) ? gl::feature::kStudio : 0));
    glBindVertexArray(context.no_vertices.id());
    // Only a tree that stands alone darkens the ground beneath it.
    const Tree* lone = composition.lone_tree();
    uniforms.set("occlusion_scale", Vec3(0));
    uniforms.set("bare_foot", bare_foot_of(composition));
    if (lone != nullptr) {
        const Tree& tree = *lone;
        context.resources.bind(tree.occlusion);
        uniforms.set("occlusion_corner", tree.occlusion->box.lower +
                                             composition.plantings[0].transforms->front().position);
        uniforms.set("occlusion_scale", 1.F / tree.occlusion->box.size());
    }
    return uniforms;
}

}  // namespace

void schedule_sky(DrawContext& context) {
    context.schedule.add_in_bands([&context] {
        const Composition& composition = context.shot.composition;
        const gl::Uniforms uniforms =
            prepare(context, "sky", composition.sky() ? gl::feature::kPanorama : 0);
        if (const std::shared_ptr<const Panorama> own = composition.sky()) {
            context.resources.bind(own);
            uniforms.set("panorama_turn", turn_of(composition.scene, *own));
            uniforms.set("panorama_gain", composition.scene.sky_strength);
        }
        glDrawArrays(GL_TRIANGLES, 0, 3);
        if (is_studio(context) || composition.sky()) return;
        prepare(context, "hills", 0).set("sectors", kSectors);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 2 * (kSectors + 1));
    });
}

void schedule_ground(DrawContext& context) {
    context.schedule.add_in_bands([&context] {
        const gl::Features features = meadow_features(context.shot);
        if ((features & (gl::feature::kArid | gl::feature::kLitter)) != 0)
            context.resources.bind(gl::Unit::height, ground_cover_tile());
        prepare(context, "ground", features).set("sectors", kSectors);
        glDrawArrays(GL_TRIANGLES, 0, 3 * kSectors);
    });
}

void schedule_grass(DrawContext& context) {
    if (is_studio(context)) return;
    for (const GrassGrid& grid : grass_grids(context.shot)) {
        context.schedule.add([grid, &context] {
            const gl::Uniforms uniforms =
                prepare(context, "grass",
                        meadow_features(context.shot) |
                            (is_windy(context.shot.composition) ? gl::feature::kWind : 0) |
                            (grid.is_near ? gl::feature::kFlowers : 0));
            uniforms.set("grid_centre", grid.centre);
            uniforms.set("grid_width", grid.width);
            uniforms.set("paved", paved_area_of(context.shot.composition));
            uniforms.set("grid_side", grid.side);
            uniforms.set("blade_scale", grid.blade_scale);
            glMultiDrawArrays(GL_TRIANGLES, grid.first_corners.data(), grid.corner_counts.data(),
                              static_cast<GLsizei>(grid.first_corners.size()));
        });
    }
}

}  // namespace tw
