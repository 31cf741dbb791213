// Picks the best quality at which a moving picture keeps up with the display.
#pragma once

#include <array>

#include "render/shot.h"

namespace tw {

class QualityLadder {
public:
    struct Rung {
        float resolution;  // As a share of the full one.
        Quality quality;
    };
    static constexpr int kRungs = 9;

    QualityLadder();

    int index() const { return index_; }
    const Rung& rung() const;
    // How long a picture may take at the present rung.
    double budget_ms(double refresh_ms) const { return budget_of(index_, refresh_ms); }
    // Takes the time of a picture at the present rung, and may move to another.
    void record(double picture_ms, double refresh_ms);

private:
    static double budget_of(int index, double refresh_ms);

    int index_ = 3;
    int strikes_ = 0;  // Pictures in a row that called for a higher rung or, if negative, a lower.
    // How many times the rung below each takes. A rung that has failed is not tried again until the
    // scene is lighter by as much as it missed.
    std::array<double, kRungs> cost_ratios_{};
    double failed_ms_ = 0;  // The time at the rung above, just after leaving it.
};

}  // namespace tw
