#include "render/renderer.h"

#include "core/base/stopwatch.h"
#include "render/draw_order.h"
#include "render/passes/backdrop.h"
#include "render/passes/blob_shadows.h"
#include "render/passes/figure.h"
#include "render/passes/scenery.h"
#include "render/passes/trees.h"

namespace tw {
namespace {

int samples_of(const Shot& shot) {
    const RenderSettings& settings = shot.composition.settings;
    if (draws_lines(settings.view) && !settings.smooth_lines) return 1;
    return shot.quality.samples > 0 ? std::min(shot.quality.samples, settings.samples)
                                    : settings.samples;
}

// One large pass costs far less than several small ones, each of which meets every triangle.
int oversampling_of(const Shot& shot) {
    const auto fits = [&](int times) {
        constexpr int kLongestSide = 8192;
        constexpr int kMostPixels = 9 * 1920 * 1080;
        const gl::Size size = shot.size * times;
        return std::max(size.x, size.y) <= kLongestSide && size.x * size.y <= kMostPixels;
    };
    const int samples = samples_of(shot);
    if (samples % 9 == 0 && fits(3)) return 3;
    return samples >= 4 && fits(2) ? 2 : 1;
}

// The meadow is drawn through the origin, so a tree on a rock is raised above it with its camera.
Shot above_the_meadow(Shot shot) {
    const Tree* tree = shot.composition.lone_tree();
    const float lift = tree == nullptr ? 0 : -tree->environment->set.level;
    if (lift == 0) return shot;
    shot.camera.target.y += lift;
    for (Lamp& lamp : shot.composition.scene.lamps) {
        lamp.position.y += lift;
        lamp.target.y += lift;
    }
    for (Planting& planting : shot.composition.plantings) {
        const auto raised = std::make_shared<std::vector<Transform>>(*planting.transforms);
        for (Transform& place : *raised) place.position.y += lift;
        planting.transforms = raised;
    }
    return shot;
}

}  // namespace

bool Renderer::prepare(const Shot& shot) {
    RenderStats ignored;
    batcher_.visible(shot, ignored);
    batcher_.imposters.bake(shot.composition.settings.imposters_per_frame);
    return batcher_.imposters.waiting() == 0;
}

void Renderer::begin(const Shot& given, Film& film) {
    const Shot shot = above_the_meadow(given);
    const int oversampling = oversampling_of(shot);
    context_.schedule.clear();
    passes_done_ = passes_ = 0;

    film_ = &film;
    passes_ = (samples_of(shot) + oversampling * oversampling - 1) / (oversampling * oversampling);
    context_.shot = shot;
    context_.target_scale = static_cast<float>(oversampling);
    context_.spares_shading = shot.quality.is_finished();
    context_.stats = {};
    context_.batches = batcher_.visible(shot, context_.stats);
    // Sorting would change which plain leaves a draft skips, and a crowd takes too long to sort.
    const Tree* lone = shot.composition.lone_tree();
    if (shot.quality.is_finished() || (lone != nullptr && !lone->document.has_plain_leaves()))
        context_.batches = nearest_first(context_.batches, shot.camera.eye());
    context_.casters = batcher_.casters(shot);
    context_.stats.imposters_waiting = batcher_.imposters.waiting();
    // A second mip costs a software driver a third more, and the film's samples hide the step.
    context_.resources.blends_mips = !gl::is_software();
    context_.resources.begin_shot(shot.composition.settings);
    shadows_.schedule(context_);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void Renderer::schedule_pass() {
    const Shot& shot = context_.shot;
    // The driver is busy with the shadows meanwhile.
    fit_film(*film_, shot);
    Frame frame = frame_for(shot, film_->scene_size(), {passes_done_, passes_});
    shadows_.describe(frame);
    const bool lines = draws_lines(shot.composition.settings.view);
    // Sky and ground need a perspective, from above the ground.
    const bool has_backdrop =
        !shot.transparent && !lines && !shot.camera.orthographic &&
        shot.camera.eye().y > glm::dot(ground_rise_of(shot.composition), shot.camera.eye());
    const Vec3 plain = lines ? Vec3(kPaperWhite) : Vec3(0.3F, 0.33F, 0.37F);
    const Vec4 background = shot.transparent ? Vec4(0) : Vec4(plain, 1);
    context_.stats.triangles = 0;
    if (passes_done_ == 0) {
        // The sky is smooth and the hills soften their own edges, so one sample a pixel is enough.
        context_.schedule.begin(
            {film_->background_framebuffer(), shot.size, frame_for(shot, shot.size, {})});
        context_.schedule.add([background] { glClearBufferfv(GL_COLOR, 0, &background.x); });
        if (has_backdrop) schedule_sky(context_);
    }
    context_.schedule.begin({film_->scene_framebuffer(), film_->scene_size(), frame});
    context_.schedule.add([this] {
        const Vec4 clear(0);
        glClearBufferfv(GL_COLOR, 0, &clear.x);
        glClear(GL_DEPTH_BUFFER_BIT);
        shadows_.bind();
    });

    schedule_trees(context_);
    schedule_figure(context_, false);
    schedule_scenery(context_, false);
    if (has_backdrop) {
        schedule_grass(context_);
        schedule_ground(context_);
        schedule_blob_shadows(context_, context_.casters);
    }
    schedule_leaf_fringes(context_);
    film_->schedule_exposure(context_, passes_done_, passes_);
    context_.schedule.add([this] { ++passes_done_; });
}

void Renderer::step() {
    if (context_.schedule.empty()) schedule_pass();
    context_.schedule.run_next();
}

bool Renderer::advance(double milliseconds) {
    // Only a wait tells how long the steps took, but it leaves a graphics card idle. So each run of
    // steps is as long as should fill half of the time that is left.
    constexpr double kMostGrowth = 4;
    const Stopwatch watch;
    for (double steps = 1; !done() && watch.ms() < milliseconds;) {
        const Stopwatch run;
        for (int left = static_cast<int>(steps); left > 0 && !done() && watch.ms() < milliseconds;
             --left)
            step();
        glFinish();
        steps = std::max(1.0, steps * std::min(kMostGrowth, (milliseconds - watch.ms()) /
                                                                (2 * run.ms() + 1e-3)));
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return done();
}

void Renderer::finish() {
    // A driver would otherwise gather all the steps, and their memory, before it drew any.
    constexpr int kStepsARun = 2;
    GLsync last_run = nullptr;
    while (!done()) {
        for (int left = kStepsARun; left > 0 && !done(); --left) step();
        GLsync run = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        glFlush();
        if (last_run != nullptr) glClientWaitSync(last_run, 0, GL_TIMEOUT_IGNORED);
        glDeleteSync(std::exchange(last_run, run));
    }
    glDeleteSync(last_run);
    glFinish();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Image Renderer::photograph(const Shot& shot) {
    Film film(Film::Use::reading);
    return photograph(shot, film);
}

Image Renderer::photograph(const Shot& shot, Film& film) {
    RenderStats ignored;
    batcher_.visible(shot, ignored);
    batcher_.imposters.bake(batcher_.imposters.waiting());
    begin(shot, film);
    finish();
    return film.read();
}

void Renderer::fit_film(Film& film, const Shot& shot) {
    film.resize(shot.size, oversampling_of(shot));
}

}  // namespace tw
