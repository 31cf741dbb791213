#include "core/generators/growth/space.h"

#include <bit>
#include "core/base/jobs.h"
#include "core/base/lanes.h"
#include "core/generators/growth/rules.h"

namespace tw::growth {
namespace {

constexpr float kCell = 0.75F;
constexpr int kMostCellsASide = 72;
constexpr float kOverhead = 0.44F;

struct Cells {
    int count;
    std::ptrdiff_t stride;
};

// Sends a beam each way `along` every line of a layer. The lines advance together, as each step of
// one must wait for the step before.
[[gnu::always_inline]] inline void shine_across(float* light, const float* passed, Cells along,
                                                Cells lines) {
    constexpr float kShare = (1 - kOverhead) / 4;
    std::array<std::array<float, kMostCellsASide>, 2> beams{};
    for (auto& way : beams) way.fill(kShare);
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

}  // namespace

std::size_t LightGrid::index_of(Vec3 point) const {
    const glm::ivec3 cell = glm::clamp((point - corner_) / kCell, Vec3(0), Vec3(size_ - 1));
    return (cell.y * size_.z + cell.z) * size_.x + cell.x;
}

float LightGrid::at(Vec3 point) const {
    return light_[index_of(point)];
}

[[gnu::flatten]] void LightGrid::measure(std::span<const Vec3> foliage, float shade) {
    Box box{Vec3(0), Vec3(0)};
    for (const Vec3 point : foliage) box.add(point);
    size_ = glm::min(glm::ivec3(box.size() / kCell) + 5, kMostCellsASide);
    // A tree too large for the grid has its top measured.
    corner_ = glm::floor(Vec3(box.centre().x, box.upper.y, box.centre().z) / kCell +
                         Vec3(0.5F, 3, 0.5F) - Vec3(size_) * Vec3(0.5F, 1, 0.5F)) *
              kCell;
    passed_.assign(size_.x * size_.y * size_.z, 1);
    const float through = std::exp(-shade);
    for (const Vec3 point : foliage) passed_[index_of(point)] *= through;
    light_.assign(passed_.size(), 0);
    add_overhead_light();
    for_each_chunk(size_.y, 12, [&](Chunk layers) {
        for (std::size_t y = layers.begin; y < layers.end; ++y) add_side_light(static_cast<int>(y));
    });
}

// It spreads as it falls, so each cell sees a cone of sky.
void LightGrid::add_overhead_light() {
    const int row = size_.x;
    const int layer = row * size_.z;
    std::vector<float> above(layer, 1);
    std::vector<float> here(layer, 1);
    for (int y = size_.y - 1; y >= 0; --y) {
        for (int i = row; i < layer - row; ++i) {
            const float arriving =
                0.2F * (above[i] + above[i - 1] + above[i + 1] + above[i - row] + above[i + row]);
            here[i] = arriving * passed_[y * layer + i];
            light_[y * layer + i] += kOverhead * (arriving + here[i]) / 2;
        }
        above.swap(here);
    }
}

void LightGrid::add_side_light(int layer) {
    const std::ptrdiff_t first = std::ptrdiff_t{layer} * size_.x * size_.z;
    shine_across(&light_[first], &passed_[first], {size_.x, 1}, {size_.z, size_.x});
    shine_across(&light_[first], &passed_[first], {size_.z, size_.x}, {size_.x, 1});
}

void Canopy::measure(std::span<const Vec3> foliage) {
    constexpr float kShadeAFlush = 0.6F;
    grid_.measure(foliage,
                  (growth_.architecture.is_on ? kShadeAFlush : kShadeACell) * growth_.shade);
}

[[gnu::flatten]] float Canopy::light_at(Vec3 point, float undergrowth) const {
    // A species' leaves can use no more than the light that the side of a crown gets.
    constexpr float kFullLight = 0.6F;
    const float own = grid_.at(point);
    return (growth_.architecture.is_on ? std::min(own / kFullLight, 1.F) : own) *
           light_above_undergrowth(point.y, undergrowth) * surroundings_.light_at(point).share;
}

SkyLight Surroundings::measured_light(Vec3 point) const {
    constexpr float kSmallCell = kCell / 2;
    const glm::ivec3 cell = glm::floor(point / kSmallCell);
    const glm::uvec3 name = cell;
    const auto [entry, is_new] = light_.try_emplace(derive(name.x, name.y, name.z));
    if (is_new) entry->second = around_.light_at((Vec3(cell) + 0.5F) * (kSmallCell * unit_));
    return entry->second;
}

// Unless the free space around its ends covers it, a shoot may pass through something thin.
bool Surroundings::blocks(Vec3 from, Vec3 to) const {
    if (is_open_) return false;
    const float length = glm::distance(from, to) * unit_;
    const float at_end = around_.obstacle_distance(to * unit_, length);
    return at_end < 0.2F * length ||
           around_.obstacle_distance(from * unit_, length) + at_end < 1.01F * length;
}

[[gnu::flatten]] Room::Path Room::path_of(Vec3 from, Vec3 to) const {
    Path path;
    if (per_unit_ == 0) return path;
    path.count =
        1 + static_cast<int>(std::min(glm::distance(from, to) * per_unit_, Path::kMostCells - 1.F));
    for (int step = 0; step < path.count; ++step) {
        const glm::uvec3 cell = glm::ivec3(
            mix(from, to, static_cast<float>(step + 1) / static_cast<float>(path.count)) *
                per_unit_ +
            524288.5F);
        path.cells[step] = derive(cell.x, cell.y, cell.z);
    }
    return path;
}

void Room::prefetch_cells(const Path& path) const {
    for (const Key hash : std::span(path.cells).first(path.count))
        prefetch(&cells_[hash & (cells_.size() - 1)]);
}

// A hash table that forgets on collision, which only lets the odd shoot through.
void Room::enter(const Claim& claim) {
    Cell& cell = cells_[claim.slot & (cells_.size() - 1)];
    // The first to come keeps it. A mask, because no processor could predict the branch.
    const std::uint32_t keeps = -static_cast<std::uint32_t>(cell.name == claim.cell.name);
    cell = {claim.cell.name, (cell.branch & keeps) | (claim.cell.branch & ~keeps)};
}

void Room::renew(const Plant& plant) {
    std::erase_if(claims_,
                  [&](const Claim& claim) { return plant.branches[claim.cell.branch].is_shed; });
    cells_.assign(std::bit_ceil(8 * plant.living.size() + 256), {});
    constexpr std::size_t kAhead = 16;
    for (std::size_t i = 0; i < claims_.size(); ++i) {
        prefetch(
            &cells_[claims_[std::min(i + kAhead, claims_.size() - 1)].slot & (cells_.size() - 1)]);
        enter(claims_[i]);
    }
}

void Room::take(const Path& path, std::uint32_t branch) {
    for (const Key hash : std::span(path.cells).first(path.count))
        enter(
            claims_.emplace_back(Claim{static_cast<std::uint32_t>(hash), {name_of(hash), branch}}));
}

bool Room::is_taken(const Path& path, std::uint32_t own, std::uint32_t parent) const {
    bool taken = false;
    for (const Key hash : std::span(path.cells).first(path.count)) {
        const Cell& cell = cells_[hash & (cells_.size() - 1)];
        taken |= cell.name == name_of(hash) && cell.branch != own && cell.branch != parent;
    }
    return taken;
}

}  // namespace tw::growth
