#include "core/structure/growth/light.h"

#include <cstring>
#include "core/base/jobs.h"
#include "core/base/lanes.h"
#include "core/structure/growth/rules.h"

namespace tw::growth {
namespace {

constexpr float kCell = LightGrid::kCell;
constexpr int kMostCellsASide = LightGrid::kMostCellsASide;

using Extent = LightGrid::Extent;

Box box_around_foot(std::span<const Vec3> points) {
    Box box{Vec3(0), Vec3(0)};
    // Whole runs of points first, as plain numbers, so that no step waits for the one before.
    constexpr std::size_t kRun = 8;
    using Run = std::array<float, 3 * kRun>;
    Run lower{};
    Run upper{};
    for (; points.size() >= kRun; points = points.subspan(kRun)) {
        Run run;
        std::memcpy(run.data(), points.data(), sizeof(run));
        for_each_lane<3 * kRun>([&](std::size_t lane) {
            lower[lane] = std::min(lower[lane], run[lane]);
            upper[lane] = std::max(upper[lane], run[lane]);
        });
    }
    for (const Run& run : {lower, upper}) {
        for (const Vec3 point : std::bit_cast<std::array<Vec3, kRun>>(run)) box.add(point);
    }
    for (const Vec3 point : points) box.add(point);
    return box;
}

void find_cells(Extent extent, std::span<const Vec3> points, std::span<int> cells) {
    for (std::size_t i = 0; i < points.size(); ++i) cells[i] = extent.index_of(points[i]);
}

struct Cells {
    int count;
    std::ptrdiff_t stride;
};

// Sends a beam each way `along` every line of a layer. The lines advance together, as each step of
// one must wait for the step before.
void shine_along(float* light, const float* passed, Cells along, Cells lines, Vec2 brightness) {
    std::array<std::array<float, kMostCellsASide>, 2> beams{};
    beams[0].fill(brightness[0]);
    beams[1].fill(brightness[1]);
    for (int step = 0; step < along.count; ++step) {
        for (int way = 0; way < 2; ++way) {
            const std::ptrdiff_t first = along.stride * (way == 0 ? step : along.count - 1 - step);
            for (int line = 0; line < lines.count; ++line) {
                const std::ptrdiff_t cell = first + line * lines.stride;
                float& beam = beams[way][line];
                light[cell] += beam * (1 + passed[cell]) / 2;
                beam = std::max(beam * passed[cell], 1e-6F);
            }
        }
    }
}

void shine_across(glm::ivec3 size, Vec4 sides, const float* passed, float* light) {
    const std::size_t count = std::size_t{1} * size.x * size.z;
    if (std::count(passed, passed + count, 1.F) == static_cast<std::ptrdiff_t>(count)) {
        // One by one, to round as the beams would.
        for (float& cell : std::span(light, count))
            cell = cell + sides[0] + sides[1] + sides[2] + sides[3];
        return;
    }
    shine_along(light, passed, {size.x, 1}, {size.z, size.x}, {sides[0], sides[1]});
    shine_along(light, passed, {size.z, size.x}, {size.x, 1}, {sides[2], sides[3]});
}

// What leaves make of the grid's light. A species' can use no more than the side of a crown gets.
float usable_light(float own, bool is_species, float height, float undergrowth) {
    constexpr float kFullLight = 0.6F;
    const float capped = std::min(own / kFullLight, 1.F);
    return (is_species ? capped : own) * light_above_undergrowth(height, undergrowth);
}

void make_usable(std::span<const Vec3> points, bool is_species, float undergrowth,
                 std::span<float> light) {
    for (std::size_t i = 0; i < points.size(); ++i)
        light[i] = usable_light(light[i], is_species, points[i].y, undergrowth);
}

}  // namespace

void LightGrid::measure(std::span<const Vec3> foliage, float shade, Vec4 sides) {
    const Box box = vectorised<box_around_foot>(foliage);
    const glm::ivec3 size = glm::min(glm::ivec3(box.size() / kCell) + 5, kMostCellsASide);
    // The grid holds the top of a tree that is too large for it. The rest shares its outer cells.
    extent_ = {glm::floor(Vec3(box.centre().x, box.upper.y, box.centre().z) / kCell +
                          Vec3(0.5F, 3, 0.5F) - Vec3(size) * Vec3(0.5F, 1, 0.5F)) *
                   kCell,
               size};
    const std::size_t layer = std::size_t{1} * size.x * size.z;
    field_.reset(size);
    cells_.resize(foliage.size());
    vectorised<find_cells>(extent_, foliage, cells_);
    const float through = std::exp(-shade);
    for (const int cell : cells_) field_.passed[cell] *= through;
    field_.shine_down(kOverhead);
    for_each_chunk(size.y, 1 + 8000 / layer, [&](Chunk layers) {
        for (std::size_t y = layers.begin; y < layers.end; ++y)
            vectorised<shine_across>(size, sides, &field_.passed[y * layer],
                                     &field_.light[y * layer]);
    });
}

void LightGrid::at(std::span<const Vec3> points, std::span<float> light) const {
    std::array<int, 256> cells;
    for (std::size_t first = 0; first < points.size(); first += cells.size()) {
        const std::size_t count = std::min(cells.size(), points.size() - first);
        vectorised<find_cells>(extent_, points.subspan(first, count), cells);
        for (std::size_t i = 0; i < count; ++i) light[first + i] = field_.light[cells[i]];
    }
}

[[gnu::flatten]] Vec3 LightGrid::slope_at(Vec3 point, float step) const {
    const glm::ivec3 own = extent_.cell_of(point);
    const glm::ivec3 back = extent_.cell_of(point - step);
    const glm::ivec3 on = extent_.cell_of(point + step);
    const auto light = [&](int x, int y, int z) {
        return field_.light[extent_.index_of(glm::ivec3(x, y, z))];
    };
    return {light(on.x, own.y, own.z) - light(back.x, own.y, own.z),
            light(own.x, on.y, own.z) - light(own.x, back.y, own.z),
            light(own.x, own.y, on.z) - light(own.x, own.y, back.z)};
}

void Canopy::measure(std::span<const Vec3> foliage) {
    constexpr float kShadeAFlush = 0.6F;
    grid_.measure(foliage,
                  (growth_.architecture.is_on ? kShadeAFlush : kShadeACell) * growth_.shade);
}

[[gnu::flatten]] float Canopy::light_at(Vec3 point, float undergrowth) const {
    return usable_light(grid_.at(point), growth_.architecture.is_on, point.y, undergrowth) *
           surroundings_.light_at(point).share;
}

void Canopy::light_at(std::span<const Vec3> points, float undergrowth,
                      std::span<float> light) const {
    grid_.at(points, light);
    vectorised<make_usable>(points, growth_.architecture.is_on, undergrowth, light);
    if (surroundings_.is_open()) return;
    for (std::size_t i = 0; i < points.size(); ++i)
        light[i] *= surroundings_.light_at(points[i]).share;
}

}  // namespace tw::growth
