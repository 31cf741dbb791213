#include "core/pipeline/worker.h"

namespace tw {
namespace {

Result<TreePtr> without_throwing(const std::function<Result<TreePtr>()>& build) {
    try {
        return build();
    } catch (const std::exception& exception) {
        return fail("the tree could not be built: {}", exception.what());
    }
}

}  // namespace

Worker::Worker(std::function<void()> on_result)
    : on_result_(std::move(on_result)),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

void Worker::request(const Document& document, Stages forced) {
    const std::scoped_lock lock(mutex_);
    request_ = document;
    forced_ |= forced;
    finishing_.request_stop();
    changed_.notify_all();
}

std::optional<Result<TreePtr>> Worker::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(result_, std::nullopt);
}

TreePtr Worker::take_kept() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(kept_, nullptr);
}

bool Worker::busy() const {
    const std::scoped_lock lock(mutex_);
    return building_ || request_;
}

void Worker::run(const std::stop_token& stop) {
    Builder builder({.goal = BuildGoal::viewport, .companions = true});
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return request_.has_value(); }) &&
           !stop.stop_requested()) {
        const Document document = std::exchange(request_, std::nullopt).value_or(Document{});
        const Stages forced = std::exchange(forced_, 0);
        building_ = true;
        lock.unlock();
        Result<TreePtr> result =
            without_throwing([&] { return builder.build_draft(document, forced); });
        // The tree that stays in view after a refusal should not be a draft.
        const Result<TreePtr> kept = !result && builder.has_draft()
                                         ? without_throwing([&] { return builder.finish(stop); })
                                         : TreePtr();
        lock.lock();
        if (!result && result_ && *result_) kept_ = **result_;  // It has not been taken yet.
        if (kept && *kept) kept_ = *kept;
        if (result) kept_.reset();
        if (!result) forced_ |= forced;  // They are still out of date.
        building_ = result && (*result)->is_draft;
        result_ = std::move(result);
        if (on_result_) on_result_();
        if (!building_) continue;

        // A slider that is still moving would only stop it again.
        constexpr std::chrono::milliseconds kRest(120);
        if (changed_.wait_for(lock, stop, kRest, [&] { return request_.has_value(); })) continue;
        std::stop_source finishing = finishing_ = {};
        const std::stop_callback on_closing(stop, [&] { finishing.request_stop(); });
        lock.unlock();
        const Result<TreePtr> finished =
            without_throwing([&] { return builder.finish(finishing.get_token()); });
        lock.lock();
        if (!finished || *finished) result_ = finished;
        building_ = false;
        if (on_result_) on_result_();
    }
}

}  // namespace tw
