// The top of the Foliage page: the layers as an outline, a close-up, and the tools that change
// them.
#pragma once

#include "core/tree/empty_layers.h"
#include "ui/panels/inspector/specimen.h"
#include "ui/state/live_tree.h"
#include "ui/state/navigation.h"
#include "ui/state/session.h"

namespace tw::ui {

class LayerOutline {
public:
    LayerOutline(Session& session, const LiveTree& live, Navigation& navigation,
                 const Services& services)
        : specimen(services), session_(session), live_(live), navigation_(navigation) {}

    // It leaves the navigation with a layer that exists, or with kNoLayer if there is none.
    void draw();

    Specimen specimen;

private:
    void draw_entries(int on, int depth);
    void draw_add_button(int on, float width);
    void draw_emptiness(Rect close_up);
    void draw_tools();
    void change(const Document& document, const std::string& label);
    void keep_choice_in_list();

    Session& session_;
    const LiveTree& live_;
    Navigation& navigation_;
    int in_view_ = kNoLayer;  // The layer that the outline last scrolled to.

    // Finding it takes a while, so it is kept for as long as the tree and the choice are.
    std::optional<Emptiness> emptiness_;
    std::weak_ptr<const Tree> examined_tree_;
    int examined_layer_ = kNoLayer;
};

}  // namespace tw::ui
