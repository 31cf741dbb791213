// Other programs, started with no shell in between.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/support/scratch.h"
#include "tests/support/waiting.h"

#define SKIP_ON_WINDOWS(reason) \
    if (kIsWindows) GTEST_SKIP() << (reason)

namespace tw::test {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

// Under Wine too it is one of Linux's, unless its name ends in .exe.
class Process {
public:
    explicit Process(std::vector<std::string> arguments);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    // Ends the program if it is still running.
    ~Process();

    Outcome wait();
    void interrupt() const;
    // Of all its threads, so far.
    double processor_seconds() const;
    // What it has printed so far.
    std::string out() const { return contents_of(files_ / "out"); }

private:
    Scratch files_;
    int id_ = 0;
};

// A line for each error or warning that Khronos' validator has for the files.
std::string gltf_faults(const std::vector<Path>& files);

// Imports a mesh into Blender with default settings, and returns what
// tests/support/blender_report.py says of it.
std::string blender_report(const Path& mesh);

}  // namespace tw::test
