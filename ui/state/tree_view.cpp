#include "ui/state/tree_view.h"

#include "core/document/explore/drawing.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"
#include "core/scene/layouts.h"
#include "core/scene/lod_select.h"
#include "core/scene/scenery.h"

namespace tw::ui {
namespace {

// Steps back until the crown is below the tools that lie over the picture. A box cannot tell how
// near to the eye the highest twigs are.
void make_headroom(Camera& camera, const Tree& tree) {
    const Skeleton& skeleton = *tree.skeleton;
    constexpr float kFree = 0.85F;  // Of the picture's upper half, on the smallest screen.
    const float slope = kFree * std::tan(camera.field_of_view * kDegree / 2);
    const Mat4 view = camera.view();
    float step = 0;
    const auto fit = [&](Vec3 point, float radius) {
        const Vec3 seen = view * Vec4(point, 1);
        const float depth = camera.orthographic ? camera.distance : -seen.z;
        step = std::max(step, (seen.y + radius) / slope - depth);
    };
    for (const Node& node : skeleton.nodes) fit(node.position, 0);
    for (const Placement& leaf : skeleton.leaves) fit(leaf.position, leaf.size);
    for (const Part& part : tree.geometry.lods[0].parts) {
        for (std::size_t i = 0; part.forms && i < part.copies(); ++i)
            fit((*part.placements)[i].position, part.forms->reach);
    }
    camera.distance += step;
}

// Unless it is a landscape, in which the plant would be lost.
void show_whole_set(Camera& camera, const Tree& tree, float aspect) {
    constexpr float kMostRadii = 5;
    const Box framed = bounds_to_frame(tree);
    Box all = framed;
    for (const Body& body : tree.environment->set.bodies) all.add(body.bounds());
    if (all.radius() < 1.05F * framed.radius() || all.radius() > kMostRadii * framed.radius())
        return;
    camera.frame(all, aspect);
    // Its near corners look further out than its middle does.
    const float slope = std::tan(camera.field_of_view * kDegree / 2) * aspect;
    const Mat4 view = camera.view();
    float step = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 seen = view * Vec4(all.corner(corner), 1);
        step = std::max(step, std::abs(seen.x) / slope + seen.z);
    }
    camera.distance += step;
}

bool is_single(Layout layout) {
    return layout == Layout::one || layout == Layout::range;
}

// Whether one has a ground or a support that the other lacks.
bool differ_in_set(const Document& one, const Document& other) {
    const auto parts_of = [](const Document& document) {
        std::vector<std::tuple<std::string, ShapeForm, MeshUp, MeshUnit>> parts;
        for (const SceneShape& shape : document.shapes) {
            if (shape.is_touched())
                parts.emplace_back(shape.mesh, shape.form, shape.up, shape.unit);
        }
        return parts;
    };
    return parts_of(one) != parts_of(other);
}

}  // namespace

void TreeView::follow(glm::ivec2 size) {
    const bool resized = std::exchange(size_, size) != size;
    if (!live_.tree()) return;
    // The set stays still in the picture while the tree is moved about on it.
    const Environment& around = *live_.tree()->environment;
    const Vec3 shift = std::exchange(origin_, around.origin) - around.origin;
    if (is_single(layout_)) camera.target += shift;
    if (pivot) *pivot += shift;
    camera.ground = is_single(layout_) ? around.set.level : 0;
    // Sliders never move the camera, or a change of size could not be seen.
    const Document& shown = live_.tree()->document;
    const bool opened = framed_origin_.lock() != session_.history().current().origin &&
                        changed_stages(shown, session_.document()) == 0;
    const bool new_species = !framed_ || opened || framed_->generator != shown.generator ||
                             framed_->scan.wood != shown.scan.wood;
    // Unless the size has leapt, and the tree would leave the picture.
    const float growth = live_.tree()->geometry.radius / framed_radius_;
    const bool leapt =
        descriptor_of(shown.generator).size_leaps && (growth > 1.3F || growth < 0.6F);
    const float best = best_elevation(live_.tree()->geometry.bounds);
    if (new_species && std::exchange(best_elevation_, best) != best && !camera.orthographic)
        camera.elevation = best;
    const bool has_new_set = !new_species && differ_in_set(*framed_, shown);
    if (new_species || has_new_set ||
        (is_framed_ && (leapt || resized || framed_->seed != shown.seed)))
        frame_tree();
    arrange_grid();
    close_up_.follow(shows_only_full_tree() ? tree_to_draw() : nullptr, camera, size_);
}

