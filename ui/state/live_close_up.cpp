#include "ui/state/live_close_up.h"

#include <condition_variable>

namespace tw::ui {
namespace {

// Its LODs and its light may change, and leave a close-up as good as it was.
bool has_same_close_up(const TreePtr& one, const TreePtr& other) {
    if (!one || !other) return one == other;
    const auto key_of = [](const Part& part) {
        return std::tie(part.mesh, part.placements, part.material);
    };
    return one->document.render.close_up == other->document.render.close_up &&
           one->document.render.view == other->document.render.view &&
           std::ranges::equal(one->geometry.lods[0].parts, other->geometry.lods[0].parts, {},
                              key_of, key_of);
}

// None if it is stopped within a moment, as it is while the camera or a slider moves.
std::vector<Part> close_up_at_rest(const Tree& tree, const Focus& focus,
                                   const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kRest(150);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, kRest, [] { return false; });
    try {
        return stop.stop_requested() ? std::vector<Part>() : close_up_parts(tree, focus, stop);
    } catch (const std::bad_alloc&) {
        return {};  // The full tree will do.
    }
}

}  // namespace

void LiveCloseUp::follow(const TreePtr& tree, const Camera& camera, glm::ivec2 size) {
    const bool is_latest =
        has_same_close_up(latest_.tree, tree) && latest_.camera == camera && latest_.size == size;
    if (!is_latest) stop_.request_stop();
    bool is_changed = tree != source_;
    if (!has_same_close_up(std::exchange(source_, tree), tree)) parts_.clear();
    if (pending_.valid() &&
        pending_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        std::vector<Part> made = pending_.get();
        if (!stop_.stop_requested()) {
            is_changed = is_changed || !made.empty() || !parts_.empty();
            parts_ = std::move(made);
        }
    }
    if (is_changed) shown_ = with_close_up(tree, parts_);
    if (!pending_.valid() && stop_.stop_requested()) start({tree, camera, size});
}

void LiveCloseUp::start(Request request) {
    latest_ = std::move(request);
    stop_ = {};
    if (!latest_.tree) return;
    std::packaged_task task([own = latest_, stop = stop_.get_token()] {
        return close_up_at_rest(*own.tree, own.camera.focus(own.size), stop);
    });
    pending_ = task.get_future();
    // The answer is ready before anyone is woken to take it.
    thread_ = std::async(std::launch::async, [task = std::move(task), wake = wake_]() mutable {
        task();
        if (wake) wake();
    });
}

}  // namespace tw::ui
