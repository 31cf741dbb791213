// What the renderer asks of a graphics driver, and how it keeps up with a display.
#include <SDL.h>

#include "render/quality_ladder.h"
#include "tests/support/studio.h"

namespace tw::test {
namespace {

using RungTimes = std::array<double, QualityLadder::kRungs>;

// The times of the last pictures of a long run.
std::set<double> settled_times(QualityLadder& ladder, const RungTimes& times, double refresh_ms) {
    std::set<double> seen;
    for (int picture = 0; picture < 200; ++picture) {
        if (picture >= 40) seen.insert(times[ladder.index()]);
        ladder.record(times[ladder.index()], refresh_ms);
    }
    return seen;
}

TEST(Ladder, SettlesOnTheBestRungThatKeepsUp) {
    const auto settle = [](const RungTimes& times, double refresh_ms) {
        QualityLadder ladder;
        return settled_times(ladder, times, refresh_ms);
    };
    EXPECT_THAT(settle({0.5, 1, 2, 3, 4, 5, 6, 18, 72}, 1000.0 / 30), ElementsAre(18));
    EXPECT_THAT(settle({0.5, 1, 2, 3, 4, 5, 6, 18, 72}, 1000.0 / 60), ElementsAre(6));
    EXPECT_THAT(settle({0.5, 1, 1.5, 2, 3, 4.5, 7, 10, 40}, 1000.0 / 144), ElementsAre(4.5));
    EXPECT_THAT(settle({0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 1, 2, 4}, 1000.0 / 144), ElementsAre(4));
    // Software cannot keep up at any rung, and keeps a fair one.
    EXPECT_THAT(settle({14, 20, 28, 40, 60, 90, 140, 300, 900}, 1000.0 / 60), ElementsAre(40));
}

TEST(Ladder, TriesAFailedRungAgainOnceTheSceneIsLighter) {
    QualityLadder ladder;
    EXPECT_THAT(settled_times(ladder, {1, 1, 2, 3, 4, 5, 6, 7, 70}, 1000.0 / 60), ElementsAre(7));
    EXPECT_THAT(settled_times(ladder, {1, 1, 1, 1, 1, 1, 1, 1, 10}, 1000.0 / 60), ElementsAre(10));
}

// Counts the calls of one OpenGL function while it lives.
template <auto& Function>
class CallCounter {
public:
    CallCounter() {
        parts = 0;
        real = std::exchange(Function, [](auto... arguments) {
            ++parts;
            return real(arguments...);
        });
    }
    CallCounter(const CallCounter&) = delete;
    CallCounter& operator=(const CallCounter&) = delete;
    ~CallCounter() { Function = real; }

    static inline int parts = 0;
    static inline std::remove_reference_t<decltype(Function)> real = nullptr;
};

using GlCalls = Studio;

TEST_F(GlCalls, EachUniformIsLookedUpOnce) {
    const Shot shot = shot_of(sapling());
    picture(shot);
    const CallCounter<glGetUniformLocation> lookups;
    picture(shot);
    EXPECT_EQ(lookups.parts, 0);
}

TEST_F(GlCalls, StepsAreNotWaitedForOneByOne) {
    Film film;
    const CallCounter<glFinish> waits;
    const CallCounter<glPolygonMode> steps;
    renderer.begin(shot_of(sapling()), film);
    EXPECT_TRUE(renderer.advance(1e9));
    EXPECT_LT(4 * waits.parts, steps.parts);
}

TEST(GlContext, WideLinesAreDrawnInAForwardCompatibleOne) {
    const std::unique_ptr<GlWindow> window = std::move(*GlWindow::open_offscreen());
    const auto ink = [](const char* width) {
        const TreePtr tree = built(
            sapling({"Levels=2", "Leaves=0", "render.view=wireframe", width}), BuildGoal::lighting);
        Shot shot{compose(tree), {}, {128, 128}, true};
        shot.camera.frame(tree->geometry.bounds, 1);
        return cover_of(Renderer().photograph(shot));
    };
    const float usual = ink("render.line_width=3");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    void* strict = SDL_GL_CreateContext(window->window());
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, 0);
    ASSERT_NE(gl::integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT, 0);
    EXPECT_NEAR(ink("render.line_width=3") / usual, 1, 0.15);
    EXPECT_LT(ink("render.line_width=1"), 0.7F * usual);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
    SDL_GL_DeleteContext(strict);
}

TEST_F(GlCalls, FromUnderTheGroundTheTreeIsSeenOnAPlainBackground) {
    Shot shot = shot_of(sapling());
    shot.camera = {.target = {0, -3, 0}, .distance = 2, .elevation = -60};
    shot.camera.keep_above_ground();
    const Image seen = picture(shot);
    shot.composition.plantings.clear();
    const Image empty = picture(shot);
    EXPECT_EQ(difference(empty, Image(128, 128, empty.cells[0])), 0);
    EXPECT_GT(difference(seen, empty), 0.02F);
}

TEST_F(GlCalls, GrassDoesNotHideASeedling) {
    Shot shot = shot_of(sapling({"Scale=0.15", "ScaleV=0", "LeafScale=0.01"}));
    shot.camera.elevation = -7;
    shot.camera.keep_above_ground();
    const Image meadow = picture(shot);
    shot.quality.grass = 0;
    const Image bare = picture(shot);
    const auto upper = [](Image image) {
        std::fill_n(image.cells.begin(), image.cells.size() / 2, Pixel{});
        return image;
    };
    EXPECT_LT(difference(upper(meadow), upper(bare)), 0.02F);
}

}  // namespace
}  // namespace tw::test
