// Keeps a built tree in step with a document, without ever waiting for it.
#pragma once

#include "core/pipeline/worker.h"
#include "core/tree/extent.h"
#include "ui/state/live_lods.h"

namespace tw::ui {

class LiveTree {
public:
    // `wake` runs on another thread whenever a build finishes.
    LiveTree(Document document, const std::function<void()>& wake);

    // The last tree that could be built; null only before the first.
    const TreePtr& tree() const { return lods.tree(); }
    // Of that tree, which must not be null.
    Heights heights() const;
    const std::string& build_error() const { return build_error_; }
    bool building() const { return worker_.busy(); }
    // Whether `tree()` is the finished answer to the last change, or will have to do for it.
    bool is_current() const { return is_current_; }
    bool building_lods() const { return building() || lods.pending(); }

    void follow(const Document& document);
    // For when files that the document names have changed.
    void reload(Stages stages);
    // Shows a tree that has a life at another age. Any change to the document ends that.
    void preview_age(std::optional<float> age);
    std::optional<float> previewed_age() const { return previewed_age_; }

    // Collects what has been finished.
    void poll(Notices& notices);

    LiveLods lods;

private:
    Document document_;
    std::optional<float> previewed_age_;
    std::string build_error_;
    bool is_current_ = false;
    mutable std::pair<std::weak_ptr<const Tree>, Heights> measured_;
    Worker worker_;
};

}  // namespace tw::ui
