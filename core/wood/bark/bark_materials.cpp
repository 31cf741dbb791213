#include "core/wood/bark/bark_materials.h"

#include <climits>

#include "core/base/image/normal_map.h"
#include "core/base/image/paint.h"
#include "core/wood/bark/scanned_bark.h"

namespace tw {
namespace {

struct BarkSheet {
    Material material;
    std::shared_ptr<const Texture> height;
    Vec2 depth{0};
};

BarkSheet sheet_of(BarkMaps maps) {
    BarkSheet sheet{
        {.polish = maps.polish}, shared_texture(std::move(maps.height), Texels::data), maps.depth};
    side_by_side(
        [&] { sheet.material.colour = shared_texture(std::move(maps.colour), Texels::colour); },
        [&] { sheet.material.normal = shared_texture(std::move(maps.normal), Texels::normals); });
    return sheet;
}

// The same picture with half the texels, which repeats twice as often.
BarkSheet finer(const BarkSheet& sheet) {
    const auto halved = [](const std::shared_ptr<const Texture>& own) {
        const auto first = own->mips.begin() + (own->mips.size() > 1 ? 1 : 0);
        return std::make_shared<Texture>(Texture{own->kind, {first, own->mips.end()}});
    };
    return {{halved(sheet.material.colour), halved(sheet.material.normal)},
            halved(sheet.height),
            sheet.depth / 2.F};
}

// Ridges are worn smoother than furrows.
void add_roughness(BarkMaps& maps) {
    constexpr float kWear = 0.2F;
    const float roughest = static_cast<float>(Material{.polish = maps.polish}.roughness());
    for_each_cell(maps.normal, [&](int x, int y) {
        maps.normal.at(x, y).alpha =
            to_byte(roughest * (1 - kWear * to_unit(maps.height.at(x / 2, y / 2).colour.g)));
    });
}

BarkSheet main_sheet(const Document& document, const BarkAssets& own, const SheetSize& size) {
    const BarkLook& look = document.bark;
    const bool fused = is_fused(document);
    BarkMaps maps =
        own.scan ? scanned_bark(*own.scan, own.bump, look.relief) : paint_bark(look, size);
    if (own.scan && fused) maps = patchwork_of(maps, size);
    if (!own.scan && own.bump) {
        const Image tile = normal_map_of_image(*own.bump, look.relief);
        maps.normal = !fused ? tile : paint(size.texels.x, size.texels.y, [&](int x, int y) {
            return tile.nearest(glm::fract(maps.colour.uv_of(x, y) * size.tiles));
        });
    }
    const bool has_roughness = own.scan && own.scan->has_roughness;
    if (fused && !own.scan) add_roughness(maps);
    BarkSheet sheet = sheet_of(std::move(maps));
    sheet.material.has_roughness = has_roughness || (fused && !own.scan);
    sheet.material.relief = sheet.depth.x * size.tiles.x * look.tile_size;
    if (fused) sheet.material.height = sheet.height;
    if (own.scan && own.scan->height && !fused)
        sheet.material.height = shared_texture(opaque(*own.scan->height), Texels::colour);
    return sheet;
}

BarkLook upper_look(const Document& document) {
    BarkLook look = document.bark;
    look.kind = document.wood.upper_kind;
    look.groove_colour = to_srgb(mix(to_linear(look.colour), to_linear(look.groove_colour), 0.4F));
    look.colour = document.wood.upper_colour;
    return look;
}

BarkLook foot_look(const Document& document) {
    constexpr float kRidgesAMetre = 11;
    return {.kind = BarkKind::ridged,
            .colour = document.wood.foot_colour,
            .groove_colour = to_srgb(0.2F * to_linear(document.wood.foot_colour)),
            .features = std::max(round_to_int(kRidgesAMetre * document.bark.tile_size), 2),
            .marks = 0.8F,
            .lichen = 0.3F};
}

ByBark<BarkSheet> paint_sheets(const Document& document, const BarkAssets& own,
                               BarkQuality quality) {
    constexpr int kDraftWidth = 192;
    const BarkLayout layout = bark_layout(document);
    const bool fused = is_fused(document);
    const int width = !fused ? document.bark.resolution
                             : std::min(document.wood.texture_size / 2,
                                        quality == BarkQuality::draft ? kDraftWidth : INT_MAX);
    const auto size_of = [&](Bark bark) {
        return SheetSize{
            Vec2(width, width * layout.tiles.y / layout.tiles.x) / layout.repeats[bark],
            Vec2(layout.tiles) / layout.repeats[bark]};
    };
    static const BarkSheet dead = sheet_of(paint_dead_wood());
    ByBark<BarkSheet> sheets;
    sheets[Bark::trunk] = sheets[Bark::limb] = main_sheet(document, own, size_of(Bark::trunk));
    sheets[Bark::twig] = sheet_of(paint_twig_bark(document.bark.twig_colour));
    sheets[Bark::dead] = dead;
    if (!fused) return sheets;
    static const BarkSheet sawn = sheet_of(paint_end_grain());
    sheets[Bark::sawn] = sawn;
    if (document.wood.foot_height > 0)
        sheets[Bark::foot] = sheet_of(paint_bark(foot_look(document), size_of(Bark::foot)));
    if (document.wood.upper_from < 1) {
        sheets[Bark::limb] = sheet_of(paint_bark(upper_look(document), size_of(Bark::limb)));
    } else if (layout.has_limb_bark) {
        sheets[Bark::limb] =
            own.scan ? finer(sheets[Bark::trunk])
                     : sheet_of(paint_bark(document.bark, size_of(Bark::limb), Girth::limb));
    }
    return sheets;
}

}  // namespace

BarkMaterials make_bark_materials(const Document& document, const BarkAssets& own,
                                  BarkQuality quality) {
    constexpr float kGrowthSheet = 0.8F;  // In metres.
    static const auto growth = shared_texture(paint_growth(), Texels::data);
    const BarkLayout layout = bark_layout(document);
    const ByBark<BarkSheet> sheets = paint_sheets(document, own, quality);
    const Vec2 growth_repeats = glm::max(glm::round(layout.size / kGrowthSheet), 1.F);
    BarkMaterials materials;
    const auto blend = [&](Bark bark, Bark other, float first_age, float softness) {
        const Material& next = sheets[other].material;
        const BarkSheet& older = sheets[bark == Bark::twig ? other : bark];
        (materials[bark] = sheets[bark].material).bark = std::make_shared<BarkBlend>(BarkBlend{
            next.colour, next.normal, layout.repeats[other] / layout.repeats[bark], next.polish,
            bark == Bark::twig, first_age, softness, older.height, older.depth, growth,
            growth_repeats / layout.repeats[bark], to_linear(document.bark.lichen_colour)});
    };
    constexpr float kTwigSoftness = 0.45F;
    blend(Bark::twig, Bark::limb, 0, kTwigSoftness);
    blend(Bark::limb, Bark::twig, 0, kTwigSoftness);
    if (layout.has_limb_bark) blend(Bark::trunk, Bark::limb, 1, 0.25F);
    if (sheets[Bark::foot].height) blend(Bark::foot, Bark::trunk, 2, 0.06F);
    blend(Bark::dead, Bark::limb, 3, 0.05F);
    materials[Bark::sawn] = sheets[Bark::sawn].material;
    return materials;
}

}  // namespace tw
