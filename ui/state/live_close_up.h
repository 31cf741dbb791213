// Makes the wood finer, in the background, wherever the camera has come to rest close to it.
#pragma once

#include <functional>
#include <future>

#include "core/scene/camera.h"
#include "core/tree/close_up.h"

namespace tw::ui {

class LiveCloseUp {
public:
    // `wake` runs on another thread whenever one is finished.
    explicit LiveCloseUp(std::function<void()> wake) : wake_(std::move(wake)) {}
    LiveCloseUp(const LiveCloseUp&) = delete;
    LiveCloseUp& operator=(const LiveCloseUp&) = delete;
    ~LiveCloseUp() { stop_.request_stop(); }

    // Once a frame. `tree` is null if none is wanted.
    void follow(const TreePtr& tree, const Camera& camera, glm::ivec2 size);
    // With the latest close-up of it, if there is one. That may be of where the camera was.
    TreePtr shown(const TreePtr& tree) const { return tree == source_ ? shown_ : tree; }
    bool busy() const { return pending_.valid(); }

private:
    struct Request {
        TreePtr tree;
        Camera camera;
        glm::ivec2 size{0};
    };

    void start(Request request);

    std::function<void()> wake_;
    Request latest_;  // That was started.
    TreePtr source_;
    TreePtr shown_;
    std::vector<Part> parts_;  // For `source_`.
    std::stop_source stop_;
    std::future<std::vector<Part>> pending_;
    std::future<void> thread_;  // Last, so that it ends before the rest is destroyed.
};

}  // namespace tw::ui
