#include "core/structure/steps/crown_grid.h"

#include <bit>
#include <utility>

namespace tw {
namespace {

constexpr float kLeastToll = 0.3F;

// So many cells would fill the crown.
float side_for(const Environment& around, float cells) {
    constexpr int kSamples = 2000;
    const Box box = around.crown_bounds();
    Buffer<Vec3> samples(kSamples);
    for (int sample = 0; sample < kSamples; ++sample) {
        const Key draws = derive(0, 0, sample);
        samples[sample] =
            mix(box.lower, box.upper,
                Vec3(unit_field(draws, 0), unit_field(draws, 1), unit_field(draws, 2)));
    }
    const auto inside = 1 + std::ranges::count_if(around.crown_distances(samples),
                                                  [](float distance) { return distance < 0; });
    return cube_root(box.size().x * box.size().y * box.size().z * static_cast<float>(inside) /
                     kSamples / cells);
}

// The ways from a cell to the 26 around it. They come in nine rows of four, of which the last is
// unused.
class Neighbours {
public:
    explicit Neighbours(glm::ivec3 size) : size_(size) {
        for (int way = 0; way < kWays; ++way) {
            const glm::ivec3 step = step_of(way);
            offsets_[way] = step.x + size.x * (step.y + size.y * step.z);
            lengths_[way] = glm::length(Vec3(step));
        }
    }

    int offset_of(int way) const { return offsets_[way]; }
    float length_of(int way) const { return lengths_[way]; }

    // A bit for each way that is cheaper than any yet found to where it leads.
    std::uint64_t cheaper_from(std::uint32_t cell, glm::ivec3 place, std::span<const float> costs,
                               std::span<const float> tolls) const {
        const float cost = costs[cell];
        const auto is_cheaper = [&](int way, std::size_t next) {
            return std::uint64_t{cost + tolls[next] * lengths_[way] < costs[next]} << way;
        };
        std::uint64_t ways = 0;
        if (holds(place - 1) && holds(place + 1)) {
#pragma GCC unroll 9
            for (int row = 0; row < kWays; row += 4) {
                const std::size_t first = cell + offsets_[row];
                ways |= is_cheaper(row, first) | is_cheaper(row + 1, first + 1) |
                        is_cheaper(row + 2, first + 2);
            }
            return ways;
        }
        for (int way = 0; way < kWays; ++way) {
            if (way % 4 < 3 && holds(place + step_of(way)))
                ways |= is_cheaper(way, cell + offsets_[way]);
        }
        return ways;
    }

private:
    static constexpr int kWays = 36;

    static glm::ivec3 step_of(int way) { return {way % 4 - 1, way / 4 % 3 - 1, way / 12 - 1}; }
    bool holds(glm::ivec3 place) const {
        return glm::clamp(place, glm::ivec3(0), size_ - 1) == place;
    }

    glm::ivec3 size_;
    std::array<int, kWays> offsets_{};
    std::array<float, kWays> lengths_{};
};

}  // namespace

CrownGrid::CrownGrid(const Environment& around, const Box& wood, float least_side, float inset,
                     Key seed)
    : seed_(seed) {
    constexpr float kCellsInside = 3000;
    constexpr float kMostCells = 120000;
    Box box = around.crown_bounds();
    box = box.grown(0.08F * box.radius());
    box.add(wood);
    side_ = std::max({least_side, side_for(around, kCellsInside), 1e-3F});
    // Sides come in steps, and cells lie on one lattice, whatever the box.
    constexpr float kStep = 1.25F;
    const float wanted = std::exchange(side_, 1e-3F);
    const auto cells_across = [&] {
        return glm::floor(box.upper / side_) - glm::floor(box.lower / side_) + 1.F;
    };
    while (side_ * std::sqrt(kStep) < wanted ||
           cells_across().x * cells_across().y * cells_across().z > kMostCells)
        side_ *= kStep;
    size_ = cells_across();
    corner_ = glm::floor(box.lower / side_) * side_;
    cells_.resize(static_cast<std::size_t>(size_.x) * size_.y * size_.z);
    first_ = glm::round(corner_ / side_);
    tolls_.resize(cells_.size());
    wood_.resize(cells_.size());
    for_each_chunk(cells_.size(), 1024, [&](Chunk cells) { survey(cells, around, inset); });
}

glm::ivec3 CrownGrid::place_of(std::uint32_t cell) const {
    const auto index = static_cast<int>(cell);
    return {index % size_.x, index / size_.x % size_.y, index / size_.x / size_.y};
}

Key CrownGrid::key_at(glm::ivec3 place) const {
    const glm::uvec3 name = place + first_;
    return derive(derive(seed_, 0, name.x), name.y, name.z);
}

Key CrownGrid::key_of(std::uint32_t cell) const {
    return key_at(place_of(cell));
}

// Widely differing cell costs make the cheapest paths crooked, and make them merge.
[[gnu::flatten]] void CrownGrid::survey(Chunk cells, const Environment& around, float inset) {
    constexpr float kOutsideToll = 8;
    Buffer<Vec3> middles(cells.end - cells.begin);
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
        const glm::ivec3 place = place_of(cell);
        const Key draws = key_at(place);
        const Vec3 middle = middles[cell - cells.begin] = corner_ + (Vec3(place) + 0.5F) * side_;
        cells_[cell].point = middle + 0.35F * side_ *
                                          Vec3(signed_field(draws, 0), signed_field(draws, 1),
                                               signed_field(draws, 2));
        tolls_[cell] = kLeastToll + 2 * square(unit_field(draws, 3));
    }
    const Buffer<float> distances = around.crown_distances(middles);
    const float depth = 1.3F * inset + 0.1F * side_;
    std::vector<std::uint32_t> near;
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
        cells_[cell].distance = distances[cell - cells.begin];
        if (std::abs(cells_[cell].distance) < side_ + depth) near.push_back(cell);
    }
    draw_inside(std::move(near), around, depth);
    const bool has_obstacles = around.has_obstacles();
    for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
        const Cell& own = cells_[cell];
        if (own.distance > 0.5F * side_) tolls_[cell] *= kOutsideToll;
        if ((has_obstacles && around.obstacle_distance(own.point, side_) < 0.5F * side_) ||
            around.ground_distance(own.point) < 0.1F * side_)
            tolls_[cell] = kHuge;
    }
}

