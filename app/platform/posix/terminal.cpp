#include "app/platform/terminal.h"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace tw {
namespace {

constexpr std::array kEndingSignals{SIGINT, SIGTERM, SIGHUP};
std::atomic<int> held_signal = 0;

}  // namespace

Terminal::Terminal(std::span<char*> given) : arguments(given.begin() + 1, given.end()) {}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

bool errors_are_kept() {
    struct stat status{};
    return errors_go_to_terminal() || (fstat(STDERR_FILENO, &status) == 0 &&
                                       (S_ISREG(status.st_mode) || S_ISFIFO(status.st_mode)));
}

DeferredInterrupts::DeferredInterrupts() {
    for (std::size_t i = 0; i < earlier_.size(); ++i) {
        earlier_[i] = std::signal(kEndingSignals[i], [](int number) { held_signal = number; });
        // As under nohup.
        if (earlier_[i] == SIG_IGN) std::signal(kEndingSignals[i], SIG_IGN);
    }
}

DeferredInterrupts::~DeferredInterrupts() {
    for (std::size_t i = 0; i < earlier_.size(); ++i) std::signal(kEndingSignals[i], earlier_[i]);
    if (const int number = held_signal.exchange(0); number != 0) std::raise(number);
}

bool DeferredInterrupts::pending() {
    return held_signal != 0;
}

}  // namespace tw
