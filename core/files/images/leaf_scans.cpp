#include "core/files/images/leaf_scans.h"

#include "core/base/image/cut_out.h"
#include "core/base/image/paint.h"

namespace tw {
namespace {

struct Island {
    glm::ivec2 lower;
    glm::ivec2 upper;
    std::size_t area = 0;
};

// Gives `label` to the unlabelled pixels that `belongs` and that are joined to `start`.
template <class Belongs>
Island flood(const Image& image, glm::ivec2 start, int label, Grid<int>& labels, Belongs belongs) {
    Island island{start, start};
    std::vector<glm::ivec2> open{start};
    while (!open.empty()) {
        const glm::ivec2 at = open.back();
        open.pop_back();
        if (at.x < 0 || at.y < 0 || at.x >= image.width || at.y >= image.height ||
            labels.at(at.x, at.y) != 0 || !belongs(image.at(at.x, at.y)))
            continue;
        labels.at(at.x, at.y) = label;
        island = {glm::min(island.lower, at), glm::max(island.upper, at), island.area + 1};
        open.insert(open.end(),
                    {{at.x + 1, at.y}, {at.x - 1, at.y}, {at.x, at.y + 1}, {at.x, at.y - 1}});
    }
    return island;
}

// A quarter turn anticlockwise, which brings its left side to the bottom.
template <class T>
Grid<T> turned_left(const Grid<T>& grid) {
    return paint(grid.height, grid.width,
                 [&](int x, int y) { return grid.at(y, grid.height - 1 - x); });
}

struct ScannedStalk {
    float length = 0;  // Beside the whole leaf's.
    glm::ivec2 end{0};
};

// The rows at the bottom that are far narrower than the blade.
ScannedStalk stalk_below(const Mask& leaf) {
    constexpr float kWidestStalk = 0.08F;
    constexpr int kThinnest = 2;  // In pixels.
    const Box box = extent_of(leaf);
    if (box.empty()) return {};
    const auto width_of = [&](int y) {
        return std::count(&leaf.at(0, y), &leaf.at(0, y) + leaf.width, 1);
    };
    std::ptrdiff_t widest = 0;
    for (int y = 0; y < leaf.height; ++y) widest = std::max(widest, width_of(y));
    const int limit = std::max(round_to_int(kWidestStalk * static_cast<float>(widest)), kThinnest);
    const auto bottom = static_cast<int>(box.lower.y);
    int top = bottom;
    while (top < leaf.height && width_of(top) <= limit) ++top;
    if (top == leaf.height) return {};
    const std::uint8_t* row = &leaf.at(0, bottom);
    const auto middle = std::find(row, row + leaf.width, 1) - row + width_of(bottom) / 2;
    return {static_cast<float>(top - bottom) / box.size().y, {middle, bottom}};
}

}  // namespace

Image without_ground(Image image, bool only_white) {
    constexpr int kLeastWhite = 206;
    constexpr std::size_t kSmallestLeaf = 50;  // As a divisor of the picture's area.
    const Result<Subject> subject = find_subject(image);
    const std::optional<Colour> found = subject ? subject->ground : std::nullopt;
    if (!found) return image;
    const Colour ground = *found;
    if (only_white && std::min({ground.r, ground.g, ground.b}) < kLeastWhite) return image;
    constexpr float kSpeck = 0.002F;
    // A mark within the leaf may have the ground's colour.
    const Mask leaf = without_specks(with_holes_filled(subject->mask), kSpeck);
    if (std::cmp_less(area_of(leaf), leaf.cells.size() / kSmallestLeaf)) return image;
    for (std::size_t i = 0; i < image.cells.size(); ++i) image.cells[i].alpha *= leaf.cells[i];
    return image;
}

Scan stood_on_stalk(Scan leaf, StalkSide side) {
    // A drawn-out tip is thin too, but not for so long.
    constexpr float kLeastToTurn = 0.1F;
    constexpr float kLeastToSeat = 0.05F;
    constexpr float kSpeck = 0.02F;
    Mask mask = without_specks(
        mask_where(leaf.colour, [](Pixel pixel) { return pixel.alpha >= 128; }), kSpeck);
    std::array<ScannedStalk, 4> stalks;
    for (ScannedStalk& stalk : stalks) {
        stalk = stalk_below(mask);
        mask = turned_left(mask);
    }
    const ScannedStalk& longest = *std::ranges::max_element(stalks, {}, &ScannedStalk::length);
    const bool is_sure = longest.length > std::max(kLeastToTurn, 2 * stalks[0].length);
    const std::ptrdiff_t turns = side != StalkSide::find ? static_cast<int>(side) - 1
                                 : is_sure               ? &longest - stalks.data()
                                                         : 0;
    for (int turn = 0; turn < turns; ++turn) {
        leaf.colour = turned_left(leaf.colour);
        if (!leaf.surface) continue;
        leaf.surface = turned_left(*leaf.surface);
        for (Pixel& pixel : leaf.surface->cells)
            pixel.colour = {static_cast<std::uint8_t>(255 - pixel.colour.g), pixel.colour.r,
                            pixel.colour.b};
    }
    const ScannedStalk stalk = stalks.at(turns);
    if (stalk.length < kLeastToSeat) return leaf;
    // The picture keeps its size if it can, so that the leaf keeps its own.
    const Box box =
        extent_of(mask_where(leaf.colour, [](Pixel pixel) { return pixel.alpha >= 128; }));
    const int width =
        std::max({leaf.colour.width, 2 * (stalk.end.x - static_cast<int>(box.lower.x)),
                  2 * (static_cast<int>(box.upper.x) - stalk.end.x)});
    const auto seated = [&](const Image& map, Pixel outside) {
        return paint(width, map.height, [&](int x, int y) {
            const glm::ivec2 from = stalk.end + glm::ivec2(x - width / 2, y);
            return from.x >= 0 && from.x < map.width && from.y < map.height ? map.at(from.x, from.y)
                                                                            : outside;
        });
    };
    leaf.colour = seated(leaf.colour, {});
    if (leaf.surface) leaf.surface = seated(*leaf.surface, {encode_normal({0, 0, 1}), 255});
    return leaf;
}

std::vector<Scan> leaves_of_sheet(const Scan& sheet) {
    const Image& image = sheet.colour;
    constexpr std::size_t kMostLeaves = 16;
    constexpr int kClear = 64;  // A JPEG leaves faint noise between the leaves.
    Grid<int> labels(image.width, image.height);
    std::vector<std::pair<int, Island>> islands;
    std::size_t largest = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (labels.at(x, y) != 0 || image.at(x, y).alpha <= kClear) continue;
            const int label = static_cast<int>(islands.size()) + 1;
            islands.emplace_back(label, flood(image, {x, y}, label, labels,
                                              [](Pixel pixel) { return pixel.alpha > kClear; }));
            largest = std::max(largest, islands.back().second.area);
        }
    }
    // Specks are ignored. The pieces of a sprig overlap one another's boxes, and a sheet's do not.
    std::erase_if(islands, [&](const auto& entry) { return entry.second.area < largest / 20; });
    if (islands.size() < 2 || islands.size() > kMostLeaves) return {sheet};
    std::vector<Scan> leaves;
    for (const auto& [label, island] : islands) {
        for (const auto& [other_label, other] : islands) {
            const bool overlaps = glm::all(glm::lessThan(glm::max(island.lower, other.lower),
                                                         glm::min(island.upper, other.upper)));
            if (other_label != label && overlaps) return {sheet};
        }
        const glm::ivec2 corner = island.lower;
        const glm::ivec2 size = island.upper - corner + 1;
        // A clear border keeps an atlas's leaves apart. The stalk runs off the bottom.
        const int border = 1 + size.x / 40;
        const auto cropped = [&](const Image& map, Pixel outside) {
            return paint(size.x + 2 * border, size.y + border, [&](int x, int y) {
                return x >= border && x < size.x + border && y < size.y
                           ? map.at(corner.x + x - border, corner.y + y)
                           : outside;
            });
        };
        Scan& leaf =
            leaves.emplace_back(Scan{cropped(image, {}), std::nullopt, sheet.has_roughness});
        if (sheet.surface) leaf.surface = cropped(*sheet.surface, {encode_normal({0, 0, 1}), 255});
    }
    return leaves;
}

}  // namespace tw
