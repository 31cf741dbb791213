#include "core/tree/cover.h"

#include "core/base/raster/raster.h"

namespace tw {
namespace {

struct CoverCanvas {
    static constexpr bool kSeesBacks = false;

    bool hides(int x, int y, float /*depth*/) const { return covered.at(x, y) != 0; }
    void plot(const Fragment& fragment) { covered.at(fragment.x, fragment.y) = 1; }

    Grid<std::uint8_t> covered;
};

// Sets each cell that has one of `value` within `reach` along both axes.
void spread(Grid<std::uint8_t>& mask, std::uint8_t value, int reach) {
    for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
        const Grid<std::uint8_t> before = mask;
        for (int y = 0; y < mask.height; ++y) {
            for (int x = 0; x < mask.width; ++x) {
                for (int i = -reach; i <= reach && mask.at(x, y) != value; ++i)
                    mask.at(x, y) = before.clamped(x + i * step.x, y + i * step.y);
            }
        }
    }
}

float solid_area_of(const FlatPart& part, const Image& picture) {
    constexpr std::size_t kSamples = 6000;
    constexpr Vec2 kStride(0.7548777F,
                           0.5698403F);  // Of the R2 sequence, which fills a square evenly.
    const Mesh& mesh = part.mesh();
    const Pose pose = part.pose(0);
    const std::size_t each = part.state().alpha_test ? 1 + kSamples / mesh.triangle_count() : 1;
    Vec2 sample(0.5F);
    float area = 0;
    for (std::size_t i = 0; i < mesh.index_count(); i += 3) {
        const Vertex& a = mesh.vertices[mesh.index(i)];
        const Vertex& b = mesh.vertices[mesh.index(i + 1)];
        const Vertex& c = mesh.vertices[mesh.index(i + 2)];
        const float share =
            glm::length(glm::cross(b.position - a.position, c.position - a.position)) /
            static_cast<float>(2 * each);
        for (std::size_t count = 0; count < each; ++count) {
            sample = glm::fract(sample + kStride);
            const Vec2 within = sample.x + sample.y > 1 ? 1.F - sample : sample;
            if (!part.state().alpha_test ||
                is_solid_at(picture,
                            pose.uv(a.uv + (b.uv - a.uv) * within.x + (c.uv - a.uv) * within.y)))
                area += share;
        }
    }
    return area;
}

}  // namespace

float leaf_area_of(const Tree& tree) {
    float area = 0;
    for (const Part& part : tree.geometry.lods[0].parts) {
        const Material& material = tree.material(part);
        if (!material.name.ends_with("leaves") || part.triangle_count() == 0) continue;
        const FlatPart flat(part);
        float sizes = 0;
        for (std::size_t copy = 0; copy < flat.copies(); ++copy)
            sizes += square(flat.pose(copy).size);
        area += sizes * solid_area_of(flat, material.colour->image());
    }
    return area;
}

float sky_through(const Tree& tree) {
    constexpr float kRows = 300;   // Of the tree's height.
    constexpr int kWidestGap = 7;  // These two are in those rows, and to either side.
    constexpr int kRim = 14;
    constexpr int kMostSide = 1200;
    const Box box = tree.geometry.bounds;
    const float half = 0.5F * std::max(box.size().x, box.size().y) + 0.07F * box.size().y;
    const int side =
        std::min(round_to_int(2 * half * kRows / std::max(box.size().y, 1e-6F)), kMostSide);
    Rasteriser rasteriser({box.centre(), {1, 0, 0}, kUp, Vec2(half)}, side);
    CoverCanvas picture{{side, side, 0}};
    for (const Part& part : tree.geometry.lods[0].parts)
        rasteriser.draw(FlatPart(part), *tree.material(part).colour, picture);
    Grid<std::uint8_t> crown = picture.covered;
    spread(crown, 1, kWidestGap);
    spread(crown, 0, kRim);
    Vec2 cells(0, 1e-9F);
    for (std::size_t cell = 0; cell < crown.cells.size(); ++cell)
        cells += Vec2(1 - picture.covered.cells[cell], 1) * static_cast<float>(crown.cells[cell]);
    return cells.x / cells.y;
}

}  // namespace tw
