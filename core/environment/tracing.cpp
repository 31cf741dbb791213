#include "core/environment/tracing.h"

#include <numeric>

#include "core/image/codec.h"

namespace tw {
namespace {

template <class T>
std::vector<T> border_of(const Grid<T>& grid) {
    std::vector<T> cells;
    cells.reserve(grid.width + 2 * grid.height);
    for (int x = 0; x < grid.width; ++x) cells.push_back(grid.at(x, grid.height - 1));
    // The bottom is left out, as a tree may stand on ground that fills it.
    for (int y = 0; y < grid.height; ++y)
        cells.insert(cells.end(), {grid.at(0, y), grid.at(grid.width - 1, y)});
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

// What is opaque or, if nearly all is, what differs from the paper.
Result<Mask> find_ink(const Image& picture) {
    const Mask opaque = mask_where(picture, [](Pixel pixel) { return pixel.alpha >= 128; });
    if (area_of(opaque) == 0) return fail("it is transparent all over");
    if (100 * area_of(opaque) < 98 * std::ssize(opaque.cells)) return opaque;
    std::vector<Pixel> border = border_of(picture);
    const auto middle = border.begin() + std::ssize(border) / 2;
    std::ranges::nth_element(border, middle, {}, brightness_of);
    const Colour paper = middle->colour;
    Grid<float> contrast(picture.width, picture.height);
    std::ranges::transform(picture.cells, contrast.cells.begin(), [&](Pixel pixel) {
        const Vec3 apart =
            Vec3(paper.r - pixel.colour.r, paper.g - pixel.colour.g, paper.b - pixel.colour.b);
        // On light paper, what is lighter still is paper too.
        const Vec3 counted = brightness_of(*middle) > 0.4F ? apart : glm::abs(apart);
        return std::max({counted.x, counted.y, counted.z, 0.F}) / 255 * to_unit(pixel.alpha);
    });
    constexpr float kFaintest = 0.12F;
    const float least = std::max(parting_value(contrast), kFaintest);
    Mask ink = mask_where(contrast, [&](float value) { return value > least; });
    if (area_of(ink) == 0) return fail("it is of one colour all over, with no transparency");
    const std::vector<std::uint8_t> edge = border_of(ink);
    if (4 * std::ranges::count(edge, 1) > std::ssize(edge))
        return fail(
            "it has no transparency, and its background is not plain. Cut the tree out, or draw it "
            "dark on light");
    return ink;
}

// In cells, with the upper corner one past the last.
Box extent_of(const Mask& mask) {
    Box box;
    for (int y = 0; y < mask.height; ++y) {
        for (int x = 0; x < mask.width; ++x) {
            if (mask.at(x, y) == 1) box.add(Box{Vec3(x, y, 0), Vec3(x + 1, y + 1, 0)});
        }
    }
    return box;
}

// Closes the gaps between a sketch's lines, fills what they surround, and drops stray ones.
Mask enclosed_by(Mask lines, float gap) {
    // A trunk's two sides are often left open at the ground.
    const Box box = extent_of(lines);
    const auto floor = static_cast<int>(box.lower.y);
    Box feet;
    for (int y = floor; y < floor + 6; ++y) {
        for (int x = 0; x < lines.width; ++x) {
            if (lines.at(x, y) == 1) feet.add(Vec3(x, y, 0));
        }
    }
    for (auto x = static_cast<int>(feet.lower.x); x < static_cast<int>(feet.upper.x); ++x)
        lines.at(x, floor) = 1;
    constexpr float kStray = 1.6F;
    return dilated(dilated(with_holes_filled(dilated(lines, gap)), -gap - kStray), kStray);
}

// `cover` is the share of each cell that is inked.
Result<Mask> shape_of(const Grid<float>& cover) {
    constexpr std::array kGaps{3.F, 7.F, 14.F};
    const Mask lines = mask_where(cover, [](float share) { return share > 0.05F; });
    const Mask widest = enclosed_by(lines, kGaps.back());
    const float inked = std::accumulate(cover.cells.begin(), cover.cells.end(), 0.F);
    if (inked > 0.45F * static_cast<float>(area_of(widest))) {
        const Mask solid = mask_where(cover, [](float share) { return share > 0.4F; });
        if (8 * area_of(dilated(solid, -2.5F)) > area_of(solid)) return solid;
        return fail("its lines surround nothing. Close the outline, or fill it in");
    }
    for (const float gap : kGaps) {
        Mask shape = enclosed_by(lines, gap);
        if (10 * area_of(shape) > 8 * area_of(widest)) return shape;
    }
    return widest;
}

std::vector<CellRun> runs_in(const Mask& mask, int y) {
    std::vector<CellRun> runs;
    for (int x = 0; x < mask.width; ++x) {
        if (mask.at(x, y) == 0) continue;
        if (runs.empty() || runs.back().to != x) runs.push_back({y, x, x});
        ++runs.back().to;
    }
    return runs;
}

}  // namespace

std::vector<CellRun> find_trunk(const Mask& mask) {
    const Box box = extent_of(mask);
    if (box.empty()) return {};
    const auto floor = static_cast<int>(box.lower.y);
    const auto shortest = static_cast<int>(0.04F * box.size().y) + 1;
    std::vector<CellRun> trunk;
    CellRun narrowest{0, 0, mask.width};
    for (int y = floor; y < floor + static_cast<int>(0.85F * box.size().y); ++y) {
        const float before = trunk.empty() ? box.centre().x : trunk.back().middle();
        const std::vector<CellRun> runs = runs_in(mask, y);
        if (runs.empty()) break;
        const CellRun run = std::ranges::min(runs, {}, [&](const CellRun& own) {
            return std::max(static_cast<float>(own.from) - before,
                            before - static_cast<float>(own.to));
        });
        // The very foot may be ragged, or be a patch of ground.
        const bool is_past_foot = y >= floor + shortest / 2;
        if (is_past_foot && run.width() > 2 * narrowest.width() + 2) break;
        if (is_past_foot && run.width() < narrowest.width()) narrowest = run;
        trunk.push_back(run);
    }
    // A cone that stands on its base narrows too, but is no trunk.
    const auto is_wide = [&](const CellRun& row) {
        return static_cast<float>(row.width()) > 0.25F * box.size().x;
    };
    if (std::ssize(trunk) <= shortest ||
        3 * std::ranges::count_if(trunk, is_wide) > std::ssize(trunk))
        return {};
    return trunk;
}

Result<Tracing> trace_tree(const Image& picture) {
    constexpr int kMostRead = 1600;
    constexpr float kCellsASide = 220;
    constexpr int kMargin = 20;
    const int longest = std::max({picture.width, picture.height, kMostRead});
    const Result<Mask> ink = find_ink(
        longest == kMostRead ? picture
                             : resized(picture, std::max(picture.width * kMostRead / longest, 1),
                                       std::max(picture.height * kMostRead / longest, 1)));
    if (!ink) return ink.error();
    const Box inked = extent_of(*ink);
    if (std::min(inked.size().x, inked.size().y) < 8)
        return fail("what it shows is less than 8 pixels across");

    const float pixels = std::max(std::max(inked.size().x, inked.size().y) / kCellsASide, 0.2F);
    const Vec2 corner = Vec2(inked.lower) - float{kMargin} * pixels;
    const glm::ivec2 size = glm::ivec2(Vec2(inked.size()) / pixels) + 2 * kMargin;
    const int samples = static_cast<int>(pixels) + 2;
    Grid<float> cover(size.x, size.y);
    for (int y = 0; y < size.y * samples; ++y) {
        for (int x = 0; x < size.x * samples; ++x) {
            const Vec2 at = corner + (Vec2(x, y) + 0.5F) * pixels / static_cast<float>(samples);
            if (inked.overlaps({Vec3(at, 0), Vec3(at, 0)}) &&
                ink->clamped(static_cast<int>(at.x), static_cast<int>(at.y)) == 1)
                cover.at(x / samples, y / samples) += 1 / static_cast<float>(samples * samples);
        }
    }
    if (std::ranges::max(cover.cells) < 0.1F) return fail("it shows only specks");
    const Result<Mask> shape = shape_of(cover);
    if (!shape) return shape.error();

    Tracing tracing{without_specks(*shape, 0.02F)};
    const Box box = extent_of(tracing.mask);
    if (box.empty() || box.size().x > 12 * box.size().y)
        return fail("what it shows is too thin to be a tree");
    const std::vector<CellRun> trunk = find_trunk(tracing.mask);
    const Vec2 foot(trunk.empty() ? box.centre().x : trunk[trunk.size() / 8].middle(), box.lower.y);
    tracing.cell = 1 / box.size().y;
    tracing.corner = -foot * tracing.cell;
    tracing.picture_lower = tracing.corner - corner / pixels * tracing.cell;
    tracing.picture_upper =
        tracing.picture_lower + Vec2(ink->width, ink->height) / pixels * tracing.cell;
    return tracing;
}

}  // namespace tw
