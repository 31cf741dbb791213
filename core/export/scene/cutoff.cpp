#include "core/export/scene/cutoff.h"
#include "core/base/image/paint.h"

namespace tw {
namespace {

template <class T, class Alpha>
Grid<float> halved_alphas(const Grid<T>& grid, Alpha alpha_of) {
    return paint((grid.width + 1) / 2, (grid.height + 1) / 2, [&](int x, int y) {
        const int right = std::min(2 * x + 1, grid.width - 1);
        const int upper = std::min(2 * y + 1, grid.height - 1);
        return (alpha_of(grid.at(2 * x, 2 * y)) + alpha_of(grid.at(right, 2 * y)) +
                alpha_of(grid.at(2 * x, upper)) + alpha_of(grid.at(right, upper))) /
               4;
    });
}

// From half the image's size down.
std::vector<Grid<float>> plain_mips(const Image& image) {
    std::vector<Grid<float>> mips;
    mips.push_back(halved_alphas(image, [](Pixel pixel) { return to_unit(pixel.alpha); }));
    while (mips.back().cells.size() > 1)
        mips.push_back(halved_alphas(mips.back(), std::identity()));
    return mips;
}

}  // namespace

double cutoff_for(const Part& part, const Image& image, float height) {
    constexpr std::size_t kSamples = 8000;
    // In pixels, with the weight of each. The first is the texture at its full size.
    constexpr std::array<Vec2, 4> kHeights{{{1e9F, 1}, {400, 1}, {200, 4}, {100, 0.25F}}};
    // In hundredths, down from the usual one. Cover falls steeply when cards are only a pixel wide.
    constexpr std::size_t kCutoffs = 36;
    const auto cutoff_at = [](std::size_t step) { return static_cast<double>(50 - step) / 100; };
    const FlatPart flat(part);
    const std::vector<Grid<float>> mips = plain_mips(image);
    std::array<std::array<float, kHeights.size()>, kCutoffs> covers{};
    for (std::size_t sample = 0; sample < kSamples; ++sample) {
        const Key draws = derive(sample, 0);
        const std::array<std::size_t, 3> corners =
            flat.triangle(derive(draws, 0) % flat.triangle_count());
        const auto [a, b, c] =
            std::array{flat.corner(corners[0]), flat.corner(corners[1]), flat.corner(corners[2])};
        const float area =
            glm::length(glm::cross(b.position - a.position, c.position - a.position));
        const float texels = std::abs(glm::determinant(glm::mat2(b.uv - a.uv, c.uv - a.uv))) *
                             static_cast<float>(image.cells.size());
        Vec2 at(unit_field(draws, 0), unit_field(draws, 1));
        if (at.x + at.y > 1) at = 1.F - at;
        const Vec2 uv = glm::fract(a.uv + at.x * (b.uv - a.uv) + at.y * (c.uv - a.uv));
        for (std::size_t view = 0; view < kHeights.size() && area > 0; ++view) {
            const float mip = std::log2(
                std::clamp(std::sqrt(texels / area) * height / kHeights.at(view).x, 1.F, 1e9F));
            const auto level = std::min<std::size_t>(round_to_int(mip), mips.size());
            const float alpha =
                level == 0 ? to_unit(image.nearest(uv).alpha) : mips[level - 1].nearest(uv);
            for (std::size_t cut = 0; cut < kCutoffs; ++cut)
                covers.at(cut).at(view) += alpha > cutoff_at(cut) ? area : 0;
        }
    }
    const auto error_of = [&](const auto& by_height) {
        float error = 0;
        for (std::size_t view = 0; view < kHeights.size(); ++view)
            error += kHeights.at(view).y *
                     square((by_height.at(view) + 1e-20F) / (covers[0][0] + 1e-20F) - 1);
        return error;
    };
    const std::ptrdiff_t best = std::ranges::min_element(covers, {}, error_of) - covers.begin();
    return cutoff_at(best);
}

}  // namespace tw
