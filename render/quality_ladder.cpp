#include "render/quality_ladder.h"

#include <algorithm>
#include <utility>

namespace tw {
namespace {

constexpr std::array<QualityLadder::Rung, QualityLadder::kRungs> kLadder{{
    {0.25F, {.samples = 1, .draft = true, .leaves = 2500, .grass = 0}},
    {0.33F, {.samples = 1, .draft = true, .leaves = 4000, .grass = 0}},
    {0.42F, {.samples = 1, .draft = true, .leaves = 7000, .grass = 0}},
    {0.5F, {.samples = 1, .draft = true, .leaves = 12000, .grass = 0}},
    {0.65F, {.samples = 1, .draft = true, .leaves = 20000, .grass = 0}},
    {0.8F, {.samples = 1, .draft = true, .leaves = 35000, .grass = 0.1F}},
    {1, {.samples = 1, .draft = true, .leaves = 70000, .grass = 0.3F}},
    {1, {.samples = 1}},
    {1, {.samples = 4}},
}};

constexpr double kUsualCostRatio = 1.5;
// Of a refresh. The interface needs the rest.
constexpr double kPictureShare = 0.85;
// The rungs below this one are too coarse to be worth any but a very slow picture.
constexpr int kLeastFairRung = 3;
constexpr double kVerySlowMs = 50;
// A higher rung must promise this much room, so that noise cannot send it straight back.
constexpr double kClimbingMargin = 0.85;

}  // namespace

QualityLadder::QualityLadder() {
    cost_ratios_.fill(kUsualCostRatio);
}

const QualityLadder::Rung& QualityLadder::rung() const {
    return kLadder[index_];
}

double QualityLadder::budget_of(int index, double refresh_ms) {
    return std::max(kPictureShare * refresh_ms, index <= kLeastFairRung ? kVerySlowMs : 0);
}

void QualityLadder::record(double picture_ms, double refresh_ms) {
    if (const double above = std::exchange(failed_ms_, 0); above > 0)
        cost_ratios_[index_ + 1] = std::max(above / std::max(picture_ms, 1e-3), kUsualCostRatio);

    const bool too_slow = index_ > 0 && picture_ms > budget_ms(refresh_ms);
    const bool has_room =
        index_ + 1 < kRungs &&
        picture_ms * cost_ratios_[index_ + 1] < kClimbingMargin * budget_of(index_ + 1, refresh_ms);
    const int verdict = too_slow ? -1 : has_room ? 1 : 0;
    // It takes two pictures in a row to move, so that one hiccup does not make the view flicker.
    strikes_ = verdict * strikes_ > 0 ? strikes_ + verdict : verdict;
    if (std::abs(strikes_) < 2) return;
    index_ += verdict;
    strikes_ = 0;
    if (too_slow) failed_ms_ = picture_ms;
}

}  // namespace tw
