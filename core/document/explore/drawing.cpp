#include "core/document/explore/drawing.h"

#include "core/document/table/table.h"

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

}  // namespace tw
