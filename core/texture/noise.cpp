#include "core/texture/noise.h"

#include "core/base/key.h"

namespace tw {
namespace {

// A point as its lattice square, which wraps, and its place within that square.
struct Lattice {
    Lattice(Vec2 uv, Cells lattice_cells, unsigned lattice_seed)
        : cells(lattice_cells), seed(lattice_seed) {
        for (int axis = 0; axis < 2; ++axis) {
            const float shifted = uv[axis] + 8;  // Truncation rounds down only above zero.
            const float scaled = (shifted - static_cast<float>(static_cast<int>(shifted))) *
                                 static_cast<float>(cells[axis]);
            square[axis] = static_cast<int>(scaled);
            within[axis] = scaled - static_cast<float>(square[axis]);
        }
    }

    Key key(int dx, int dy) const {
        const auto wrap = [](int index, int count) {
            if (index < 0) return count - 1;
            return index >= count ? 0 : index;
        };
        return derive(seed, wrap(square.x + dx, cells.x), wrap(square.y + dy, cells.y));
    }

    Cells cells;
    unsigned seed;
    Cells square{};
    Vec2 within{};
};

}  // namespace

float noise(Vec2 uv, Cells cells, unsigned seed) {
    const Lattice lattice(uv, cells, seed);
    const auto corner = [&](int dx, int dy) {
        const Key key = lattice.key(dx, dy);
        return glm::dot(Vec2(signed_field(key, 0), signed_field(key, 1)),
                        lattice.within - Vec2(dx, dy));
    };
    const Vec2 t = lattice.within;
    const Vec2 ease = t * t * t * (t * (t * 6.F - 15.F) + 10.F);
    return 1.7F * mix(mix(corner(0, 0), corner(1, 0), ease.x),
                      mix(corner(0, 1), corner(1, 1), ease.x), ease.y);
}

float fractal_noise(Vec2 uv, Cells cells, int octaves, unsigned seed) {
    float sum = 0;
    float strength = 0.75F;
    for (int octave = 0; octave < octaves; ++octave, cells *= 2, strength *= 0.55F) {
        sum += strength * noise(uv, cells, seed * 16 + octave);
    }
    return sum;
}

Cell cell_noise(Vec2 uv, Cells cells, unsigned seed) {
    const Lattice lattice(uv, cells, seed);
    Cell nearest{};
    float first = kHuge;
    float second = kHuge;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const Key key = lattice.key(dx, dy);
            const Vec2 site =
                Vec2(dx, dy) + 0.5F + 0.45F * Vec2(signed_field(key, 0), signed_field(key, 1));
            const Vec2 offset = lattice.within - site;
            const float distance = glm::dot(offset, offset);
            if (distance < first) nearest = {offset, 0, unit_field(key, 2)};
            second = std::min(second, std::max(first, distance));
            first = std::min(first, distance);
        }
    }
    nearest.edge = std::sqrt(second) - std::sqrt(first);
    return nearest;
}

}  // namespace tw
