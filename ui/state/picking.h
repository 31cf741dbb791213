// The stems or the shape that have been picked in the picture, and the edits that need no more.
#pragma once

#include <functional>
#include <optional>

#include "ui/state/live_tree.h"
#include "ui/state/navigation.h"
#include "ui/state/session.h"
#include "ui/state/tree_view.h"

namespace tw::ui {

// A limb, and the place on it that was clicked.
struct Selection {
    Key stem;
    float along;        // Of its span.
    Key marked = stem;  // The limb's own stem, or one of its forks.

    // Just short of the mark, so that a stem that leaves from there goes too.
    float kept_share() const { return std::max(std::floor(along * 1000 - 0.01F), 0.F) / 1000; }
};

// The stem at which the limb that this is part of starts. Each fork of a trunk is a limb.
std::uint32_t limb_of(const Skeleton& tree, std::uint32_t stem);

class Picking {
public:
    Picking(Session& session, const LiveTree& live, const TreeView& view, Navigation& navigation)
        : session_(session), live_(live), view_(view), navigation_(navigation) {}

    // Null if the tree that is shown has none such.
    const Stem* find(Key key) const;
    // The last that was picked.
    const Stem* stem() const { return selection.empty() ? nullptr : find(selection.back().stem); }
    bool has(Key limb) const { return std::ranges::count(selection, limb, &Selection::stem) > 0; }
    // Null if there is none.
    const SceneShape* picked_shape() const;
    // Of all that is picked, with what grows on it. Empty if nothing is.
    Box bounds() const;

    // Takes its whole limb or, if that is picked already, the fork alone. With `adds`, the limb
    // joins or leaves the others.
    void select(std::uint32_t stem, float along, bool adds = false);
    // Its mark is where the selected stem leaves it.
    void select_parent();
    void clear() {
        selection.clear();
        layer.reset();
    }
    // For after the stem that bears it.
    void select_layer(int index) { navigation_.layer = *(layer = index); }
    bool shows_layers() const { return navigation_.page == Page::foliage; }
    // Each shows the settings of what was clicked last.
    void open_level() const { navigation_.open_level(stem()->level); }
    void open_layer() const { navigation_.page = Page::foliage; }

    // Changes the edit of each picked limb or, with `at_mark`, of each stem that has a mark.
    void change_each(const std::function<void(StemEdit&, const Selection&)>& change,
                     std::string label, bool at_mark = false);
    void prune();
    // The picked limbs, or the picked shape.
    void remove();
    void add_shape(const SceneShape& added);

    std::vector<Selection> selection;
    std::optional<int> layer;  // If it was a leaf, flower or fruit that was clicked.
    std::optional<std::size_t> shape;

private:
    // The age at which the tree would answer a cut of this stem, or 0.
    float age_of_cut(Key key) const;

    Session& session_;
    const LiveTree& live_;
    const TreeView& view_;
    Navigation& navigation_;
};

void change_stem(Session& session, const StemEdit& edit, std::string label);

}  // namespace tw::ui
