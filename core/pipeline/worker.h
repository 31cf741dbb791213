// Builds trees on a thread of its own. The newest request wins.
#pragma once

#include <condition_variable>
#include <functional>
#include <optional>
#include <thread>

#include "core/pipeline/build.h"

namespace tw {

class Worker {
public:
    // `on_result` runs on the worker's thread, to wake whoever calls take().
    explicit Worker(std::function<void()> on_result = {});

    // Replaces any request that has not started. One that has is left to finish, or a dragged
    // slider would never show a tree. A draft is followed by its finished wood, unless another
    // request comes first.
    void request(const Document& document, Stages forced = 0);

    // The newest result that has not been taken yet.
    std::optional<Result<TreePtr>> take();

    // After a refusal: the last good tree, finished, unless it has been taken already.
    TreePtr take_kept();

    bool busy() const;

private:
    void run(const std::stop_token& stop);

    std::function<void()> on_result_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::optional<Document> request_;
    Stages forced_ = 0;
    bool building_ = false;
    std::stop_source finishing_;
    TreePtr kept_;
    std::optional<Result<TreePtr>> result_;
    std::jthread thread_;  // Last, so that it stops before the rest is destroyed.
};

}  // namespace tw
