#include "core/io/leaf_scans.h"

#include "core/image/paint.h"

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

}  // namespace

// White within the leaf is kept, as only what is joined to a corner goes.
Image without_white_ground(Image image) {
    if (std::ranges::any_of(image.cells, [](Pixel pixel) { return pixel.alpha < 255; }))
        return image;
    const auto is_white = [](Pixel pixel) {
        return std::min({pixel.colour.r, pixel.colour.g, pixel.colour.b}) > 205;
    };
    Grid<int> ground(image.width, image.height);
    std::size_t area = 0;
    for (const int x : {0, image.width - 1}) {
        for (const int y : {0, image.height - 1}) {
            if (!is_white(image.at(x, y))) return image;
            area += flood(image, {x, y}, 1, ground, is_white).area;
        }
    }
    if (area > image.cells.size() * 49 / 50) return image;  // It is a white leaf.
    for (std::size_t i = 0; i < image.cells.size(); ++i)
        image.cells[i].alpha = ground.cells[i] == 0 ? 255 : 0;
    return image;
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
