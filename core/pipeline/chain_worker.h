// Makes a tree's lower LODs, and then its forest's other trees, on a thread of its own.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "core/tree/tree.h"

namespace tw {

class ChainWorker {
public:
    // `on_result` runs on the worker's thread, to wake whoever calls take().
    explicit ChainWorker(std::function<void()> on_result = {});
    ChainWorker(const ChainWorker&) = delete;
    ChainWorker& operator=(const ChainWorker&) = delete;
    ~ChainWorker() { cancel(); }

    // Stops any earlier request. `done` are the first trees, if they have their chains already.
    // Work begins after a short quiet, so that a dragged slider has every core.
    void request(TreePtr tree, std::vector<TreePtr> done, int variants);
    void cancel();
    // Meanwhile, work waits to begin, though never for long.
    void give_way(bool gives_way);

    // The trees finished so far, the requested one first, if there are any new ones.
    std::optional<Result<std::vector<TreePtr>>> take();
    bool busy() const;

private:
    struct Request {
        TreePtr tree;
        std::vector<TreePtr> done;
        int variants = 0;
    };

    void run(const std::stop_token& stop);
    void work_on(Request request, const std::stop_token& stop);
    void publish(Result<std::vector<TreePtr>> result, const std::stop_token& stop);

    std::function<void()> on_result_;
    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    Request request_;  // Without a tree if there is none.
    std::stop_source current_;
    bool working_ = false;
    bool gives_way_ = false;
    std::optional<Result<std::vector<TreePtr>>> result_;
    std::jthread thread_;  // Last, so that it stops before the rest is destroyed.
};

}  // namespace tw
