// Other programs, started with no shell in between.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch.h"

namespace tw::test {

class Process {
public:
    explicit Process(std::vector<std::string> arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    // Ends the program if it is still running.
    ~Process();

    Outcome wait();
    // What it has printed so far.
    std::string out() const { return contents_of(files_ / "out"); }

private:
    Scratch files_;
    int id_ = 0;
};

// Imports a mesh into Blender with default settings, and returns what
// tests/support/blender_report.py says of it.
std::string blender_report(const Path& mesh);

}  // namespace tw::test
