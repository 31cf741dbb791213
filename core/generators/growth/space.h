// What shoots compete for: light and room.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "core/environment/environment.h"
#include "core/generators/growth/plant.h"

namespace tw::growth {

// A shadow grid, after Pałubicki et al., "Self-organizing tree models for image synthesis" (2009).
// Theirs stamps a pyramid under each bud; sweeping light through the grid costs less, and lets it
// in from the sides too.
class LightGrid {
public:
    // `shade` is how much one leafy shoot blocks.
    void measure(std::span<const Vec3> foliage, float shade);
    // From 0 to 1.
    float at(Vec3 point) const;

private:
    std::size_t index_of(Vec3 point) const;
    void add_overhead_light();
    void add_side_light(int layer);

    Vec3 corner_{0};
    glm::ivec3 size_{1};
    std::vector<float> passed_;
    std::vector<float> light_{1};
};

// The obstacles and neighbours around a plant, in its own units of length.
class Surroundings {
public:
    Surroundings(const Environment& around, float metres_a_unit)
        : around_(around), unit_(metres_a_unit), is_open_(!around.has_obstacles()) {}

    SkyLight light_at(Vec3 point) const { return is_open_ ? SkyLight() : measured_light(point); }
    bool blocks(Vec3 from, Vec3 to) const;
    // If so, it keeps nothing, and threads may share it.
    bool is_open() const { return is_open_; }

private:
    SkyLight measured_light(Vec3 point) const;

    const Environment& around_;
    float unit_;
    bool is_open_;
    mutable std::unordered_map<Key, SkyLight> light_;  // By cell. Obstacles never move.
};

// The light within a plant in one year, under its own leaves and all that is around it.
class Canopy {
public:
    Canopy(const Growth& growth, const Surroundings& surroundings)
        : growth_(growth), surroundings_(surroundings) {}

    void measure(std::span<const Vec3> foliage);
    const LightGrid& grid() const { return grid_; }
    float light_at(Vec3 point, float undergrowth) const;

private:
    const Growth& growth_;
    const Surroundings& surroundings_;
    LightGrid grid_;
};

// The cells that wood has taken.
class Room {
public:
    // The cells that a shoot passes through, as their hashes.
    struct Path {
        static constexpr int kMostCells = 9;
        std::array<Key, kMostCells> cells;
        int count = 0;
    };

    // With a `clearance` of 0, everywhere is free.
    explicit Room(float clearance) : per_unit_(clearance < 0.01F ? 0 : 1 / clearance) {}
    // Frees the cells of the branches that have been shed.
    void renew(const Plant& plant);

    Path path_of(Vec3 from, Vec3 to) const;
    void prefetch_cells(const Path& path) const;
    void take(const Path& path, std::uint32_t branch);
    // By a branch that is neither of those given.
    bool is_taken(const Path& path, std::uint32_t own, std::uint32_t parent) const;

private:
    struct Cell {
        std::uint32_t name = 0;
        std::uint32_t branch = 0;
    };

    struct Claim {
        std::uint32_t slot;  // Before it is wrapped to the table's size.
        Cell cell;
    };

    static std::uint32_t name_of(Key hash) { return static_cast<std::uint32_t>(hash >> 32U) | 1U; }
    void enter(const Claim& claim);

    float per_unit_;
    std::vector<Claim> claims_;  // Oldest first. Wood never moves, so each is worked out once.
    std::vector<Cell> cells_;
};

}  // namespace tw::growth
