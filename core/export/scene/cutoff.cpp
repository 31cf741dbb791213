#include "core/export/scene/cutoff.h"

namespace tw {
namespace {

std::vector<Grid<float>> plain_mips(const Image& image) {
    std::vector<Grid<float>> mips{{image.width, image.height}};
    std::ranges::transform(image.cells, mips[0].cells.begin(),
                           [](Pixel pixel) { return to_unit(pixel.alpha); });
    while (mips.back().cells.size() > 1) {
        const Grid<float>& last = mips.back();
        Grid<float> half((last.width + 1) / 2, (last.height + 1) / 2);
        for (int y = 0; y < 2 * half.height; ++y) {
            for (int x = 0; x < 2 * half.width; ++x)
                half.at(x / 2, y / 2) += last.clamped(x, y) / 4;
        }
        mips.push_back(std::move(half));
    }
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
            const float alpha =
                mips[std::min<std::size_t>(round_to_int(mip), mips.size() - 1)].nearest(uv);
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
