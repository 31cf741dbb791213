#include "core/explore/drawing.h"

#include <filesystem>

#include "core/base/text.h"
#include "core/table/table.h"

namespace tw {
namespace {

// Where a stem's foot is on the line, in its points.
float place_on_line(Vec3 foot, const Polyline& line) {
    std::pair<float, float> best{kHuge, 0};
    for (std::size_t i = 1; i < line.size(); ++i) {
        const float t = share_nearest(foot, line[i - 1], line[i]);
        best = std::min(best, {glm::distance(foot, mix(line[i - 1], line[i], t)),
                               static_cast<float>(i - 1) + t});
    }
    return best.second;
}

}  // namespace

const DrawnStem* drawn_stem(const Document& document, Key key) {
    const auto found = std::ranges::find(document.drawn, key, &DrawnStem::key);
    return found == document.drawn.end() ? nullptr : &*found;
}

Document with_drawn_stem(Document document, DrawnStem stem) {
    stem.key = derive(document.drawn.empty() ? 0 : document.drawn.back().key, 0);
    while (drawn_stem(document, stem.key) != nullptr ||
           !edit_of(document.edits, stem.key).changes_nothing())
        stem.key = derive(stem.key, 0);
    if (stem.path.size() == 2)
        stem.path.insert(stem.path.begin() + 1, (stem.path[0] + stem.path[1]) / 2.F);
    std::ranges::transform(stem.path, stem.path.begin(), as_stored);
    if (stem.kind == DrawnKind::trunk) {
        stem.bare = 0.35F;
        if (!has_drawn_trunk(document)) document.direction.own_wood = OwnWood::none;
    }
    document.drawn.push_back(std::move(stem));
    return document;
}

void remove_drawn_stem(Document& document, Key key) {
    std::vector<Key> gone{key};
    const bool had_trunk = has_drawn_trunk(document);
    for (const DrawnStem& stem : document.drawn) {
        if (std::ranges::count(gone, stem.host) > 0) gone.push_back(stem.key);
    }
    std::erase_if(document.drawn,
                  [&](const DrawnStem& stem) { return std::ranges::count(gone, stem.key) > 0; });
    std::erase_if(document.edits,
                  [&](const StemEdit& edit) { return std::ranges::count(gone, edit.stem) > 0; });
    if (had_trunk && !has_drawn_trunk(document)) document.direction.own_wood = OwnWood::all;
}

void move_drawn_point(Document& document, Key key, std::size_t point, Vec3 to) {
    const Document before = document;
    // A stem comes after the one that it was drawn on.
    for (DrawnStem& stem : document.drawn) {
        if (stem.key == key) stem.path.at(point) = as_stored(to);
        const DrawnStem* host = drawn_stem(before, stem.host);
        if (host == nullptr || stem.key == key) continue;
        const float along = place_on_line(stem.path[0], host->path);
        const Vec3 shift =
            spline_at(drawn_stem(document, stem.host)->path, along) - spline_at(host->path, along);
        for (Vec3& own : stem.path) own = shift == Vec3(0) ? own : as_stored(own + shift);
    }
    for (SceneShape& pad : document.shapes) {
        if (pad.role != ShapeRole::pad) continue;
        const auto apart = [&](const DrawnStem& stem) {
            return distance_to_line(pad.position, stem.path);
        };
        const DrawnStem& bearer = *std::ranges::min_element(before.drawn, {}, apart);
        const float along = place_on_line(pad.position, bearer.path);
        if (apart(bearer) < glm::length(pad.size) / 2)
            pad.position =
                as_stored(pad.position + spline_at(drawn_stem(document, bearer.key)->path, along) -
                          spline_at(bearer.path, along));
    }
}

Vec3 as_stored(Vec3 place) {
    return glm::round(glm::clamp(place, -kMostPlace, kMostPlace) * 1000.F) / 1000.F;
}

std::vector<ReadyShape> ready_shapes(const Document& document, const Box& tree) {
    using enum ShapeRole;
    using enum ShapeForm;
    const float height = std::max(tree.upper.y, 0.1F);
    const float width = std::clamp((tree.size().x + tree.size().z) / 2, 0.3F * height, 3 * height);
    // A second crown is a smaller one beside the first.
    const bool is_extra = is_confined(document);
    const Vec3 size = Vec3(width, 0.7F * height, width) * (is_extra ? 0.4F : 0.85F);
    const Vec3 middle(is_extra ? tree.upper.x : 0, 0.65F * height, 0);
    const Vec3 flat(1.2F * height, 0.8F * height, 0.16F * height);
    std::vector<ReadyShape> shapes{
        {"Box", {crown, box, "", middle, size}},
        {"Sphere", {crown, sphere, "", middle, size * 1.15F, 1, 0, 0.3F}},
        {"Cone", {crown, cone, "", middle - 0.1F * height * kUp, size * Vec3(1, 1.5F, 1)}},
        {"Cylinder", {crown, cylinder, "", middle, size}},
        {"Hedge", {crown, box, "", 0.35F * height * kUp, Vec3(1.6F, 0.7F, 0.5F) * height}},
        {"Pad of foliage",
         {pad,
          sphere,
          "",
          {0.5F * width, 0.5F * height, 0},
          Vec3(0.35F, 0.16F, 0.32F) * width,
          1,
          0,
          0.5F}},
        {"Wall",
         {obstacle,
          box,
          "",
          {0.25F * width, 0.3F * height, 0},
          {0.04F * height, 0.6F * height, 1.4F * width}}},
        {"Rock",
         {obstacle,
          sphere,
          "",
          {0.4F * width, 0.1F * height, 0},
          Vec3(0.5F * width, 0.65F * height, 0.45F * width)}},
        {"Neighbouring tree",
         {neighbour,
          sphere,
          "",
          {0.65F * width, 0.65F * height, 0},
          {width, 0.8F * height, width}}},
        {"Wires", {trellis, box, "", 0.55F * height * kUp, flat, 1, 0, 0.5F, 4}},
        {"Flat plane",
         {trellis, box, "", 0.55F * height * kUp, flat * Vec3(1, 1, 0.7F), 1, 0, 0.5F}}};
    for (ReadyShape& ready : shapes) {
        ready.shape.position = as_stored(glm::round(ready.shape.position * 100.F) / 100.F);
        ready.shape.size = glm::max(as_stored(glm::round(ready.shape.size * 100.F) / 100.F), 0.01F);
    }
    return shapes;
}

std::string name_of(const SceneShape& shape) {
    const std::string_view role =
        item_row_at("shapes", "role").choices[static_cast<int>(shape.role)].label;
    if (shape.role == ShapeRole::trellis) return std::string(role);
    return fmt::format(
        "{}: {}", role,
        shape.is_mesh()
            ? std::filesystem::path(shape.mesh).filename().string()
            : std::string(
                  item_row_at("shapes", "form").choices[static_cast<int>(shape.form)].name));
}

}  // namespace tw
