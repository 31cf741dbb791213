#include "ui/state/specimen_picture.h"

#include "core/base/image/paint.h"
#include "core/base/raster/tile.h"
#include "core/base/trig.h"
#include "core/document/explore/layer_edits.h"
#include "core/pipeline/build.h"
#include "core/tree/specimen.h"

namespace tw::ui {
namespace {

// Dark leaves are brightened, and pale petals are not, as they would lose their form.
Vec3 lit_for_close_up(const TileTexel& texel) {
    constexpr float kAmbient = 0.3F;
    constexpr float kMostGain = 1.6F;
    const Vec3 light = glm::normalize(Vec3(-0.4F, 0.5F, 0.75F));
    const float gain =
        mix(kMostGain, 1.F, std::max({texel.colour.x, texel.colour.y, texel.colour.z}));
    return texel.colour * gain * mix(kAmbient, 1.F, saturate(glm::dot(texel.normal, light)));
}

// From above its upper side, with its foot at the bottom, or at the top if it hangs. What faces
// along its stalk is seen partly from its end.
ImagePlane plane_for(Layers layers, int layer, std::span<const Part> parts, float azimuth) {
    constexpr float kFromEnd = 0.85F;  // In radians.
    const Layer& own = layers[layer];
    const Layer& organ = layers[first_organ_of(layers, layer)];
    const bool hangs = own.on == kTheWood ? own.wood.lift < -1 : is_turned(own.organ.kind);
    const Arrangement head = organ.place.arrangement;
    const bool faces_along =
        head == Arrangement::rosette || head == Arrangement::umbel || head == Arrangement::disc ||
        (organ.organ.kind == OrganKind::flower && (&organ == &own || !is_packed(head)));
    const float tilt = faces_along ? kFromEnd : 0;
    const float up = hangs && !faces_along ? -1 : 1;
    // A coil or a deep arch shows only from the side.
    const Quat turn =
        rotation_z(azimuth + (own.stalk.coil > 0 || std::abs(own.stalk.arch) > 100 ? kPi / 2 : 0));
    ImagePlane plane{Vec3(0), turn * Vec3(-up, 0, 0),
                     turn * Vec3(0, -std::sin(tilt), std::cos(tilt)) * up};
    // A long bare stalk would leave its flower too small to see.
    const bool has_flowers =
        !is_green(organ.organ.kind) && !is_turned(organ.organ.kind) &&
        std::ranges::any_of(parts, [](const Part& part) {
            return part.forms && !part.forms->is_foliage_layer && part.state.alpha_test;
        });
    Box box;
    for (const Part& part : parts) {
        if (has_flowers && !part.state.alpha_test) continue;
        for (const Vertex& vertex : part.mesh->vertices)
            box.add(plane.to_own_axes(vertex.position));
    }
    plane.centre = plane.right * box.centre().x + plane.up * box.centre().y;
    plane.half_size = Vec2((has_flowers ? 0.62F : 0.53F) *
                           std::max({box.size().x, box.size().y, box.size().z / 2}));
    return plane;
}

}  // namespace

Image picture_of_organ(const Tree& tree, int layer, std::span<const Part> parts, float azimuth,
                       int side) {
    Tile tile(plane_for(tree.document.layers, layer, parts, azimuth), 2 * side);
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

Result<Image> picture_of_group(const LayerGroup& group, bool is_piece, int side) {
    constexpr int kResolution = 128;
    Document document{.bark = {.resolution = 32}, .layers = {}};
    document.weber_penn.level_count = 1;
    if (is_piece) {
        const float size = group[0].has_stalk() ? group[0].stalk.length : group[0].organ.length;
        const bool is_long = !is_head(group[0].place.arrangement);
        document.layers = {{.stalk = {.kind = StalkKind::green,
                                      .length = std::max((is_long ? 4 : 0.5F) * size,
                                                         1.2F * group[0].place.head_length),
                                      .thickness = 0.003F,
                                      .side_shoots = 0,
                                      .zigzag = 2},
                            .organ = {.kind = OrganKind::none}}};
    }
    document = with_group(std::move(document), group, is_piece ? 0 : kTheWood);
    for (Layer& layer : document.layers) {
        layer.shown = layer.lasts = true;
        layer.look.resolution = std::min(layer.look.resolution, kResolution);
        if (layer.wood.has_vines()) layer.wood.bearer = Bearer::tree;
    }
    const Result<TreePtr> tree = build_tree(document, {.goal = BuildGoal::materials});
    if (!tree) return tree.error();
    const std::vector<Part> parts = specimen_of(**tree, 0);
    if (parts.empty()) return Image(1, 1, {kSpecimenSky, 255});
    return picture_of_organ(**tree, 0, parts, kSpecimenAzimuth, side);
}

}  // namespace tw::ui
