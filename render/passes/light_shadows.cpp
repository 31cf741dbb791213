#include "render/passes/light_shadows.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "render/draw_order.h"
#include "render/passes/figure.h"
#include "render/passes/scenery.h"
#include "render/passes/trees.h"

namespace tw {
namespace {

// data/shaders/light.glsl has the same number.
constexpr float kLampNearPlane = 0.1F;

void allocate_depth(GLenum face, int side) {
    glTexImage2D(face, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                 nullptr);
}

void compare_depths(GLenum target) {
    gl::set_sampling(target, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

// Cards that face the camera turn to the light instead, so that they cast their whole shape.
Frame seen_from(Frame frame, const Mat4& projection, const Mat4& view) {
    frame.view_projection = projection * view;
    frame.camera_right = {view[0].x, view[1].x, view[2].x};
    frame.camera_up = {view[0].y, view[1].y, view[2].y};
    return frame;
}

struct ShadowPass {
    Pass pass;
    GLenum face;
    GLuint texture;
    int light;
    Vec3 origin;
    float range;
};

void schedule_pass(DrawContext& context, const ShadowPass& shadow, const PassCallback& on_pass) {
    context.schedule.begin(shadow.pass);
    context.schedule.add([shadow, on_pass] {
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadow.face, shadow.texture, 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        glClear(GL_DEPTH_BUFFER_BIT);
        if (on_pass)
            on_pass({PassKind::shadow_marking, shadow.light, shadow.pass.frame.view_projection});
    });
    schedule_shadow_casters(context, shadow.origin, shadow.range);
    schedule_figure(context, true);
    schedule_scenery(context, true);
}

}  // namespace

void LightShadows::schedule(DrawContext& context, const PassCallback& on_pass) {
    const Shot& shot = context.shot;
    const bool good_enough =
        drawn_ && (shot.quality.draft || (!drawn_->quality.draft && drawn_->quality.leaves == 0));
    std::vector<const Mesh*> meshes;
    meshes.reserve(context.casters.size());
    for (const Batch& batch : context.casters)
        meshes.push_back(batch.tree->geometry.lods[batch.lod].parts[0].mesh.get());
    const bool same_lods = std::exchange(drawn_meshes_, meshes) == meshes;
    if (good_enough && same_lods && drawn_->composition == shot.composition &&
        shadowed_region(*drawn_) == shadowed_region(shot) &&
        drawn_->shadow_focus() == shot.shadow_focus() && drawn_->transparent == shot.transparent &&
        !on_pass)
        return;
    drawn_.reset();
    if (draws_lines(shot.composition.settings.view)) return;
    const Frame frame = frame_for(shot, shot.size, {});
    context.schedule.begin({framebuffer_.id(), shot.size, frame});
    if (frame.sun_casts_shadow > 0) schedule_sun(context, frame, on_pass);
    for (int lamp = 0; lamp < Scene::kLamps; ++lamp) {
        if (frame.lamps[lamp].range > kLampNearPlane && frame.lamps[lamp].casts_shadow > 0)
            schedule_lamp(context, frame, lamp, on_pass);
    }
    // An abandoned shot never gets this far, and leaves the maps marked as unusable.
    context.schedule.add([this, shot] { drawn_ = shot; });
}

void LightShadows::schedule_sun(DrawContext& context, Frame frame, const PassCallback& on_pass) {
    const int side = context.shot.quality.draft ? 512 : 2048;
    gl::bind(gl::Unit::sun_shadow, GL_TEXTURE_2D, sun_);
    allocate_depth(GL_TEXTURE_2D, side);
    compare_depths(GL_TEXTURE_2D);

    const auto [centre, reach] = shadowed_region(context.shot);
    const Box figure = figure_bounds(context.shot.composition);
    const float radius =
        1.05F * std::max(reach, context.shot.composition.scene.figure
                                    ? glm::distance(figure.centre(), centre) + figure.radius()
                                    : 0);
    const Vec3 up = frame.to_sun.y < 0.99F ? kUp : Vec3(0, 0, 1);
    const Mat4 view = glm::lookAt(centre, centre - frame.to_sun, up);
    frame = seen_from(frame, glm::ortho(-radius, radius, -radius, radius, -radius, radius), view);
    sun_view_projection_ = frame.view_projection;
    sun_texel_ = 2 * radius / static_cast<float>(side);
    sun_depth_ = 1 / (2 * radius);
    sun_focus_ = Vec4(0);
    if (const std::optional<Sphere> focus = context.shot.shadow_focus()) {
        const Vec2 middle(frame.view_projection * Vec4(focus->centre, 1));
        const float core = focus->radius / radius;
        sun_focus_ = {middle.x, middle.y, 1 / core,
                      1 / std::log1p((1 + glm::length(middle)) / core)};
    }
    frame.shadow_focus = sun_focus_;
    if (context.spares_shading && context.shot.composition.lone_tree() != nullptr)
        context.casters = nearest_first(context.casters, centre + frame.to_sun * (10 * radius));
    schedule_pass(
        context,
        {{framebuffer_.id(), gl::Size(side), frame}, GL_TEXTURE_2D, sun_.id(), 0, centre, radius},
        on_pass);
}

void LightShadows::schedule_lamp(DrawContext& context, Frame frame, int lamp,
                                 const PassCallback& on_pass) {
    const int side = context.shot.quality.draft ? 256 : 1024;
    const Frame::LampValues values = frame.lamps[lamp];
    gl::bind(lamp == 0 ? gl::Unit::lamp_shadow0 : gl::Unit::lamp_shadow1, GL_TEXTURE_CUBE_MAP,
             lamps_[lamp]);
    compare_depths(GL_TEXTURE_CUBE_MAP);
    const Mat4 projection = glm::perspective(kPi / 2, 1.F, kLampNearPlane, values.range);
    for (int face = 0; face < 6; ++face) {
        const GLenum target = GL_TEXTURE_CUBE_MAP_POSITIVE_X + face;
        allocate_depth(target, side);
        Vec3 ahead(0);
        ahead[face / 2] = face % 2 == 0 ? 1 : -1;
        const Mat4 view = glm::lookAt(values.position, values.position + ahead,
                                      face / 2 == 1 ? Vec3(0, 0, ahead.y) : -kUp);
        schedule_pass(context,
                      {{framebuffer_.id(), gl::Size(side), seen_from(frame, projection, view)},
                       target,
                       lamps_[lamp].id(),
                       lamp + 1,
                       values.position,
                       values.range},
                      on_pass);
    }
}

void LightShadows::describe(Frame& frame) const {
    frame.to_sun_shadow =
        glm::scale(glm::translate(Mat4(1), Vec3(0.5F)), Vec3(0.5F)) * sun_view_projection_;
    frame.shadow_bias = sun_texel_;
    frame.shadow_depth = sun_depth_;
    frame.shadow_focus = sun_focus_;
}

void LightShadows::bind() const {
    gl::bind(gl::Unit::sun_shadow, GL_TEXTURE_2D, sun_);
    gl::bind(gl::Unit::lamp_shadow0, GL_TEXTURE_CUBE_MAP, lamps_[0]);
    gl::bind(gl::Unit::lamp_shadow1, GL_TEXTURE_CUBE_MAP, lamps_[1]);
}

}  // namespace tw
