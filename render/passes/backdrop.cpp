#include "render/passes/backdrop.h"

#include "core/image/paint.h"
#include "core/scene/daylight.h"
#include "core/texture/noise.h"

namespace tw {
namespace {

// Red and green are broad, for clouds and patches; blue is fine; alpha is round heaps.
void upload_noise() {
    constexpr int kSide = 256;
    const Image image = paint(kSide, kSide, [](int x, int y) {
        const Vec2 uv = Vec2(x, y) / float{kSide};
        const auto byte = [](float noise) { return to_byte(0.5F + 0.6F * noise); };
        return Pixel{{byte(fractal_noise(uv, {4, 4}, 5, 1)), byte(fractal_noise(uv, {5, 5}, 5, 2)),
                      byte(fractal_noise(uv, {40, 40}, 3, 3))},
                     to_byte(1 - 1.3F * square(glm::length(cell_noise(uv, {24, 24}, 4).offset)))};
    });
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kSide, kSide, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.cells.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    gl::set_sampling(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT);
}

// A meadow would hide a shrub, which gets a lawn instead. A seedling gets one that is shorter
// still.
float blade_scale_for(const Composition& composition) {
    constexpr float kLawn = 0.33F;
    constexpr float kLeastHeightInMeadow = 9;
    if (composition.plantings.empty()) return 1;
    const float height = composition.plantings[0].tree->geometry.bounds.upper.y;
    return std::clamp(std::min(height / 2, mix(kLawn, 1.F, height / kLeastHeightInMeadow)), 1e-3F,
                      1.F);
}

constexpr float kNoBareFoot = 1e-6F;

// Grass would hide the roots, and a small green plant would be lost against it.
float bare_foot_of(const Tree& tree) {
    const Wood wood = aged_wood(tree.document);
    const float foot = tree.skeleton->nodes_of(tree.skeleton->stems[0])[0].radius;
    const Vec3 size = tree.geometry.bounds.size();
    const float bed = 0.45F * std::min(size.x, size.z) * smoothstep(3, 1.3F, size.y);
    return std::max({wood.roots > 0 ? foot * (1 + 0.45F * wood.root_reach) : 0, bed, kNoBareFoot});
}

bool is_studio(const DrawContext& context) {
    return context.shot.composition.scene.backdrop == Backdrop::studio;
}

}  // namespace

gl::Uniforms Backdrops::prepare(DrawContext& context, std::string_view shader) {
    gl::bind(gl::Unit::noise, GL_TEXTURE_2D, noise_);
    if (!std::exchange(has_noise_, true)) upload_noise();
    const Composition& composition = context.shot.composition;
    gl::Features lighting = lighting_features(composition) & ~gl::feature::kBands;
    if (shader == "sky" || shader == "hills")
        lighting = composition.sky() ? gl::feature::kPanorama : 0;
    const gl::Uniforms uniforms = context.resources.programs.use(
        shader, lighting | (is_studio(context) ? gl::feature::kStudio : 0));
    glBindVertexArray(context.no_vertices.id());
    // Only a tree that stands alone darkens the ground beneath it.
    const Tree* lone = composition.lone_tree();
    uniforms.set("occlusion_scale", Vec3(0));
    uniforms.set("bare_foot", lone != nullptr ? bare_foot_of(*lone) : kNoBareFoot);
    if (lone != nullptr) {
        const Tree& tree = *lone;
        context.resources.bind(tree.occlusion);
        uniforms.set("occlusion_corner", tree.occlusion->box.lower +
                                             composition.plantings[0].transforms->front().position);
        uniforms.set("occlusion_scale", 1.F / tree.occlusion->box.size());
    }
    return uniforms;
}

void Backdrops::schedule_sky(DrawContext& context) {
    context.schedule.add_in_bands([this, &context] {
        const gl::Uniforms uniforms = prepare(context, "sky");
        const Composition& composition = context.shot.composition;
        if (const std::shared_ptr<const Panorama> own = composition.sky()) {
            context.resources.bind(own);
            uniforms.set("panorama_turn", turn_of(composition.scene, *own));
            uniforms.set("panorama_gain", composition.scene.sky_strength);
        }
        glDrawArrays(GL_TRIANGLES, 0, 3);
    });
}

void Backdrops::schedule_ground(DrawContext& context) {
    context.schedule.add_in_bands([this, &context] {
        constexpr int kSectors = 8;
        prepare(context, "ground").set("sectors", kSectors);
        glDrawArrays(GL_TRIANGLES, 0, 3 * kSectors);
        if (is_studio(context) || context.shot.composition.sky()) return;
        prepare(context, "hills").set("sectors", kSectors);
        glDrawArrays(GL_TRIANGLES, 0, 3 * kSectors);
    });
}

// Blades stand on square grids that follow the camera, each twice as wide and sparse as the last.
void Backdrops::schedule_grass(DrawContext& context) {
    const Camera& camera = context.shot.camera;
    const int side = round_to_int(200 * std::sqrt(context.shot.quality.grass));
    if (is_studio(context) || side == 0) return;
    const Vec3 eye = camera.eye();
    const Vec2 ahead(-std::sin(camera.azimuth * kDegree), -std::cos(camera.azimuth * kDegree));
    const float to_bottom =
        std::clamp(camera.elevation + camera.field_of_view / 2, 1.F, 179.F) * kDegree;
    const float nearest = eye.y / std::tan(to_bottom);
    constexpr float kFarthest = 60;
    const float distance = std::hypot(nearest, eye.y);
    if (eye.y < 0 || distance > kFarthest) return;
    const float blade_scale = blade_scale_for(context.shot.composition);
    const float first_width = std::exp2(std::ceil(std::log2(std::max(distance, 2 * blade_scale))));
    for (int grid = 0; grid < 4; ++grid) {
        const float width = std::ldexp(first_width, grid);
        if (width > 2.2F * kFarthest) break;
        const int corners = width <= 16 * blade_scale && !context.shot.quality.draft ? 9 : 3;
        context.schedule.add([=, this, &context] {
            const gl::Uniforms uniforms = prepare(context, "grass");
            uniforms.set("grid_centre", Vec2(eye.x, eye.z) + ahead * (nearest + 0.3F * width));
            uniforms.set("grid_width", width);
            uniforms.set("grid_side", side);
            uniforms.set("blade_scale", blade_scale);
            uniforms.set("blade_corners", corners);
            glDrawArrays(GL_TRIANGLES, 0, corners * side * side);
        });
    }
}

}  // namespace tw
