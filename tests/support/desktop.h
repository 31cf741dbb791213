// An X server of the test's own, and the program's real window on it.
#pragma once

#include "core/base/math.h"
#include "tests/support/process.h"

namespace tw::test {

class Desktop {
public:
    static constexpr Vec2 kSize{1440, 880};  // The window's at first launch, so that it fills it.

    Desktop();

    // The command that starts the editor in `home`, with all of its own files below that.
    std::vector<std::string> editor(const Scratch& home,
                                    const std::vector<std::string>& variables = {}) const;

    // Returns what the program prints.
    std::string run(std::vector<std::string> command) const;
    std::string xdotool(std::vector<std::string> arguments) const;
    // Pixels of one row, as blue, green, red and a spare byte.
    std::vector<unsigned char> row_of_pixels(int row, int first, int count) const;
    // Whether there is green where the first tree's crown should be.
    bool shows_leaves() const;
    void point_at(Vec2 place) const;
    void click(Vec2 place) const;
    void wait_for_title(const std::string& pattern) const;
    void write_file(const std::string& keys, const std::string& path) const;

private:
    Scratch screen_;  // The server keeps its pixels in a file here.
    Process server_;
    std::string display_;
};

}  // namespace tw::test
