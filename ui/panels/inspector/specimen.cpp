#include "ui/panels/inspector/specimen.h"

#include "core/base/image/paint.h"
#include "core/base/raster/tile.h"
#include "core/base/trig.h"
#include "core/tree/specimen.h"
#include "ui/widgets/items.h"

namespace tw::ui {
namespace {

constexpr Colour kSpecimenSky = rgb(0xb0c4d6);

// Dark leaves are brightened, and pale petals are not, as they would lose their form.
Vec3 lit_for_close_up(const TileTexel& texel) {
    constexpr float kAmbient = 0.3F;
    constexpr float kMostGain = 1.6F;
    const Vec3 light = glm::normalize(Vec3(-0.4F, 0.5F, 0.75F));
    const float gain =
        mix(kMostGain, 1.F, std::max({texel.colour.x, texel.colour.y, texel.colour.z}));
    return texel.colour * gain * mix(kAmbient, 1.F, saturate(glm::dot(texel.normal, light)));
}

// From above its upper side, with its foot at the bottom, or at the top if it hangs.
Image picture_of_organ(const Tree& tree, std::span<const Part> parts, float azimuth, bool hangs,
                       int side) {
    Box box;
    for (const Part& part : parts) box.add(part.mesh->bounds());
    const float up = hangs ? -1 : 1;
    const float reach = 0.53F * std::max(box.size().z, glm::length(Vec2(box.size())));
    Tile tile({box.centre(), rotation_z(azimuth) * Vec3(-up, 0, 0), {0, 0, up}, Vec2(reach)},
              2 * side);
    for (const Part& part : parts) tile.draw(FlatPart(part), tree.material(part));
    return paint(side, side, [&](int x, int y) {
        Vec3 sum(0);
        for (int corner = 0; corner < 4; ++corner) {
            const TileTexel& texel = tile.texels().at(2 * x + corner % 2, 2 * y + corner / 2);
            sum += texel.cover > 0 ? lit_for_close_up(texel) : to_linear(kSpecimenSky);
        }
        return Pixel{to_srgb(sum / 4.F), 255};
    });
}

}  // namespace

void Specimen::draw(const TreePtr& tree, int layer, float side) {
    constexpr float kRadiansASecond = 1.2F;
    ImGui::Dummy({side, side});
    mark("specimen");
    const Rect area = last_item();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(to_im(area.lower), to_im(area.upper),
                       IM_COL32(kSpecimenSky.r, kSpecimenSky.g, kSpecimenSky.b, 255),
                       theme::em(0.3F));
    if (!tree) return;
    const bool is_new = std::exchange(shown_layer_, layer) != layer || shown_tree_.lock() != tree;
    shown_tree_ = tree;
    if (is_new) parts_ = specimen_of(*tree, layer);
    if (parts_.empty()) return;
    is_turning_ = ImGui::IsItemHovered();
    if (is_turning_) azimuth_ += kRadiansASecond * std::min(ImGui::GetIO().DeltaTime, 0.1F);
    if (is_turning_ || is_new) {
        const Layer& own = tree->document.layers[layer];
        picture_ = services_.upload(
            picture_of_organ(*tree, parts_, azimuth_,
                             own.on == kTheWood ? own.wood.lift < -1 : is_turned(own.organ.kind),
                             static_cast<int>(side)));
    }
    draw.AddImage(picture_.texture, to_im(area.centre() - side / 2),
                  to_im(area.centre() + side / 2), {0, 1}, {1, 0});
}

}  // namespace tw::ui
