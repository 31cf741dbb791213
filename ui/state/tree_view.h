// How the tree is being looked at. None of it is saved or undone.
#pragma once

#include "core/scene/camera.h"
#include "ui/state/live_close_up.h"
#include "ui/state/live_tree.h"
#include "ui/state/session.h"

namespace tw::ui {

// One LOD; the LOD for a chosen distance; all side by side; a forest.
enum class Layout { one, range, grid, forest };

// What is shown of the tree, and whether it moves.
struct Display {
    bool show_leaves = true;
    bool wind_plays = false;
    bool is_turntable_on = false;
    bool is_transparent = false;  // Nothing is drawn behind the tree.
    unsigned hidden_levels = 0;
    int lit_level = -1;
    float wind_time = 0;
};

// Of the latest picture.
struct PictureCounts {
    std::vector<std::size_t> trees_by_lod;
    std::size_t triangles = 0;
};

class TreeView {
public:
    TreeView(const Session& session, LiveTree& live, std::function<void()> wake)
        : session_(session), live_(live), close_up_(std::move(wake)) {}

    // Once a frame, with the picture's size in pixels.
    void follow(glm::ivec2 size);
    void frame_tree();
    void frame_box(const Box& box);
    SavedView as_saved(std::string name) const;
    void go_to(const SavedView& view);
    void set_lens(float millimetres);
    // From the front or the side, without perspective, as a picture of it is.
    void face_squarely(float azimuth);
    // For when the user has moved closer or aside. New trees then leave the camera alone.
    void stop_framing() { is_framed_ = false; }
    void set_layout(Layout layout);

    Layout layout() const { return layout_; }
    glm::ivec2 size() const { return size_; }
    // Needs a tree.
    Composition composition() const;
    bool shows_only_full_tree() const { return layout_ == Layout::one && lod == 0; }
    // Whether the wood near the camera may still get finer.
    bool is_refining() const { return close_up_.busy(); }
    // It may not be built yet. Views of many LODs count as LOD 0.
    int shown_lod() const;

    Camera camera;
    std::optional<Vec3> pivot;  // What the camera orbits, if not its target.
    Display display;
    int lod = 0;          // Of Layout::one.
    float distance = 40;  // Of Layout::range.
    PictureCounts counts;

private:
    const TreePtr& tree_to_draw() const;
    float aspect() const { return Vec2(size_).x / Vec2(size_).y; }
    // Keeps the grid of LODs up to date, and square to the camera.
    void arrange_grid();

    const Session& session_;
    LiveTree& live_;
    LiveCloseUp close_up_;
    glm::ivec2 size_{1, 1};
    Layout layout_ = Layout::one;
    bool is_framed_ = true;
    std::optional<Document> framed_;
    std::weak_ptr<const Origin> framed_origin_;
    float best_elevation_ = Camera().elevation;  // Of the last species.
    float framed_radius_ = 1;
    Vec3 origin_{0};  // Of the last tree, in its set.
    std::vector<Planting> grid_;
    float grid_azimuth_ = 0;
};

}  // namespace tw::ui
