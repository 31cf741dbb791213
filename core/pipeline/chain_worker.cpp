#include "core/pipeline/chain_worker.h"

#include "core/lod/chain.h"
#include "core/pipeline/build.h"
#include "core/scene/layouts.h"

namespace tw {

ChainWorker::ChainWorker(std::function<void()> on_result)
    : on_result_(std::move(on_result)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void ChainWorker::request(TreePtr tree, std::vector<TreePtr> done, int variants) {
    const std::scoped_lock lock(mutex_);
    std::exchange(current_, {}).request_stop();
    request_ = {std::move(tree), std::move(done), variants};
    result_.reset();
    changed_.notify_all();
}

void ChainWorker::cancel() {
    request(nullptr, {}, 0);
}

void ChainWorker::give_way(bool gives_way) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(gives_way_, gives_way) != gives_way) changed_.notify_all();
}

std::optional<Result<std::vector<TreePtr>>> ChainWorker::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(result_, std::nullopt);
}

bool ChainWorker::busy() const {
    const std::scoped_lock lock(mutex_);
    return working_ || request_.tree;
}

void ChainWorker::run(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kQuiet(300);
    constexpr std::chrono::seconds kLongestWait(3);
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return request_.tree != nullptr; })) {
        const std::stop_token superseded = current_.get_token();
        changed_.wait_for(lock, kQuiet, [&] { return superseded.stop_requested(); });
        changed_.wait_for(lock, kLongestWait,
                          [&] { return superseded.stop_requested() || !gives_way_; });
        if (superseded.stop_requested()) continue;
        Request request = std::exchange(request_, {});
        working_ = true;
        lock.unlock();
        try {
            work_on(std::move(request), superseded);
        } catch (const std::exception& exception) {
            publish(fail("the lower LODs could not be built: {}", exception.what()), superseded);
        }
        lock.lock();
        working_ = false;
    }
}

void ChainWorker::work_on(Request request, const std::stop_token& stop) {
    Builder builder;
    for (auto index = static_cast<int>(request.done.size()); index < request.variants; ++index) {
        const Result<TreePtr> tree =
            index == 0 ? request.tree
                       : builder.build(forest_variant(request.tree->document, index));
        if (!tree) {
            publish(tree.error(), stop);
            return;
        }
        request.done.push_back(with_chain(**tree, {.stop = stop, .is_for_crowd = index > 0}));
        if (stop.stop_requested()) return;
        publish(request.done, stop);
    }
}

void ChainWorker::publish(Result<std::vector<TreePtr>> result, const std::stop_token& stop) {
    const std::scoped_lock lock(mutex_);
    if (stop.stop_requested()) return;
    result_ = std::move(result);
    if (on_result_) on_result_();
}

}  // namespace tw
