// Gives the latest tree its lower LODs, and a forest its other trees, in the background.
#pragma once

#include "core/pipeline/chain_worker.h"
#include "core/scene/composition.h"
#include "ui/state/notices.h"

namespace tw::ui {

class LiveLods {
public:
    explicit LiveLods(const std::function<void()>& wake) : worker_(wake) {}

    // With its LODs, once it has them. Null before the first.
    const TreePtr& tree() const { return tree_; }
    // The same as it was built. The coming of its LODs leaves a picture of this one alone.
    const TreePtr& full_tree() const { return full_; }
    // Empty until it is asked for and its first tree has its LODs.
    const std::vector<Planting>& forest() const { return forest_; }
    bool pending() const { return pending_; }

    void take(const TreePtr& tree);
    void show_forest(bool shown);
    // While the next tree is built, which needs the cores. take() or resume() goes on.
    void pause() { worker_.cancel(); }
    void resume();
    // While a picture that needs none of them is being finished.
    void give_way(bool gives_way) { worker_.give_way(gives_way); }
    void poll(Notices& notices);

private:
    void plant_forest();

    TreePtr full_;
    TreePtr tree_;
    std::vector<TreePtr> variants_;  // The tree and its forest's others, as far as they have LODs.
    std::vector<Planting> forest_;
    bool wants_forest_ = false;
    bool pending_ = false;
    ChainWorker worker_;
};

}  // namespace tw::ui
