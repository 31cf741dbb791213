// Elapsed time.
#pragma once

#include <chrono>

namespace tw {

class Stopwatch {
public:
    double ms() const {
        return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    }

    // Starts again from zero.
    double lap_ms() {
        const double elapsed = ms();
        start_ = Clock::now();
        return elapsed;
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

}  // namespace tw
