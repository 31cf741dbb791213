#include "core/base/image/normal_map.h"

#include "core/base/image/paint.h"

namespace tw {
namespace {

bool holds_normals(const Image& image) {
    glm::dvec3 sum(0);
    for (const Pixel& pixel : image.cells) sum += decode_normal(pixel.colour);
    const Vec3 mean = sum / static_cast<double>(image.cells.size());
    return mean.z > 0.5F && std::max(std::abs(mean.x), std::abs(mean.y)) < 0.25F;
}

}  // namespace

Image normal_map_of_heights(const Grid<float>& heights, float depth) {
    const float steepness = depth * static_cast<float>(heights.width) / 2;
    return paint(heights.width, heights.height, [&](int x, int y) {
        const Vec2 slope(heights.wrapped(x + 1, y) - heights.wrapped(x - 1, y),
                         heights.wrapped(x, y + 1) - heights.wrapped(x, y - 1));
        return Pixel{encode_normal(glm::normalize(Vec3(-slope * steepness, 1))), 255};
    });
}

Image normal_map_of_brightness(const Image& image, float relief) {
    const Grid<float> heights = paint(image.width, image.height, [&](int x, int y) {
        const Colour colour = image.at(x, y).colour;
        return (to_unit(colour.r) + to_unit(colour.g) + to_unit(colour.b)) / 3;
    });
    return normal_map_of_heights(heights, kUsualDepth * relief);
}

// The slopes of any real surface have no curl: red changes upward as green does to the right.
Image with_green_up(Image normals) {
    double agreement = 0;
    for (int y = 1; y + 1 < normals.height; ++y) {
        for (int x = 1; x + 1 < normals.width; ++x)
            agreement += (normals.at(x, y + 1).colour.r - normals.at(x, y - 1).colour.r) *
                         (normals.at(x + 1, y).colour.g - normals.at(x - 1, y).colour.g);
    }
    if (agreement < 0) {
        for (Pixel& pixel : normals.cells) pixel.colour.g = 255 - pixel.colour.g;
    }
    return normals;
}

Image normal_map_of_image(const Image& bump, float relief) {
    if (!holds_normals(bump)) return normal_map_of_brightness(bump, relief);
    return paint(bump.width, bump.height, [&](int x, int y) {
        const Vec3 normal = decode_normal(bump.at(x, y).colour) * Vec3(relief, relief, 1);
        return Pixel{encode_normal(normalize_or(normal, {0, 0, 1})), 255};
    });
}

}  // namespace tw
