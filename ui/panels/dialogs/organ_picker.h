// The layers that can be added, as pictures: ready-made, the artist's own, or another plant's.
#pragma once

#include "core/document/explore/ready_layers.h"
#include "ui/services.h"
#include "ui/state/live_tree.h"
#include "ui/state/navigation.h"
#include "ui/state/notices.h"
#include "ui/state/session.h"

namespace tw::ui {

class OrganPicker {
public:
    OrganPicker(Session& session, const LiveTree& live, Navigation& navigation, Notices& notices,
                const Services& services)
        : session_(session),
          live_(live),
          navigation_(navigation),
          notices_(notices),
          services_(services) {}

    void draw();
    // Whether pictures that are in view are still to be drawn.
    bool is_drawing() const { return is_drawing_; }

private:
    struct Entry {
        std::string_view heading;
        LayerGroup group;
        bool is_piece;
        Picture picture;
        std::string fault;
        std::string plant;  // If it is another plant's, which only a search shows.
    };

    Path own_folder() const { return services_.presets_folder / "layers"; }
    void list();
    void draw_sources();
    void add(const Entry& entry);
    void draw_card(Entry& entry, float side);
    void draw_entries();

    Session& session_;
    const LiveTree& live_;
    Navigation& navigation_;
    Notices& notices_;
    const Services& services_;

    std::vector<Entry> entries_;
    std::optional<Document> donor_;  // If it is set, only its layers are offered.
    std::string search_;
    bool has_saved_ = false;  // In this frame.
    bool is_drawing_ = false;
    double drawing_ms_ = 0;  // In this frame.
};

}  // namespace tw::ui
