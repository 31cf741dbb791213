#include "core/lod/card_outline.h"
#include <utility>

namespace tw {
namespace {

constexpr int kBearings = 32;

// The lines that touch what is covered, one square to each bearing.
class Tangents {
public:
    explicit Tangents(const Grid<TileTexel>& picture) {
        for (int line = 0; line < kBearings; ++line) {
            const float angle = kTau * static_cast<float>(line) / kBearings;
            normals_.at(line) = {std::cos(angle), std::sin(angle)};
        }
        offsets_.fill(-kHuge);
        bool is_empty = true;
        for (int y = 0; y < picture.height; ++y) {
            // Only the ends of a row can touch a line.
            int first = 0;
            int last = picture.width - 1;
            while (first <= last && picture.at(first, y).cover == 0) ++first;
            while (first < last && picture.at(last, y).cover == 0) --last;
            if (first > last) continue;
            touch(picture.uv_of(first, y));
            touch(picture.uv_of(last, y));
            is_empty = false;
        }
        if (is_empty) touch(Vec2(0.5F));
        for (float& offset : offsets_) offset += 1 / static_cast<float>(picture.width);
    }

    // Empty if the lines do not close.
    std::vector<Vec2> polygon_of(std::span<const int> lines) const {
        std::vector<Vec2> corners;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const int a = lines[i];
            const int b = lines[(i + 1) % lines.size()];
            const float sine = cross(normals_.at(a), normals_.at(b));
            if (sine < 0.1F) return {};
            const Vec2 sum = normals_.at(b) * offsets_.at(a) - normals_.at(a) * offsets_.at(b);
            corners.emplace_back(sum.y / sine, -sum.x / sine);
        }
        return corners;
    }

private:
    void touch(Vec2 point) {
        for (int line = 0; line < kBearings; ++line)
            offsets_.at(line) = std::max(offsets_.at(line), glm::dot(point, normals_.at(line)));
    }

    std::array<Vec2, kBearings> normals_{};
    std::array<float, kBearings> offsets_{};
};

}  // namespace

std::vector<Vec2> outline_around(const Grid<TileTexel>& picture, int corners) {
    const Tangents tangents(picture);
    std::vector<Vec2> best;
    float least = kHuge;
    // From each regular polygon, one side at a time turns to wherever the area is least.
    for (int start = 0; start < kBearings / corners; ++start) {
        std::vector<int> lines(corners);
        for (int side = 0; side < corners; ++side) lines[side] = start + side * kBearings / corners;
        float area = kHuge;
        for (int step = 0; step < 3 * corners; ++step) {
            for (const int turn : {0, 1, 2, 3, kBearings - 1, kBearings - 2, kBearings - 3}) {
                std::vector<int> tried = lines;
                tried[step % corners] = (tried[step % corners] + turn) % kBearings;
                const std::vector<Vec2> polygon = tangents.polygon_of(tried);
                if (polygon.empty() || area_within(polygon) >= area) continue;
                std::tie(area, lines) = std::pair(area_within(polygon), tried);
                if (area < least) std::tie(least, best) = std::pair(area, polygon);
            }
        }
    }
    return best;
}

float area_within(std::span<const Vec2> outline) {
    float area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
        area += cross(outline[i], outline[(i + 1) % outline.size()]) / 2;
    return area;
}

void clear_outside(std::span<const Vec2> outline, Grid<TileTexel>& picture) {
    const auto width = static_cast<float>(picture.width);
    for (int y = 0; y < picture.height; ++y) {
        const float level = picture.uv_of(0, y).y;
        float least = 1;
        float most = 0;
        for (Vec2 last = outline.back(); const Vec2 corner : outline) {
            const Vec2 from = std::exchange(last, corner);
            if ((from.y < level) == (corner.y < level)) continue;
            const float crossing = mix(from.x, corner.x, (level - from.y) / (corner.y - from.y));
            least = std::min(least, crossing);
            most = std::max(most, crossing);
        }
        const auto clear = [&](int begin, int end) {
            for (int x = begin; x < end; ++x) {
                if (picture.at(x, y).cover > 0) picture.at(x, y) = {};
            }
        };
        clear(0, round_to_int(saturate(least) * width));
        clear(round_to_int(saturate(most) * width), picture.width);
    }
}

}  // namespace tw
