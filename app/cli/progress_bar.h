// Watches a long job: draws its progress on a terminal, and cancels it if an interrupt is held.
#pragma once

#include <thread>

#include "app/cli/commands.h"
#include "app/platform/terminal.h"
#include "core/base/progress.h"

namespace tw::cli {

class ProgressBar {
public:
    explicit ProgressBar(const Console& console, bool wanted = true);

    const Progress& progress() const { return progress_; }

private:
    Progress progress_;
    std::jthread watcher_;
};

}  // namespace tw::cli
