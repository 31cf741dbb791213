#include "render/viewport.h"

#include "core/base/stopwatch.h"

namespace tw {
namespace {

struct Rung {
    float resolution;
    Quality quality;
};

// Each costs roughly half as much again as the one before.
constexpr std::array<Rung, 8> kLadder{{
    {0.33F, {.samples = 1, .draft = true, .leaves = 4000, .grass = 0}},
    {0.42F, {.samples = 1, .draft = true, .leaves = 7000, .grass = 0}},
    {0.5F, {.samples = 1, .draft = true, .leaves = 12000, .grass = 0}},
    {0.65F, {.samples = 1, .draft = true, .leaves = 20000, .grass = 0}},
    {0.8F, {.samples = 1, .draft = true, .leaves = 35000, .grass = 0.1F}},
    {1, {.samples = 1, .draft = true, .leaves = 70000, .grass = 0.3F}},
    {1, {.samples = 1}},
    {1, {.samples = 4}},
}};

constexpr double kTooSlowMs = 60;
constexpr double kRoomToSpareMs = 24;
constexpr double kRefiningSliceMs = 40;

}  // namespace

void Viewport::update(const Shot& shot, bool moving) {
    const bool lacking = shot_ && stats().imposters_waiting > 0;
    if (shot != shot_ || lacking) {
        shot_ = shot;
        refining_ = false;
        if (lacking) renderer_.prepare(shot);
        draw_quickly(shot);
    } else if (!moving && !refined()) {
        if (!std::exchange(refining_, true)) renderer_.begin(shot, still_);
        renderer_.advance(kRefiningSliceMs);
    }
}

void Viewport::draw_quickly(Shot shot) {
    const Rung& rung = kLadder[rung_];
    shot.size = glm::max(gl::Size(Vec2(shot.size) * rung.resolution), 1);
    shot.quality = rung.quality;
    const int shaders = renderer_.shaders_compiled();
    const Stopwatch watch;
    renderer_.begin(shot, quick_);
    renderer_.finish();
    if (renderer_.shaders_compiled() != shaders) return;

    // It takes two pictures in a row to move, so that one hiccup does not make the view flicker.
    const double elapsed = watch.ms();
    const int verdict = (elapsed < kRoomToSpareMs ? 1 : 0) - (elapsed > kTooSlowMs ? 1 : 0);
    strikes_ = verdict * strikes_ > 0 ? strikes_ + verdict : verdict;
    if (std::abs(strikes_) < 2) return;
    rung_ = std::clamp(rung_ + verdict, 0, static_cast<int>(kLadder.size()) - 1);
    strikes_ = 0;
}

}  // namespace tw
