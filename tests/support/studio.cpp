#include "tests/support/studio.h"

namespace tw::test {

Shot Studio::shot_of(const TreePtr& tree, int side) {
    Shot shot{compose(tree), {.elevation = 15}, {side, side}};
    shot.camera.frame(tree->geometry.bounds, 1);
    shot.quality.samples = 4;
    return shot;
}

Image Studio::cut_out(const Settings& settings) {
    Shot shot = shot_of(sapling(settings));
    shot.transparent = true;
    return picture(shot);
}

float difference(const Image& a, const Image& b) {
    const auto channels = [](Pixel p) {
        return Vec4(p.colour.r, p.colour.g, p.colour.b, 255) * to_unit(p.alpha);
    };
    float count = 0;
    for (std::size_t i = 0; i < a.cells.size(); ++i)
        count += glm::distance(channels(a.cells[i]), channels(b.cells[i])) > 4 ? 1 : 0;
    return count / static_cast<float>(a.cells.size());
}

Vec3 mean_of(const Image& image) {
    return mean_colour({Texels::colour, {image}});
}

float brightness(const Image& image) {
    return glm::dot(mean_of(image), Vec3(0.2126F, 0.7152F, 0.0722F));
}

float cover_of(const Image& image) {
    double sum = 0;
    for (const Pixel& pixel : image.cells) sum += to_unit(pixel.alpha);
    return static_cast<float>(sum / static_cast<double>(image.cells.size()));
}

}  // namespace tw::test
