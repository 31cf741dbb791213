#include "core/base/image/cut_out.h"

namespace tw {
namespace {

// Just inside the frame. The bottom is left out, as a tree may stand on ground that fills it.
template <class T>
std::vector<T> border_of(const Grid<T>& grid, const Box& frame) {
    const glm::ivec2 first = frame.lower;
    const glm::ivec2 last = glm::ivec2(frame.upper) - 1;
    std::vector<T> cells;
    for (int x = first.x; x <= last.x; ++x) cells.push_back(grid.at(x, last.y));
    for (int y = first.y; y <= last.y; ++y)
        cells.insert(cells.end(), {grid.at(first.x, y), grid.at(last.x, y)});
    return cells;
}

float brightness_of(Pixel pixel) {
    return (to_unit(pixel.colour.r) + to_unit(pixel.colour.g) + to_unit(pixel.colour.b)) / 3;
}

// The value that best parts the cells into two classes (Otsu 1979).
float parting_value(const Grid<float>& grid) {
    std::array<double, 256> counts{};
    double sum = 0;
    for (const float value : grid.cells) {
        ++counts[to_byte(value)];
        sum += to_byte(value);
    }
    const auto all = static_cast<double>(grid.cells.size());
    double below = 0;
    double sum_below = 0;
    std::pair<double, float> best{0, 1};
    for (int level = 0; level < 255; ++level) {
        below += counts[level];
        sum_below += counts[level] * level;
        if (below == 0 || below == all) continue;
        const double low = sum_below / below;
        const double high = (sum - sum_below) / (all - below);
        best = std::max(best, {below * (all - below) * (high - low) * (high - low),
                               static_cast<float>(low + 0.35 * (high - low)) / 255});
    }
    return best.second;
}

// Light paper is seldom evenly lit, so what is a little lighter still is paper too.
Grid<float> contrast_with(Pixel paper, const Image& picture) {
    constexpr float kLightPaper = 0.4F;
    constexpr float kUnevenLight = 0.2F;
    const float allowance = brightness_of(paper) > kLightPaper ? kUnevenLight : 0;
    Grid<float> contrast(picture.width, picture.height);
    std::ranges::transform(picture.cells, contrast.cells.begin(), [&](Pixel pixel) {
        const Vec3 darker = Vec3(paper.colour.r - pixel.colour.r, paper.colour.g - pixel.colour.g,
                                 paper.colour.b - pixel.colour.b) /
                            255.F;
        const Vec3 apart = glm::max(darker, -darker - allowance);
        return std::max({apart.x, apart.y, apart.z, 0.F}) * to_unit(pixel.alpha);
    });
    return contrast;
}

}  // namespace

Result<Subject> find_subject(const Image& picture) {
    constexpr float kWhole = 0.98F;
    constexpr float kFaintest = 0.12F;
    const Mask opaque = mask_where(picture, [](Pixel pixel) { return pixel.alpha >= 128; });
    const auto area = static_cast<float>(area_of(opaque));
    if (area == 0) return fail("it is transparent all over");
    // An opaque rectangle in a clear margin is a sheet of paper, and no cut-out.
    if (!is_rectangle(opaque)) return Subject{opaque};
    const Box sheet = extent_of(opaque);
    std::vector<Pixel> border = border_of(picture, sheet);
    const auto paper = border.begin() + std::ssize(border) / 2;
    std::ranges::nth_element(border, paper, {}, brightness_of);
    const Grid<float> contrast = contrast_with(*paper, picture);
    const float least = std::max(parting_value(contrast), kFaintest);
    Mask ink = mask_where(contrast, [&](float value) { return value > least; });
    if (area_of(ink) == 0) {
        if (area < kWhole * static_cast<float>(opaque.cells.size())) return Subject{opaque};
        return fail("it is of one colour all over, with no transparency");
    }
    const std::vector<std::uint8_t> edge = border_of(ink, sheet);
    if (4 * std::ranges::count(edge, 1) > std::ssize(edge))
        return fail("its background is neither transparent nor plain. Cut it out first");
    return Subject{std::move(ink), paper->colour};
}

}  // namespace tw
