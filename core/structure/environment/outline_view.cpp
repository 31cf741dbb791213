#include "core/structure/environment/outline_view.h"

namespace tw {
namespace {

// By the even-odd rule, a row at a time.
void paint_loop(const OutlineLoop& loop, Tracing& shape) {
    for (int y = 0; y < shape.mask.height; ++y) {
        const float height = shape.middle_of(0, y).y;
        std::vector<float> edges;
        for (std::size_t i = 0; i < loop.path.size(); ++i) {
            const Vec3 a = loop.path[i];
            const Vec3 b = loop.path[(i + 1) % loop.path.size()];
            if ((a.y > height) != (b.y > height))
                edges.push_back(mix(a.x, b.x, (height - a.y) / (b.y - a.y)));
        }
        std::ranges::sort(edges);
        for (int x = 0; x < shape.mask.width && height > 0; ++x) {
            if ((std::ranges::upper_bound(edges, shape.middle_of(x, y).x) - edges.begin()) % 2 == 1)
                shape.mask.at(x, y) = loop.erases ? 0 : 1;
        }
    }
}

Tracing painted(const Tracing* traced, std::span<const OutlineLoop> loops) {
    if (traced != nullptr && loops.empty()) return *traced;
    Box box{Vec3(0), Vec3(0.1F)};
    for (const OutlineLoop& loop : loops) {
        for (const Vec3 point : loop.path) box.add(point);
    }
    Tracing shape;
    if (traced != nullptr) {
        shape = *traced;
        box.add(Box{Vec3(traced->corner, 0),
                    Vec3(traced->middle_of(traced->mask.width, traced->mask.height), 0)});
    }
    constexpr int kMargin = 4;
    shape.cell = std::max(box.size().x, box.size().y) / 220;
    shape.corner = Vec2(box.lower) - kMargin * shape.cell;
    const glm::ivec2 size = glm::ivec2(Vec2(box.size()) / shape.cell) + 2 * kMargin;
    shape.mask = Mask(size.x, size.y);
    for (int y = 0; y < size.y && traced != nullptr; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::ivec2 at = (shape.middle_of(x, y) - traced->corner) / traced->cell;
            shape.mask.at(x, y) = traced->mask.clamped(at.x, at.y);
        }
    }
    for (const OutlineLoop& loop : loops) paint_loop(loop, shape);
    return shape;
}

}  // namespace

OutlineView::OutlineView(const Tracing* traced, std::span<const OutlineLoop> loops)
    : shape_(painted(traced, loops)) {
    Mask crown = shape_.mask;
    take_trunk(crown);
    // Small gaps thin the foliage, but are no part of the crown's edge.
    constexpr float kSmallGap = 3;
    const Mask closed = dilated(dilated(crown, kSmallGap), -kSmallGap);
    distances_ = signed_distances(closed);
    inflate(closed);
    covers_ = Grid<float>(crown.width, crown.height);
    for (int y = 0; y < crown.height; ++y) {
        for (int x = 0; x < crown.width; ++x) {
            for (int near = 0; near < 25; ++near) {
                const glm::ivec2 at(x + near % 5 - 2, y + near / 5 - 2);
                covers_.at(x, y) +=
                    crown.clamped(at.x, at.y) >= closed.clamped(at.x, at.y) ? 0.04F : 0;
            }
        }
    }
}

void OutlineView::take_trunk(Mask& crown) {
    constexpr float kHighestFoot = 0.06F;
    const std::vector<CellRun> rows = find_trunk(crown);
    if (rows.empty() || shape_.middle_of(0, rows[0].y).y > kHighestFoot) return;
    std::vector<CellRun> by_width = rows;
    std::ranges::sort(by_width, {}, &CellRun::width);
    const int usual = by_width[rows.size() / 3].width();
    for (const CellRun& row : rows) {
        std::fill_n(&crown.at(row.from, row.y), row.width(), 0);
        // A much wider row is ground, or a fork.
        if (2 * row.width() <= 3 * usual && row.y - rows[0].y >= std::ssize(rows) / 8)
            trunk_.emplace_back(shape_.corner.x + row.middle() * shape_.cell,
                                shape_.middle_of(0, row.y).y,
                                static_cast<float>(usual) * shape_.cell / 2);
    }
    trunk_ = with_fewer_points(trunk_, 1.5F * shape_.cell, 12);
}

// Solves Poisson's equation, whose solution's root makes a strip into a round bar and a disc into
// a slightly flattened ball (Sýkora et al. 2014).
void OutlineView::inflate(const Mask& crown) {
    constexpr int kSweeps = 220;
    constexpr float kOverRelaxation = 1.94F;
    constexpr float kRounding = 1.33F;
    const Mask solid = dilated(crown, 1);
    swells_ = Grid<float>(crown.width, crown.height);
    for (int sweep = 0; sweep < 2 * kSweeps; ++sweep) {
        for (int y = 1; y + 1 < crown.height; ++y) {
            for (int x = 1 + (y + sweep) % 2; x + 1 < crown.width; x += 2) {
                const float wanted = (swells_.at(x - 1, y) + swells_.at(x + 1, y) +
                                      swells_.at(x, y - 1) + swells_.at(x, y + 1) + 2) /
                                     4;
                if (solid.at(x, y) == 1)
                    swells_.at(x, y) += kOverRelaxation * (wanted - swells_.at(x, y));
            }
        }
    }
    most_swells_ = Grid<float>(1, crown.height);
    for (int y = 0; y < crown.height; ++y) {
        for (int x = 0; x < crown.width; ++x) {
            float& swell = swells_.at(x, y);
            swell = kRounding * std::sqrt(std::max(swell, 0.F)) * shape_.cell;
            most_swells_.at(0, y) = std::max(most_swells_.at(0, y), swell);
            if (crown.at(x, y) == 1)
                bounds_.add(
                    Box{Vec3(shape_.middle_of(x, y), -swell), Vec3(shape_.middle_of(x, y), swell)});
        }
    }
}

float OutlineView::sample(const Grid<float>& grid, Vec2 place) const {
    const Vec2 at = glm::clamp((place - shape_.corner) / shape_.cell - 0.5F, Vec2(0),
                               Vec2(grid.width, grid.height));
    const glm::ivec2 cell = at;
    const Vec2 t = at - Vec2(cell);
    return mix(mix(grid.clamped(cell.x, cell.y), grid.clamped(cell.x + 1, cell.y), t.x),
               mix(grid.clamped(cell.x, cell.y + 1), grid.clamped(cell.x + 1, cell.y + 1), t.x),
               t.y);
}

float OutlineView::distance(Vec2 place) const {
    const Vec2 within =
        glm::clamp(place, shape_.corner, shape_.middle_of(distances_.width, distances_.height));
    return sample(distances_, within) * shape_.cell + glm::distance(place, within);
}

float OutlineView::cover(Vec2 place) const {
    return sample(covers_, place);
}

float OutlineView::swell(Vec2 place) const {
    return sample(swells_, place);
}

float OutlineView::most_swell(float height) const {
    return sample(most_swells_, {0, height});
}

}  // namespace tw
