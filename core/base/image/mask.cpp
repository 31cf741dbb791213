#include "core/base/image/mask.h"
#include <utility>

namespace tw {
namespace {

// To the nearest cell with this value, by chamfering (Borgefors 1986).
Grid<float> distances_to(const Mask& mask, std::uint8_t value) {
    Grid<float> apart(mask.width, mask.height);
    std::ranges::transform(mask.cells, apart.cells.begin(), [&](std::uint8_t cell) {
        return static_cast<float>(cell == value ? 0 : mask.width + mask.height);
    });
    for (const int way : {1, -1}) {
        for (int step = 0, count = mask.width * mask.height; step < count; ++step) {
            const int index = way > 0 ? step : count - 1 - step;
            const int x = index % mask.width;
            const int y = index / mask.width;
            constexpr float kDiagonal = 1.37F;
            apart.cells[index] =
                std::min({apart.cells[index], apart.clamped(x - way, y) + 1,
                          apart.clamped(x, y - way) + 1, apart.clamped(x - 1, y - way) + kDiagonal,
                          apart.clamped(x + 1, y - way) + kDiagonal});
        }
    }
    return apart;
}

// Gives `to` to the cell and all like it that it touches, and returns them.
std::vector<int> flood(Mask& mask, int start, std::uint8_t to) {
    const std::uint8_t from = std::exchange(mask.cells[start], to);
    std::vector<int> reached{start};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
            const int x = std::clamp(reached[next] % mask.width + step.x, 0, mask.width - 1);
            const int y = std::clamp(reached[next] / mask.width + step.y, 0, mask.height - 1);
            if (mask.at(x, y) != from) continue;
            mask.at(x, y) = to;
            reached.push_back(y * mask.width + x);
        }
    }
    return reached;
}

}  // namespace

Grid<float> signed_distances(const Mask& mask) {
    Grid<float> distances = distances_to(mask, 1);
    const Grid<float> depths = distances_to(mask, 0);
    for (std::size_t i = 0; i < mask.cells.size(); ++i)
        distances.cells[i] =
            mask.cells[i] == 1 ? 0.5F - depths.cells[i] : distances.cells[i] - 0.5F;
    return distances;
}

Mask dilated(const Mask& mask, float cells) {
    return mask_where(signed_distances(mask), [&](float apart) { return apart < cells; });
}

Mask with_holes_filled(const Mask& mask) {
    constexpr std::uint8_t kOutside = 2;
    Mask marked = mask;
    const auto flood_from = [&](int x, int y) {
        if (marked.at(x, y) == 0) flood(marked, y * mask.width + x, kOutside);
    };
    for (int x = 0; x < mask.width; ++x) {
        for (const int y : {0, mask.height - 1}) flood_from(x, y);
    }
    for (int y = 0; y < mask.height; ++y) {
        for (const int x : {0, mask.width - 1}) flood_from(x, y);
    }
    return mask_where(marked, [](std::uint8_t cell) { return cell != kOutside; });
}

Box extent_of(const Mask& mask) {
    Box box;
    for (int y = 0; y < mask.height; ++y) {
        for (int x = 0; x < mask.width; ++x) {
            if (mask.at(x, y) == 1) box.add(Box{Vec3(x, y, 0), Vec3(x + 1, y + 1, 0)});
        }
    }
    return box;
}

bool is_rectangle(const Mask& mask) {
    constexpr float kFilled = 0.98F;
    const Box box = extent_of(mask);
    return !box.empty() &&
           static_cast<float>(area_of(mask)) >= kFilled * box.size().x * box.size().y;
}

std::vector<std::vector<int>> pieces_of(Mask mask) {
    std::vector<std::vector<int>> pieces;
    for (int index = 0; index < std::ssize(mask.cells); ++index) {
        if (mask.cells[index] == 1) pieces.push_back(flood(mask, index, 0));
    }
    return pieces;
}

Mask without_specks(Mask mask, float share) {
    const std::vector<std::vector<int>> pieces = pieces_of(mask);
    std::size_t largest = 0;
    for (const std::vector<int>& piece : pieces) largest = std::max(largest, piece.size());
    for (const std::vector<int>& piece : pieces) {
        if (static_cast<float>(piece.size()) >= share * static_cast<float>(largest)) continue;
        for (const int index : piece) mask.cells[index] = 0;
    }
    return mask;
}

}  // namespace tw