// Moves the points of cells near the crown's surface towards this depth within it.
void CrownGrid::draw_inside(std::vector<std::uint32_t> near, const Environment& around,
                            float depth) {
    constexpr int kSteps = 2;
    const auto distances = [&](std::span<const Vec3> points) {
        return around.crown_distances(points);
    };
    for (int step = 0; !near.empty(); ++step) {
        Buffer<Vec3> points;
        for (const std::uint32_t cell : near) points.push_back(cells_[cell].point);
        const Buffer<float> outside = distances(points);
        std::vector<std::uint32_t> shallow;
        Buffer<Vec4> places;
        Buffer<float> strides;
        for (std::size_t i = 0; i < near.size(); ++i) {
            Cell& cell = cells_[near[i]];
            // Nothing is grown for a cell that has no room within the crown.
            if (step == kSteps && std::abs(cell.distance) < side_ && outside[i] > 0)
                cell.distance = side_;
            if (step == kSteps || outside[i] + depth <= 0) continue;
            shallow.push_back(near[i]);
            places.emplace_back(cell.point, 0.2F * side_);
            strides.push_back(std::min(outside[i] + depth, 0.6F * side_));
        }
        const Buffer<Vec3> outward = gradients_of(distances, places);
        near = std::move(shallow);
        for (std::size_t i = 0; i < near.size(); ++i)
            cells_[near[i]].point -= outward[i] * strides[i];
    }
}

// Thick wood is a better start than a twig.
[[gnu::flatten]] void CrownGrid::enter_wood(const Skeleton& tree) {
    constexpr float kThinnessCost = 1.3F;
    for (; entered_stems_ < tree.stems.size(); ++entered_stems_) {
        const Stem& stem = tree.stems[entered_stems_];
        if (!stem.is_live_branch()) continue;
        const std::span<const Node> nodes = tree.nodes_of(stem);
        const int steps = 1 + static_cast<int>(std::min(1.5F * stem.length / side_, 200.F));
        for (int step = 0; step < steps; ++step) {
            const Node node =
                node_at(nodes, mix(nodes[0].arc, nodes.back().arc,
                                   (static_cast<float>(step) + 0.4F) / static_cast<float>(steps)));
            const std::uint32_t cell = cell_at(node.position);
            const float radius = std::clamp(node.radius / side_, 1e-3F, 0.15F);
            if (cell != kNoCell && radius > wood_[cell].radius)
                wood_[cell] = {radius, entered_stems_, std::min(node.arc, nodes.back().arc)};
        }
    }
    costs_.assign(cells_.size(), kHuge);
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
        const Wood& wood = wood_[cell];
        cells_[cell].from = kNoCell;
        cells_[cell].stem = wood.stem;
        cells_[cell].arc = wood.arc;
        if (wood.stem != kNoStem) costs_[cell] = -kThinnessCost * std::log(wood.radius);
    }
}

// Dijkstra's search, with Dial's buckets. No step is cheap enough to end in the bucket that it
// starts in, so a bucket's cells may be taken in any order.
void CrownGrid::find_ways(const Skeleton& tree, std::span<const float> wanted) {
    enter_wood(tree);
    std::vector<std::vector<std::pair<float, std::uint32_t>>> buckets;
    const auto reach = [&](std::uint32_t cell) {
        const auto bucket = static_cast<std::size_t>(costs_[cell] * (1.01F / kLeastToll));
        if (bucket >= buckets.size()) buckets.resize(bucket + 1);
        buckets[bucket].emplace_back(costs_[cell], cell);
    };
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
        if (cells_[cell].stem != kNoStem) reach(cell);
    }
    const Neighbours neighbours(size_);
    const auto spread_from = [&](std::uint32_t cell, float cost) {
        for (std::uint64_t ways = neighbours.cheaper_from(cell, place_of(cell), costs_, tolls_);
             ways != 0; ways &= ways - 1) {
            const int way = std::countr_zero(ways);
            const std::uint32_t index = cell + neighbours.offset_of(way);
            costs_[index] = cost + tolls_[index] * neighbours.length_of(way);
            cells_[index].from = cell;
            reach(index);
        }
    };
    auto left = std::ranges::count_if(wanted, [](float area) { return area > 0; });
    for (std::size_t bucket = 0; bucket < buckets.size() && left > 0; ++bucket) {
        for (const auto& [cost, cell] : std::exchange(buckets[bucket], {})) {
            if (cost > costs_[cell]) continue;
            left -= wanted[cell] > 0 ? 1 : 0;
            spread_from(cell, cost);
        }
    }
}

}  // namespace tw
