#include "render/film.h"

#include <stdexcept>

#include "core/base/image/paint.h"

namespace tw {

namespace {

// 0 unless the picture is shaded, is no draft, and has the depths of our own perspective.
float near_plane_of(const Shot& shot) {
    const Camera& camera = shot.camera;
    const bool has_depths = !shot.quality.draft && !shot.composition.plantings.empty() &&
                            !camera.given && !camera.orthographic &&
                            shot.composition.settings.view == View::shaded;
    return has_depths ? -camera.projection(1)[3][2] / 2 : 0;
}

// A thin lens: the radius of a blur in pixels, for each 1/m of nearness behind the focus.
float blur_rate_of(const Shot& shot) {
    constexpr float kFNumber = 4;
    constexpr float kFilmHeight = 24;  // In millimetres, as the lens is.
    const float lens = shot.camera.lens();
    const float aperture = shot.composition.settings.depth_of_field * lens / kFNumber / 1000;
    return aperture / 2 * lens / kFilmHeight * static_cast<float>(shot.size.y);
}

}  // namespace

void Film::Target::allocate(GLint format, gl::Size size) const {
    gl::bind(gl::Unit::colour, GL_TEXTURE_2D, colour);
    glTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    gl::set_sampling(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, colour.id(), 0);
}

void Film::resize(gl::Size size, int oversampling) {
    if (size == size_ && oversampling == oversampling_) return;
    size_ = size;
    oversampling_ = oversampling;
    sum_.allocate(GL_RGBA16, size);
    if (use_ == Use::showing) shown_.allocate(GL_RGBA8, size);
    background_.allocate(GL_RGBA16F, size);
    scene_.allocate(GL_RGBA16F, scene_size());
    gl::bind(gl::Unit::colour, GL_TEXTURE_2D, depth_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, scene_size().x, scene_size().y, 0,
                 GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, nullptr);
    gl::set_sampling(GL_TEXTURE_2D, GL_NEAREST, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_.id(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        size_ = gl::Size(0);
        throw std::runtime_error(
            fmt::format("the OpenGL driver cannot draw a picture of {}x{}", size.x, size.y));
    }
}

// The background is not needed again, so it holds the picture between the two steps.
void Film::schedule_defocus(DrawContext& context) {
    constexpr float kLeastBlur = 0.7F;    // In pixels.
    constexpr float kWidestBlur = 0.01F;  // Of the picture's height.
    const Shot& shot = context.shot;
    if (near_plane_of(shot) == 0 || shot.transparent ||
        blur_rate_of(shot) / shot.camera.distance < kLeastBlur)
        return;
    for (const bool gathers : {false, true}) {
        context.schedule.begin({(gathers ? sum_ : background_).framebuffer.id(), size_,
                                context.schedule.pass().frame});
        context.schedule.add_in_bands([this, &context, &shot, gathers] {
            const gl::Uniforms uniforms = context.resources.programs.use("defocus", 0);
            uniforms.set("is_gathering", gathers ? 1 : 0);
            uniforms.set("near_plane", near_plane_of(shot));
            uniforms.set("target_nearness", 1 / shot.camera.distance);
            uniforms.set("blur_rate", blur_rate_of(shot));
            uniforms.set("widest_blur", kWidestBlur * static_cast<float>(size_.y));
            gl::bind(gl::Unit::normal, GL_TEXTURE_2D, depth_);
            gl::bind(gl::Unit::colour, GL_TEXTURE_2D, (gathers ? background_ : sum_).colour);
            glBindVertexArray(context.no_vertices.id());
            glDrawArrays(GL_TRIANGLES, 0, 3);
        });
    }
}

void Film::schedule_exposure(DrawContext& context, int passes_so_far, int passes) {
    if (passes_so_far == 0)
        meter_.schedule(context, scene_.colour, background_.colour,
                        use_ == Use::showing && !context.shot.quality.is_finished());
    context.schedule.begin({sum_.framebuffer.id(), size_, context.schedule.pass().frame});
    context.schedule.add_in_bands([this, &context, passes_so_far] {
        const float near_plane =
            context.shot.composition.scene.occlusion > 0 ? near_plane_of(context.shot) : 0;
        using namespace gl::feature;
        const gl::Uniforms uniforms = context.resources.programs.use(
            "film", (near_plane > 0 ? kContact : 0) |
                        std::array{0U, kTwiceAsFine, kThriceAsFine}.at(oversampling_ - 1));
        uniforms.set("near_plane", near_plane);
        uniforms.set(
            "contact_range",
            near_plane > 0 ? 2 * context.shot.composition.plantings[0].tree->geometry.radius : 0);
        uniforms.set("metered_gain", meter_.gain());
        uniforms.set("pass_number", passes_so_far);
        gl::bind(gl::Unit::normal, GL_TEXTURE_2D, depth_);
        gl::bind(gl::Unit::background, GL_TEXTURE_2D, background_.colour);
        gl::bind(gl::Unit::colour, GL_TEXTURE_2D, scene_.colour);
        gl::set_enabled(GL_BLEND, passes_so_far > 0);
        glBlendColor(0, 0, 0, 1 / static_cast<float>(passes_so_far + 1));
        glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA);
        glBindVertexArray(context.no_vertices.id());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    });
    if (passes_so_far + 1 == passes) schedule_defocus(context);
    if (use_ != Use::showing) return;
    context.schedule.add([this] {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, shown_.framebuffer.id());
        glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    });
}

Image Film::read() const {
    Grid<std::array<std::uint16_t, 4>> sums(size_.x, size_.y);
    glBindFramebuffer(GL_FRAMEBUFFER, sum_.framebuffer.id());
    glReadPixels(0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_SHORT, sums.cells.data());
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    Image image = paint(size_.x, size_.y, [&](int x, int y) {
        const auto& sum = sums.at(x, y);
        const Vec3 colour = Vec3(sum[0], sum[1], sum[2]) / std::max<float>(sum[3], 1);
        return Pixel{{to_byte(colour.x), to_byte(colour.y), to_byte(colour.z)},
                     to_byte(static_cast<float>(sum[3]) / 65535)};
    });
    if (coverage(image) < 1) bleed_colours(image);
    return image;
}

}  // namespace tw
