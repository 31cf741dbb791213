#include "ui/panels/inspector/swatch.h"

#include "ui/widgets/items.h"

namespace tw::ui {
namespace {

using theme::em;

// The smallest mip that is still as tall as `rows`.
const Image& mip_for(const Texture& texture, float rows) {
    const Image* mip = texture.mips.data();
    while (mip != &texture.mips.back() && static_cast<float>(mip[1].height) >= rows) ++mip;
    return *mip;
}

// From the upper left, so that the relief shows.
Image lit(const Material& material, float rows) {
    Image image = opaque(mip_for(*material.colour, rows));
    if (!material.normal) return image;
    const Image& normals = mip_for(*material.normal, rows);
    const Vec3 light = glm::normalize(Vec3(-0.6F, 0.3F, 0.7F));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Vec3 normal = decode_normal(normals.nearest(image.uv_of(x, y)).colour);
            Colour& colour = image.at(x, y).colour;
            colour =
                to_srgb(to_linear(colour) * (0.35F + 1.3F * saturate(glm::dot(normal, light))));
        }
    }
    return image;
}

void draw_bark_tiles(const Picture& picture, Rect area, float aspect) {
    const float width = area.size().y * aspect;
    for (int tile = 0; static_cast<float>(tile) * width < area.size().x; ++tile) {
        const float left = area.lower.x + static_cast<float>(tile) * width;
        const float share = std::min((area.upper.x - left) / width, 1.F);
        ImGui::GetWindowDrawList()->AddImage(picture.texture, {left, area.lower.y},
                                             {left + share * width, area.upper.y}, {0, 1},
                                             {share, 0});
    }
}

}  // namespace

void Swatch::draw() {
    const float height = em(7.5F);
    ImGui::Dummy({room(), height});
    mark("swatch");
    const TreePtr& tree = live_.tree();
    if (!tree) return;
    const Material& material = tree->materials[tree->roles.old_bark];
    if (source_.lock() != material.colour) {
        source_ = material.colour;
        picture_ = services_.upload(lit(material, height));
    }
    const Vec2 size(material.colour->image().width, material.colour->image().height);
    draw_bark_tiles(picture_, last_item(), std::max(size.x / size.y, 0.1F));
}

}  // namespace tw::ui
