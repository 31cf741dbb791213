#include "core/shaping/crown_grid.h"

#include <utility>

#include "core/base/jobs.h"

namespace tw {
namespace {

constexpr float kLeastToll = 0.3F;

// So many cells would fill the crown.
float side_for(const Environment& around, float cells) {
    constexpr int kSamples = 2000;
    const Box box = around.crown_bounds();
    int inside = 1;
    for (int sample = 0; sample < kSamples; ++sample) {
        const Key draws = derive(0, 0, sample);
        const Vec3 share(unit_field(draws, 0), unit_field(draws, 1), unit_field(draws, 2));
        inside += around.is_in_crown(mix(box.lower, box.upper, share)) ? 1 : 0;
    }
    return cube_root(box.size().x * box.size().y * box.size().z * static_cast<float>(inside) /
                     kSamples / cells);
}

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
    for_each_chunk(cells_.size(), 1024, [&](Chunk chunk) {
        for (std::size_t cell = chunk.begin; cell < chunk.end; ++cell)
            cells_[cell] = survey(cell, around, inset);
    });
}

glm::ivec3 CrownGrid::place_of(std::uint32_t cell) const {
    const auto index = static_cast<int>(cell);
    return {index % size_.x, index / size_.x % size_.y, index / size_.x / size_.y};
}

Key CrownGrid::key_of(std::uint32_t cell) const {
    const glm::uvec3 place = place_of(cell) + glm::ivec3(glm::round(corner_ / side_));
    return derive(derive(seed_, 0, place.x), place.y, place.z);
}

std::uint32_t CrownGrid::cell_at(Vec3 point) const {
    const Vec3 at = (point - corner_) / side_;
    if (!Box{Vec3(0), Vec3(size_) - 0.01F}.overlaps({at, at})) return kNoCell;
    const glm::ivec3 place = at;
    return place.x + size_.x * (place.y + size_.y * place.z);
}

// Tolls that differ widely make the ways wander, and join as branches do.
CrownGrid::Cell CrownGrid::survey(std::uint32_t cell, const Environment& around,
                                  float inset) const {
    constexpr float kOutsideToll = 8;
    const Key draws = key_of(cell);
    const Vec3 middle = corner_ + (Vec3(place_of(cell)) + 0.5F) * side_;
    const auto distance = [&](Vec3 point) { return around.crown_distance(point); };
    Cell own{
        middle + 0.35F * side_ *
                     Vec3(signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2)),
        distance(middle), kLeastToll + 2 * square(unit_field(draws, 3))};
    const float depth = 1.3F * inset + 0.1F * side_;
    for (int step = 0; step < 2 && std::abs(own.distance) < side_ + depth; ++step) {
        if (const float outside = distance(own.point) + depth; outside > 0)
            own.point -=
                gradient_of(distance, own.point, 0.2F * side_) * std::min(outside, 0.6F * side_);
    }
    // Nothing is grown for a cell that has no room within the crown.
    if (std::abs(own.distance) < side_ && distance(own.point) > 0) own.distance = side_;
    if (own.distance > 0.5F * side_) own.toll *= kOutsideToll;
    if (around.obstacle_distance(own.point, side_) < 0.5F * side_ ||
        around.ground_distance(own.point) < 0.1F * side_)
        own.toll = kHuge;
    return own;
}

// Thick wood is a better start than a twig.
void CrownGrid::enter_wood(const Skeleton& tree) {
    constexpr float kThinnessCost = 1.3F;
    for (std::uint32_t index = 0; index < tree.stems.size(); ++index) {
        const Stem& stem = tree.stems[index];
        if (!stem.is_live_branch()) continue;
        const std::span<const Node> nodes = tree.nodes_of(stem);
        const int steps = 1 + static_cast<int>(std::min(1.5F * stem.length / side_, 200.F));
        for (int step = 0; step < steps; ++step) {
            const Node node =
                node_at(nodes, mix(nodes[0].arc, nodes.back().arc,
                                   (static_cast<float>(step) + 0.4F) / static_cast<float>(steps)));
            const std::uint32_t cell = cell_at(node.position);
            const float cost =
                -kThinnessCost * std::log(std::clamp(node.radius / side_, 1e-3F, 0.15F));
            if (cell == kNoCell || cost >= cells_[cell].cost) continue;
            cells_[cell].cost = cost;
            cells_[cell].stem = index;
            cells_[cell].arc = std::min(node.arc, nodes.back().arc);
        }
    }
}

// Dijkstra's search, with Dial's buckets. No step is cheap enough to end in the bucket that it
// starts in, so a bucket's cells may be taken in any order.
void CrownGrid::find_ways(const Skeleton& tree, std::span<const float> wanted) {
    for (Cell& cell : cells_) cell = {cell.point, cell.distance, cell.toll};
    enter_wood(tree);
    std::vector<std::vector<std::pair<float, std::uint32_t>>> buckets;
    const auto reach = [&](std::uint32_t cell) {
        const auto bucket = static_cast<std::size_t>(cells_[cell].cost * (1.01F / kLeastToll));
        if (bucket >= buckets.size()) buckets.resize(bucket + 1);
        buckets[bucket].emplace_back(cells_[cell].cost, cell);
    };
    for (std::uint32_t cell = 0; cell < cells_.size(); ++cell) {
        if (cells_[cell].stem != kNoStem) reach(cell);
    }
    constexpr int kWays = 27;
    const auto step_of = [](int way) {
        return glm::ivec3(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1);
    };
    std::array<std::pair<int, float>, kWays> ways{};  // The change of index, and the length.
    for (int way = 0; way < kWays; ++way)
        ways[way] = {step_of(way).x + size_.x * (step_of(way).y + size_.y * step_of(way).z),
                     glm::length(Vec3(step_of(way)))};
    const auto holds = [&](glm::ivec3 place) {
        return glm::clamp(place, glm::ivec3(0), size_ - 1) == place;
    };
    const auto spread_from = [&](std::uint32_t cell, float cost) {
        const glm::ivec3 here = place_of(cell);
        const bool is_on_face = !holds(here - 1) || !holds(here + 1);
        for (int way = 0; way < kWays; ++way) {
            if (is_on_face && !holds(here + step_of(way))) continue;
            const std::uint32_t index = cell + ways[way].first;
            Cell& next = cells_[index];
            const float further = cost + next.toll * ways[way].second;
            if (further >= next.cost || next.toll == kHuge) continue;
            next.cost = further;
            next.from = cell;
            reach(index);
        }
    };
    auto left = std::ranges::count_if(wanted, [](float area) { return area > 0; });
    for (std::size_t bucket = 0; bucket < buckets.size() && left > 0; ++bucket) {
        for (const auto& [cost, cell] : std::exchange(buckets[bucket], {})) {
            if (cost > cells_[cell].cost) continue;
            left -= wanted[cell] > 0 ? 1 : 0;
            spread_from(cell, cost);
        }
    }
}

}  // namespace tw
