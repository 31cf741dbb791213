// Keeps the tree in step with its twin in Blender, through three files that share a name.
// NAME.json is the latest recipe, which either program writes. NAME.bundle is its tree, which the
// editor writes and Blender takes. Blender touches NAME.alive while it has the twin open.
#pragma once

#include <future>

#include "core/export/blender/bundle.h"
#include "ui/state/live_tree.h"
#include "ui/state/session.h"

namespace tw::ui {

class LiveLink {
public:
    LiveLink(Session& session, const LiveTree& live, Notices& notices)
        : session_(session), live_(live), notices_(notices) {}

    // Links the session's tree, which Blender has put in this recipe.
    void join(const Path& recipe);
    // Links it anew. Gives the recipe, for a Blender to start from.
    Result<Path> begin(const Path& folder);

    // A link rests while another tree is open, so that it cannot replace the twin.
    bool is_active() const { return origin_ == session_.history().current().origin; }
    bool is_blender_there() const;

    void send();
    void receive();

private:
    void link(const Path& recipe);
    void send_recipe();
    void send_tree();
    void spare_saving();

    Session& session_;
    const LiveTree& live_;
    Notices& notices_;
    Path recipe_;
    std::shared_ptr<Origin> origin_;
    bool lives_in_blender_ = false;
    Document shared_;  // What the recipe holds.
    std::size_t stamp_ = 0;
    bool owes_tree_ = false;
    TreePtr sent_;
    BundleWriter writer_;
    std::future<Result<>> writing_;  // It uses the writer, so it must end first.
};

}  // namespace tw::ui
