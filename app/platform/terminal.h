// The terminal that the program was started from, if there is one.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tw {

// While it lives, the standard streams reach the terminal, and take UTF-8.
struct Terminal {
    // Takes those of main().
    explicit Terminal(std::span<char*> given);

    std::vector<std::string> arguments;  // In UTF-8, without the program's name.
    std::shared_ptr<void> restorer;
};

bool errors_go_to_terminal();
// To a terminal, a file or a pipe, as they do not when a desktop starts the program.
bool errors_are_kept();

// Holds back Ctrl+C and requests to end while it lives, so that work can tidy up first.
class DeferredInterrupts {
public:
    DeferredInterrupts();
    DeferredInterrupts(const DeferredInterrupts&) = delete;
    DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
    // Lets any that came take effect.
    ~DeferredInterrupts();

    static bool pending();

private:
    std::array<void (*)(int), 3> earlier_{};
};

}  // namespace tw
