// The light that shoots compete for.
#pragma once

#include <span>
#include <vector>

#include "core/base/buffer.h"
#include "core/structure/growth/plant.h"
#include "core/structure/growth/surroundings.h"
#include "core/structure/light_field.h"

namespace tw::growth {

// The light field around a growing plant, in cells of a fixed size, with light from the sides too.
class LightGrid {
public:
    static constexpr float kCell = 0.75F;
    static constexpr int kMostCellsASide = 72;
    static constexpr float kOverhead = 0.44F;  // These two are shares of the light.
    static constexpr float kEachSide = (1 - kOverhead) / 4;
    // `shade` is how much one leafy shoot blocks. `sides` is the light from -X, +X, -Z and +Z.
    void measure(std::span<const Vec3> foliage, float shade, Vec4 sides = Vec4(kEachSide));
    // From 0 to 1.
    float at(Vec3 point) const { return field_.light[extent_.index_of(point)]; }
    // How much brighter it is `step` further along each axis than `step` back.
    Vec3 slope_at(Vec3 point, float step) const;

    struct Extent {
        Vec3 corner{0};
        glm::ivec3 size{1};

        glm::ivec3 cell_of(Vec3 point) const {
            const auto along = [&](int axis) {
                return static_cast<int>(
                    std::min(std::max((point[axis] - corner[axis]) / kCell, 0.F),
                             static_cast<float>(size[axis] - 1)));
            };
            return {along(0), along(1), along(2)};
        }
        int index_of(glm::ivec3 cell) const { return (cell.y * size.z + cell.z) * size.x + cell.x; }
        int index_of(Vec3 point) const { return index_of(cell_of(point)); }
    };

    void at(std::span<const Vec3> points, std::span<float> light) const;

private:
    Extent extent_;
    Buffer<int> cells_;  // Of the foliage.
    LightField field_;
};

// The light within a plant in one year, under its own leaves and all that is around it.
class Canopy {
public:
    Canopy(const Growth& growth, const Surroundings& surroundings)
        : growth_(growth), surroundings_(surroundings) {}

    void measure(std::span<const Vec3> foliage);
    const LightGrid& grid() const { return grid_; }
    float light_at(Vec3 point, float undergrowth) const;
    void light_at(std::span<const Vec3> points, float undergrowth, std::span<float> light) const;

private:
    const Growth& growth_;
    const Surroundings& surroundings_;
    LightGrid grid_;
};

}  // namespace tw::growth
