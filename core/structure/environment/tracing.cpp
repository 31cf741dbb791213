#include "core/structure/environment/tracing.h"

#include <numeric>

#include "core/base/image/cut_out.h"
#include "core/base/image/mipmaps.h"

namespace tw {
namespace {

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

// Adds the parts of a half-shaded drawing that only a line surrounds. A gap in a photographed crown
// is small, or lies deep within it.
Mask with_outlined_parts(Mask solid, const Mask& lines, const Mask& enclosed) {
    constexpr float kLineWidth = 6;  // In cells, with the thickest pen.
    constexpr float kLeastArea = 0.01F;
    constexpr float kLeastOutlined = 0.25F;
    const Grid<float> depths = signed_distances(enclosed);
    const Grid<float> from_lines = signed_distances(lines);
    Mask blank(solid.width, solid.height);
    for (std::size_t cell = 0; cell < blank.cells.size(); ++cell)
        blank.cells[cell] = enclosed.cells[cell] > lines.cells[cell] ? 1 : 0;
    const auto whole = static_cast<float>(area_of(enclosed));
    Mask parts(solid.width, solid.height);
    for (const std::vector<int>& piece : pieces_of(blank)) {
        float rim = 0;
        float outlined = 0;
        for (const int cell : piece) {
            if (from_lines.cells[cell] > 1) continue;
            ++rim;
            outlined += depths.cells[cell] > -kLineWidth ? 1 : 0;
        }
        if (static_cast<float>(piece.size()) < kLeastArea * whole ||
            outlined < kLeastOutlined * rim)
            continue;
        for (const int cell : piece) parts.cells[cell] = 1;
    }
    if (area_of(parts) == 0) return solid;
    parts = dilated(parts, kLineWidth);
    for (std::size_t cell = 0; cell < parts.cells.size(); ++cell)
        solid.cells[cell] |= parts.cells[cell] & enclosed.cells[cell];
    return solid;
}

// Whether a thick band runs from side to side under something narrower, as a meadow does.
bool shows_landscape(const Mask& ink, const Box& extent) {
    constexpr float kThickestGroundLine = 0.06F;
    constexpr float kSpanning = 0.97F;
    constexpr float kNarrower = 0.6F;
    float band = 0;
    float narrow = 0;
    for (auto y = static_cast<int>(extent.lower.y); y < static_cast<int>(extent.upper.y); ++y) {
        const float share =
            static_cast<float>(std::count(&ink.at(0, y), &ink.at(0, y) + ink.width, 1)) /
            static_cast<float>(ink.width);
        band += share > kSpanning && static_cast<float>(y) < extent.centre().y ? 1 : 0;
        narrow += share < kNarrower ? 1 : 0;
    }
    return band > kThickestGroundLine * extent.size().y && 2 * narrow > extent.size().y - band;
}

// `cover` is the share of each cell that is inked.
Result<Mask> shape_of(const Grid<float>& cover) {
    constexpr std::array kGaps{3.F, 7.F, 14.F};
    const Mask lines = mask_where(cover, [](float share) { return share > 0.05F; });
    const Mask widest = enclosed_by(lines, kGaps.back());
    const float inked = std::accumulate(cover.cells.begin(), cover.cells.end(), 0.F);
    if (inked > 0.45F * static_cast<float>(area_of(widest))) {
        const Mask solid = mask_where(cover, [](float share) { return share > 0.4F; });
        if (8 * area_of(dilated(solid, -2.5F)) > area_of(solid))
            return with_outlined_parts(solid, lines, enclosed_by(lines, kGaps[0]));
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
    bool meets_crown = false;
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
        meets_crown = is_past_foot && run.width() > 2 * narrowest.width() + 2;
        if (meets_crown) break;
        if (is_past_foot && run.width() < narrowest.width()) narrowest = run;
        trunk.push_back(run);
    }
    // A cone that stands on its base narrows too, but is no trunk. A stout trunk keeps its width.
    constexpr float kSlender = 0.25F;  // Both are beside the whole shape's width.
    constexpr float kStout = 0.4F;
    const auto is_wide = [&](const CellRun& row) {
        const float share = static_cast<float>(row.width()) / box.size().x;
        const bool is_straight = 2 * row.width() < 3 * narrowest.width();
        return share > (meets_crown && is_straight ? kStout : kSlender);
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
    const Result<Subject> subject = find_subject(
        longest == kMostRead ? picture
                             : resized(picture, std::max(picture.width * kMostRead / longest, 1),
                                       std::max(picture.height * kMostRead / longest, 1)));
    if (!subject) return subject.error();
    const Mask& ink = subject->mask;
    const Box inked = extent_of(ink);
    if (shows_landscape(ink, inked))
        return fail(
            "the ground runs from side to side, and cannot be told from the tree. Cut the tree out "
            "first");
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
                ink.clamped(static_cast<int>(at.x), static_cast<int>(at.y)) == 1)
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
        tracing.picture_lower + Vec2(ink.width, ink.height) / pixels * tracing.cell;
    return tracing;
}

}  // namespace tw
