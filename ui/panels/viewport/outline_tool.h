// Shows the picture that the tree is to match behind it, and paints on its outline.
#pragma once

#include "ui/panels/viewport/viewport.h"
#include "ui/services.h"
#include "ui/widgets/param_rows.h"

namespace tw::ui {

class OutlineTool {
public:
    OutlineTool(Session& session, const LiveTree& live, TreeView& view, Tools& tools,
                ParamRows& rows, const Services& services)
        : session_(session),
          live_(live),
          view_(view),
          tools_(tools),
          rows_(rows),
          services_(services) {}

    void draw_behind(const Screen& screen);
    // After that has shown a picture.
    void draw_edge(const Screen& screen) const;
    void follow(const Screen& screen, const Pointer& pointer);
    // On the tool's card.
    void draw_settings();

private:
    // Whether the camera is nearer to the side than to the front.
    bool is_side() const;
    // Takes a place in the outline's view to the scene.
    Vec3 to_scene(Vec2 place) const;
    void upload(const std::shared_ptr<const OutlineView>& outline, const std::string& file);
    void draw_picture(const Screen& screen, const Picture& picture, Vec2 lower, Vec2 upper) const;
    void add_loop(const Screen& screen);

    Session& session_;
    const LiveTree& live_;
    TreeView& view_;
    Tools& tools_;
    ParamRows& rows_;
    const Services& services_;
    std::shared_ptr<const OutlineView> uploaded_;
    std::optional<Picture> original_;
    Picture edge_;
    std::vector<Vec2> trail_;  // Empty unless a loop is being drawn.
};

}  // namespace tw::ui
