#include "render/light_meter.h"
#include <numeric>

namespace tw {
namespace {

constexpr int kZones = 24;  // Each way.

// The scene is metered against its own open light, so that a dim sky or a night stays dim.
float gain_for(float mean_light, const Frame& frame) {
    constexpr float kKey = 0.036F;  // The geometric mean that needs none, as a share of that light.
    constexpr float kAdaptation = 0.85F;
    constexpr float kMostGain = 12;
    const float open = frame.sun_colour.y / 2 + frame.sky_colour.y;
    return std::clamp(std::pow(kKey * open / mean_light, kAdaptation), 1.F, kMostGain);
}

}  // namespace

void LightMeter::schedule(DrawContext& context, const gl::Texture& scene,
                          const gl::Texture& background, bool eases) {
    constexpr float kEasing = 0.4F;  // The share of the way, in stops.
    const Composition& composition = context.shot.composition;
    if (!composition.scene.meters || context.shot.transparent ||
        composition.scene.backdrop == Backdrop::studio ||
        composition.settings.view != View::shaded) {
        gain_ = 1;
        return;
    }
    const Frame frame = context.schedule.pass().frame;
    context.schedule.begin({framebuffer_.id(), gl::Size(kZones), frame});
    context.schedule.add([=, this, &context, &scene, &background] {
        gl::bind(gl::Unit::colour, GL_TEXTURE_2D, readings_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RG32F, kZones, kZones, 0, GL_RG, GL_FLOAT, nullptr);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, readings_.id(),
                               0);
        context.resources.programs.use("meter", 0).set("zone", 1.F / kZones);
        gl::bind(gl::Unit::colour, GL_TEXTURE_2D, scene);
        gl::bind(gl::Unit::background, GL_TEXTURE_2D, background);
        glBindVertexArray(context.no_vertices.id());
        glDrawArrays(GL_TRIANGLES, 0, 3);
        std::array<Vec2, std::size_t{kZones} * kZones> zones{};
        glReadPixels(0, 0, kZones, kZones, GL_RG, GL_FLOAT, zones.data());
        const Vec2 sum = std::accumulate(zones.begin(), zones.end(), Vec2(0));
        const float wanted = gain_for(std::exp(sum.x / sum.y), frame);
        gain_ = eases ? gain_ * std::pow(wanted / gain_, kEasing) : wanted;
    });
}

}  // namespace tw