void TreeView::frame_tree() {
    const TreePtr& tree = live_.tree();
    if (!tree) return;
    camera.frame(bounds_to_frame(*tree), aspect());
    if (is_single(layout_)) show_whole_set(camera, *tree, aspect());
    make_headroom(camera, *tree);
    if (layout_ == Layout::grid) {
        grid_ = grid_of_lods(tree, camera.azimuth, aspect());
        frame_grid(camera, *tree, aspect());
    }
    if (layout_ == Layout::forest) frame_forest(camera, *tree);
    camera.keep_above_ground();
    pivot.reset();
    is_framed_ = true;
    framed_radius_ = tree->geometry.radius;
    framed_ = tree->document;
    // The tree that is shown may still be the one from before another was opened.
    if (changed_stages(tree->document, session_.document()) == 0)
        framed_origin_ = session_.history().current().origin;
}

void TreeView::frame_box(const Box& box) {
    camera.frame(box, aspect());
    camera.keep_above_ground();
    pivot.reset();
    stop_framing();
}

SavedView TreeView::as_saved(std::string name) const {
    return {std::move(name), as_stored(camera.eye() + origin_), as_stored(camera.target + origin_),
            std::round(camera.lens())};
}

void TreeView::go_to(const SavedView& view) {
    set_layout(Layout::one);
    display.is_turntable_on = camera.orthographic = false;
    camera.look_from(view.eye - origin_, view.target - origin_);
    camera.set_lens(view.lens);
    pivot.reset();
    stop_framing();
}

// It steps back or forward, so that what it looks at stays as large.
void TreeView::set_lens(float millimetres) {
    camera.distance *= millimetres / camera.lens();
    camera.set_lens(millimetres);
    camera.keep_above_ground();
}

void TreeView::face_squarely(float azimuth) {
    display.is_turntable_on = false;
    camera.orthographic = true;
    camera.azimuth = azimuth;
    camera.elevation = 0;
    frame_tree();
}

void TreeView::arrange_grid() {
    const bool current =
        !grid_.empty() && grid_[0].tree == live_.tree() && grid_azimuth_ == camera.azimuth;
    if (layout_ != Layout::grid || current || !live_.tree()) return;
    const std::size_t before = grid_.size();
    grid_ = grid_of_lods(live_.tree(), camera.azimuth, aspect());
    grid_azimuth_ = camera.azimuth;
    if (is_framed_ && grid_.size() > before) frame_tree();
}

void TreeView::set_layout(Layout layout) {
    const bool was_single = is_single(std::exchange(layout_, layout));
    live_.lods.show_forest(layout == Layout::forest);
    grid_.clear();
    if (was_single && is_single(layout)) return;
    camera = {.azimuth = camera.azimuth};
    frame_tree();
    arrange_grid();
}

const TreePtr& TreeView::tree_to_draw() const {
    return shows_only_full_tree() ? live_.lods.full_tree() : live_.tree();
}

Composition TreeView::composition() const {
    Composition composition = compose(close_up_.shown(tree_to_draw()));
    // Leaves would hide the stems that are being pointed out.
    composition.show_leaves = display.show_leaves && display.lit_level < 0;
    composition.hidden_levels = display.hidden_levels;
    composition.lit_level = display.lit_level;
    if (display.wind_plays) composition.time = display.wind_time;
    if (layout_ == Layout::one) {
        composition.plantings[0].lod = lod;
        if (!display.is_transparent) composition = with_companions(composition);
    }
    if (layout_ == Layout::range) {
        composition.plantings[0].lod.reset();
        composition.distance = distance;
    }
    if (layout_ == Layout::grid) {
        composition.plantings = grid_;
        composition.scene.fog = 0;  // The long lens stands far off.
    }
    if (layout_ == Layout::forest && !live_.lods.forest().empty())
        composition.plantings = live_.lods.forest();
    return composition;
}

int TreeView::shown_lod() const {
    const TreePtr& tree = live_.tree();
    if (layout_ == Layout::range && tree)
        return lod_at(tree->geometry, tree->document.render, distance).lod;
    return layout_ == Layout::one ? lod : 0;
}

}  // namespace tw::ui
