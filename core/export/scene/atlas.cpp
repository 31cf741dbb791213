#include "core/export/scene/atlas.h"

#include <bit>
#include <map>
#include "core/base/jobs.h"
#include "core/files/images/codec.h"

namespace tw {
namespace {

constexpr int kGutter = 8;  // Texels of its own that lie around each sheet, for the mipmaps.

// One material's place.
struct AtlasSheet {
    const ExportMaterial* material = nullptr;
    Vec2 wanted{0};  // Texels to one repeat of its texture.
    int across = 0;  // The repeats that its widest triangle needs. 0 if it does not repeat.
    glm::ivec2 tile{0};
    glm::ivec2 corner{0};

    int width() const { return tile.x * std::max(across, 1) + 2 * kGutter; }
};

using Sheets = std::map<MaterialIndex, AtlasSheet>;

// Thin twigs wear a whole repeat on very little wood, and need few texels for it.
Sheets measure_sheets(std::span<const Part> parts, std::span<const ExportMaterial> materials) {
    constexpr float kTexelsAMetre = 900;
    constexpr float kLeastSide = 64;
    Sheets sheets;
    std::map<MaterialIndex, Vec2> areas;
    for (const Part& part : parts) {
        AtlasSheet& sheet = sheets[part.material];
        sheet.material = &materials[part.material];
        const Mesh& mesh = *part.mesh;
        Vec2& area = areas.try_emplace(part.material, Vec2(1e-20F)).first->second;
        area.x += mesh.area();
        for (std::size_t i = 0; i < mesh.index_count(); i += 3) {
            const auto [a, b, c] =
                std::array{mesh.vertices[mesh.index(i)].uv, mesh.vertices[mesh.index(i + 1)].uv,
                           mesh.vertices[mesh.index(i + 2)].uv};
            area.y += std::abs(glm::determinant(glm::mat2(b - a, c - a))) / 2;
            const Vec2 low = glm::min(a, glm::min(b, c));
            const Vec2 high = glm::max(a, glm::max(b, c));
            if (sheet.material->repeats &&
                (std::min(low.x, low.y) < -1e-3F || std::max(high.x, high.y) > 1.001F))
                sheet.across = std::max(
                    {sheet.across, 1,
                     static_cast<int>(std::ceil(high.x - std::floor(low.x + 1e-3F) - 1e-3F))});
        }
    }
    for (auto& [index, sheet] : sheets) {
        const Image& image = sheet.material->colour.fitting();
        const Vec2 own(image.width, image.height);
        const float needed =
            std::max(kTexelsAMetre * std::sqrt(areas[index].x / areas[index].y), kLeastSide);
        sheet.wanted = sheet.across > 0 ? own * std::min(needed / own.x, 1.F) : own;
    }
    return sheets;
}

// In columns, the widest sheets first. False if they do not fit.
bool arrange(Sheets& sheets, glm::ivec2 size, float scale) {
    std::vector<AtlasSheet*> order;
    for (auto& [index, sheet] : sheets) {
        sheet.tile = glm::max(glm::ivec2(sheet.wanted * scale) / kGutter * kGutter, kGutter);
        // A whole number of repeats fills the column.
        if (sheet.across > 0)
            sheet.tile.y = std::min<int>(std::bit_floor<unsigned>(sheet.tile.y * 3 / 2), size.y);
        order.push_back(&sheet);
    }
    std::ranges::stable_sort(order, std::greater(),
                             [](const AtlasSheet* sheet) { return sheet->width(); });
    std::vector<glm::ivec2> tops;
    int right = 0;
    for (AtlasSheet* sheet : order) {
        const int height = sheet->across > 0 ? size.y : sheet->tile.y + 2 * kGutter;
        auto top =
            std::ranges::find_if(tops, [&](glm::ivec2 free) { return free.y + height <= size.y; });
        if (top == tops.end())
            top = tops.insert(top, {std::exchange(right, right + sheet->width()), 0});
        sheet->corner = *top + glm::ivec2(kGutter, sheet->across > 0 ? 0 : kGutter);
        top->y += height;
        if (right > size.x || top->y > size.y) return false;
    }
    return true;
}

// A sheet's sizes are all multiples of the gutter, and so of `shrinking`.
void paste(const Image& image, const AtlasSheet& sheet, int shrinking, Image& atlas) {
    const bool repeats = sheet.across > 0;
    const int gutter = kGutter / shrinking;
    const glm::ivec2 corner = sheet.corner / shrinking;
    const Image tile = resized(image, sheet.tile.x / shrinking, sheet.tile.y / shrinking);
    for (int y = repeats ? 0 : -gutter; y < (repeats ? atlas.height : tile.height + gutter); ++y) {
        for (int x = -gutter; x < sheet.width() / shrinking - gutter; ++x)
            atlas.at(corner.x + x, corner.y + y) =
                repeats ? tile.at((x + gutter * tile.width) % tile.width, y % tile.height)
                        : tile.clamped(x, y);
    }
}

// From the smallest of its mips that is as large as the tile.
Image pixels_for(ExportImage image, glm::ivec2 tile) {
    for (const Image& mip : image.texture->mips) {
        if (mip.width >= tile.x && mip.height >= tile.y)
            image.most_side = std::min(image.most_side, std::max(mip.width, mip.height));
    }
    return image.pixels();
}

// `source(material, tile)` gives an image for a tile of that size, which may be one texel.
template <class Source>
ExportImage atlas_image(std::string name, const Sheets& sheets, glm::ivec2 size, Texels kind,
                        int shrinking, Source source) {
    Image atlas(size.x / shrinking, size.y / shrinking,
                kind == Texels::normals
                    ? Pixel{encode_normal({0, 0, 1}), 255}
                    : Pixel{rgb(0x808080), to_byte(kind == Texels::cut_out ? 0 : 1)});
    for_each_chunk(sheets.size(), 1, [&](Chunk one) {
        const AtlasSheet& sheet = std::next(sheets.begin(), static_cast<int>(one.index))->second;
        paste(source(*sheet.material, sheet.tile / shrinking), sheet, shrinking, atlas);
    });
    if (kind == Texels::cut_out) bleed_colours(atlas);
    return {std::move(name),
            std::make_shared<Texture>(kind == Texels::cut_out && shrinking == 1
                                          ? make_texture(std::move(atlas), kind, 32)
                                          : Texture{kind, {std::move(atlas)}}),
            size.x};
}

Image grey_or(const std::optional<ExportImage>& image, glm::ivec2 tile, double otherwise) {
    const std::uint8_t value = to_byte(static_cast<float>(otherwise));
    return image ? pixels_for(*image, tile) : Image(1, 1, {{value, value, value}, 255});
}

ExportMaterial atlas_material(const Sheets& sheets, glm::ivec2 size, const std::string& label,
                              int shrinking) {
    ExportMaterial all{.repeats = true};
    for (const auto& [index, sheet] : sheets) {
        if (sheet.material->surface.translucency() > all.surface.translucency())
            all.surface.leaf_optics = {.translucency = sheet.material->surface.translucency()};
        if (sheet.material->specular) all.specular = sheet.material->specular;
        all.is_cut_out |= sheet.material->is_cut_out;
        all.is_two_sided |= sheet.material->is_two_sided;
    }
    side_by_side(
        [&] {
            all.colour = atlas_image(label, sheets, size, Texels::cut_out, 1,
                                     [](const ExportMaterial& own, glm::ivec2 tile) {
                                         return own.is_cut_out
                                                    ? own.colour.pixels()
                                                    : opaque(pixels_for(own.colour, tile));
                                     });
        },
        [&] {
            all.normal = atlas_image(label + "_normal", sheets, size, Texels::normals, shrinking,
                                     [](const ExportMaterial& own, glm::ivec2 tile) {
                                         return own.normal
                                                    ? pixels_for(*own.normal, tile)
                                                    : Image(1, 1, {encode_normal({0, 0, 1}), 255});
                                     });
            all.roughness_map =
                atlas_image(label + "_roughness", sheets, size, Texels::colour, 4 * shrinking,
                            [](const ExportMaterial& own, glm::ivec2 tile) {
                                return grey_or(own.roughness_map, tile, own.surface.roughness());
                            });
            all.occlusion =
                atlas_image(label + "_occlusion", sheets, size, Texels::colour, 2 * shrinking,
                            [](const ExportMaterial& own, glm::ivec2 tile) {
                                return grey_or(own.occlusion, tile, 1);
                            });
        });
    if (all.surface.translucency() > 0)
        all.translucency_map = atlas_image(
            label + "_translucency", sheets, size, Texels::cut_out, 8,
            [&](const ExportMaterial& own, glm::ivec2 /*tile*/) {
                return Image(
                    1, 1,
                    {rgb(0xffffff), to_byte(static_cast<float>(own.surface.transmission() /
                                                               all.surface.transmission()))});
            });
    return all;
}

// Each triangle of repeating bark is shifted back by whole repeats, into its column.
void add_to_atlas(const Mesh& mesh, const AtlasSheet& sheet, Vec2 size,
                  std::vector<Vertex>& vertices, std::vector<std::uint32_t>& indices) {
    constexpr std::uint32_t kNone = ~0U;
    std::vector<std::pair<float, std::uint32_t>> last_copy(mesh.vertices.size(), {0, kNone});
    for (std::size_t i = 0; i < mesh.index_count(); i += 3) {
        const std::array corners{mesh.index(i), mesh.index(i + 1), mesh.index(i + 2)};
        float shift = sheet.across > 0 ? kHuge : 0;
        for (const std::uint32_t corner : corners)
            shift = std::min(shift, std::max(std::floor(mesh.vertices[corner].uv.x + 1e-3F),
                                             sheet.across > 0 ? -kHuge : 0));
        for (const std::uint32_t corner : corners) {
            if (last_copy[corner].second == kNone || last_copy[corner].first != shift) {
                last_copy[corner] = {shift, vertices.size()};
                Vertex& vertex = vertices.emplace_back(mesh.vertices[corner]);
                vertex.uv =
                    (Vec2(sheet.corner) + (vertex.uv - Vec2(shift, 0)) * Vec2(sheet.tile)) / size;
            }
            indices.push_back(last_copy[corner].second);
        }
    }
}

}  // namespace

Atlased as_atlas(std::span<const Part> parts, std::span<const ExportMaterial> materials,
                 const std::string& label, int side, int shrinking) {
    std::vector<Part> expanded;
    expanded.reserve(parts.size());
    for (const Part& part : parts) expanded.push_back(FlatPart(part).expanded());
    Sheets sheets = measure_sheets(expanded, materials);
    // The smallest in which the sheets keep most of their size, or else the largest allowed. A
    // small atlas would save too few bytes to be worth any of their detail.
    constexpr float kLeastScale = 0.6F;
    constexpr int kSmallSide = 512;
    glm::ivec2 size(128);
    const auto grow = [&] { size[size.x == size.y ? 0 : 1] *= 2; };
    while (size.x < 2 * side && !arrange(sheets, size, size.x < kSmallSide ? 1 : kLeastScale))
        grow();
    while (!arrange(sheets, size, 0.01F)) grow();
    for (float scale = 1; !arrange(sheets, size, scale);) scale = std::max(0.97F * scale, 0.01F);

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (const Part& part : expanded)
        add_to_atlas(*part.mesh, sheets[part.material], size, vertices, indices);
    const ExportMaterial material = atlas_material(sheets, size, label, shrinking);
    return {material,
            {PartKind::cards,
             0,
             {material.is_two_sided, material.is_cut_out},
             std::make_shared<Mesh>(vertices, indices)}};
}

}  // namespace tw
