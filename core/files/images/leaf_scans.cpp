#include "core/files/images/leaf_scans.h"

#include "core/base/image/cut_out.h"
#include "core/base/image/paint.h"
#include "core/base/polyline.h"
#include "core/files/images/leaf_stalk.h"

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

Mask mask_of(const Image& leaf) {
    constexpr float kSpeck = 0.02F;
    return without_specks(mask_where(leaf, [](Pixel pixel) { return pixel.alpha >= 128; }), kSpeck);
}

// It is all black or all white.
bool is_silhouette(const Image& leaf, const Mask& mask) {
    constexpr int kDark = 40;
    constexpr int kLight = 235;
    constexpr float kMostOthers = 0.05F;  // Its edge may be soft.
    std::array<std::ptrdiff_t, 2> counts{};
    for (std::size_t i = 0; i < leaf.cells.size(); ++i) {
        const auto [r, g, b] = leaf.cells[i].colour;
        counts[0] += mask.cells[i] == 1 && std::max({r, g, b}) < kDark ? 1 : 0;
        counts[1] += mask.cells[i] == 1 && std::min({r, g, b}) > kLight ? 1 : 0;
    }
    return !is_rectangle(mask) && static_cast<float>(std::ranges::max(counts)) >
                                      (1 - kMostOthers) * static_cast<float>(area_of(mask));
}

void cut_off(const LeafStalk& stalk, Mask& mask) {
    const Vec2 run = stalk.base - stalk.end;
    const float reach = stalk.width + 0.25F * glm::length(run);  // It may be bent.
    for_each_cell(mask, [&](int x, int y) {
        const Vec2 point = Vec2(x, y) + 0.5F;
        const float t = share_nearest(point, stalk.end, stalk.base);
        if (t < 1 &&
            glm::distance(point, stalk.end + run * t) < mix(reach, 0.7F * stalk.width, t * t))
            mask.at(x, y) = 0;
    });
}

// Its picture has `foot` in the middle of its width, and spans what the mask has.
Scan turned_upright(Scan leaf, const Mask& mask, Vec2 foot, Vec2 up, float least_width) {
    const Vec2 right(up.y, -up.x);
    float half_width = least_width / 2;
    Vec2 heights(kHuge, -kHuge);
    for (int i = 0; i < std::ssize(mask.cells); ++i) {
        if (mask.cells[i] == 0) continue;
        const Vec2 way = Vec2(glm::ivec2(i % mask.width, i / mask.width)) + 0.5F - foot;
        half_width = std::max(half_width, std::abs(glm::dot(way, right)) + 1);
        heights = {std::min(heights.x, glm::dot(way, up)), std::max(heights.y, glm::dot(way, up))};
    }
    const int width = 2 * round_to_int(half_width);
    const auto turned = [&](const Image& map, Pixel outside) {
        return paint(width, 2 + round_to_int(heights.y - heights.x), [&](int x, int y) {
            const Vec2 from = foot + right * (static_cast<float>(2 * x + 1 - width) / 2) +
                              up * (heights.x + static_cast<float>(y));
            const Vec2 uv = from / Vec2(mask.width, mask.height);
            const bool is_shown =
                uv == glm::clamp(uv, 0.F, 1.F) && (!leaf.is_silhouette || mask.nearest(uv) == 1);
            return is_shown ? map.nearest(uv) : outside;
        });
    };
    leaf.colour = turned(leaf.colour, {});
    if (!leaf.surface) return leaf;
    leaf.surface = turned(*leaf.surface, {encode_normal({0, 0, 1}), 255});
    for (Pixel& pixel : leaf.surface->cells) {
        const Vec3 normal = decode_normal(pixel.colour);
        pixel.colour =
            encode_normal({glm::dot(Vec2(normal), right), glm::dot(Vec2(normal), up), normal.z});
    }
    return leaf;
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

Scan stood_on_stalk(Scan leaf, StalkSide side, bool outline_only) {
    constexpr std::array kSides{Vec2(0, -1), Vec2(-1, 0), Vec2(0, 1), Vec2(1, 0)};
    constexpr float kSquareWithin = 0.94F;  // The cosine of a lean that a photograph keeps.
    Mask mask = mask_of(leaf.colour);
    leaf.is_silhouette = outline_only || is_silhouette(leaf.colour, mask);
    std::optional<Vec2> down;
    if (side != StalkSide::find) down = kSides.at(static_cast<std::size_t>(side) - 1);
    const std::optional<LeafStalk> stalk = find_stalk(mask, down);
    if (stalk && leaf.is_silhouette) {
        Mask blade = mask;
        cut_off(*stalk, blade);
        return turned_upright(std::move(leaf), area_of(blade) > 0 ? blade : mask, stalk->base,
                              stalk->up, 0);
    }
    // A picture keeps its size if it can, so that the leaf keeps its own.
    const Vec2 size(mask.width, mask.height);
    if (!stalk || !stalk->is_clear) {
        if (!down || *down == kSides[0]) return leaf;
        return turned_upright(std::move(leaf), Mask(mask.width, mask.height, 1), size / 2.F, -*down,
                              0);
    }
    const Vec2 up = glm::normalize(mix(stalk->up, glm::normalize(stalk->base - stalk->end), 0.3F));
    const Vec2 square =
        down.value_or(std::ranges::min(kSides, {}, [&](Vec2 own) { return glm::dot(own, up); }));
    const bool is_square = down || -glm::dot(square, up) > kSquareWithin;
    return turned_upright(std::move(leaf), mask, stalk->end, is_square ? -square : up,
                          is_square ? std::abs(cross(size, square)) : 0);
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
