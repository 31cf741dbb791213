#include "core/base/raster/tile_atlas.h"

#include <bit>
#include <utility>
#include "core/base/image/paint.h"

namespace tw {
namespace {

// Filtering reads clear texels too, so they take the look of what is near.
void fill_clear(Grid<TileTexel>& texels, const Grid<TileTexel>& coarser) {
    for (int y = 0; y < texels.height; ++y) {
        for (int x = 0; x < texels.width; ++x) {
            if (texels.at(x, y).cover > 0) continue;
            texels.at(x, y) = coarser.at(x / 2, y / 2);
            texels.at(x, y).cover = 0;
        }
    }
}

// Makes each texel solid or clear, and passes the error on (Floyd and Steinberg 1976). Sparse
// twigs and dense leaves then both keep their cover at any distance.
Grid<std::uint8_t> hard_alpha(const Grid<TileTexel>& texels) {
    Grid<std::uint8_t> alpha(texels.width, texels.height);
    Grid<float> errors(texels.width + 2, texels.height + 1);
    for (int y = 0; y < texels.height; ++y) {
        for (int x = 0; x < texels.width; ++x) {
            const float cover = texels.at(x, y).cover;
            // Most of a picture is clear or solid, and no error has reached it.
            alpha.at(x, y) = cover > 0.5F ? 255 : 0;
            if (cover * (1 - cover) + std::abs(errors.at(x + 1, y)) < 1e-4F) continue;
            // Filtered and then tested, a texel that stands alone covers this much of its square.
            constexpr float kAlone = 0.61F;
            const float wanted =
                cover / mix(kAlone, 1.F, std::min(2 * cover, 1.F)) + errors.at(x + 1, y);
            const bool solid = cover >= 1 || (cover > 0 && wanted >= 0.5F);
            const float error = (wanted - (solid ? 1.F : 0.F)) / 16;
            errors.at(x + 2, y) += 7 * error;
            errors.at(x, y + 1) += 3 * error;
            errors.at(x + 1, y + 1) += 5 * error;
            errors.at(x + 2, y + 1) += error;
            alpha.at(x, y) = solid ? 255 : 0;
        }
    }
    return alpha;
}

}  // namespace

Atlas::Atlas(int columns, int rows, int tile_side, float depth_reach, Edges edges)
    : tiles_(columns, rows),
      tile_side_(tile_side),
      depth_reach_(depth_reach),
      edges_(edges),
      openness_(columns * ((tile_side + 1) / 2), rows * ((tile_side + 1) / 2), 255) {
    // Mips stop before a tile's clear border is lost and its neighbours show through.
    constexpr int kLeastSide = 8;
    for (int side = tile_side;; side /= 2) {
        colours_.mips.emplace_back(columns * side, rows * side);
        normals_.mips.emplace_back(columns * side, rows * side,
                                   Pixel{encode_normal({0, 0, 1}), 128});
        if (side % 2 != 0 || side / 2 < kLeastSide) break;
    }
}

void Atlas::put(int index, Grid<TileTexel> texels) {
    std::vector<Grid<TileTexel>> mips;
    mips.push_back(texels.width == tile_side_ ? std::move(texels) : half_of(texels));
    while (mips.back().width > 1) mips.push_back(half_of(mips.back()));
    for (std::size_t mip = mips.size() - 1; mip-- > 0;) {
        if (mip > 0 || colours_.mips.size() == 1) fill_clear(mips[mip], mips[mip + 1]);
        if (mip < colours_.mips.size()) write_mip(index, mip, mips[mip]);
    }
    const Grid<TileTexel>& half = mips[std::min<std::size_t>(1, mips.size() - 1)];
    const glm::ivec2 corner = glm::ivec2(index % tiles_.x, index / tiles_.x) * half.width;
    for (int cell = 0; cell < half.width * half.height; ++cell)
        openness_.at(corner.x + cell % half.width, corner.y + cell / half.width) =
            to_byte(half.cells[cell].openness);
}

// A row of clear texels, as fill_clear() would leave them.
void Atlas::copy_from_coarser(std::size_t mip, glm::ivec2 start, int width) {
    constexpr auto kColourBits = std::bit_cast<std::uint32_t>(Pixel{{255, 255, 255}, 0});
    Pixel* const colours = &colours_.mips[mip].at(start.x, start.y);
    Pixel* const normals = &normals_.mips[mip].at(start.x, start.y);
    const Pixel* const coarse_colours = &colours_.mips[mip + 1].at(start.x / 2, start.y / 2);
    const Pixel* const coarse_normals = &normals_.mips[mip + 1].at(start.x / 2, start.y / 2);
    for (int x = 0; x < width; ++x) {
        colours[x] =
            std::bit_cast<Pixel>(std::bit_cast<std::uint32_t>(coarse_colours[x / 2]) & kColourBits);
        normals[x] = coarse_normals[x / 2];
    }
}

[[gnu::flatten]] void Atlas::write_mip(int index, std::size_t mip, const Grid<TileTexel>& texels) {
    const glm::ivec2 corner = glm::ivec2(index % tiles_.x, index / tiles_.x) * texels.width;
    const Grid<std::uint8_t> alpha = hard_alpha(texels);
    const bool has_coarser = mip + 1 < colours_.mips.size();
    for (int y = 0; y < texels.height; ++y) {
        if (has_coarser) copy_from_coarser(mip, corner + glm::ivec2(0, y), texels.width);
        for (int x = 0; x < texels.width; ++x) {
            const TileTexel& texel = texels.at(x, y);
            const glm::ivec2 at = corner + glm::ivec2(x, y);
            if (texel.cover == 0 && has_coarser) continue;
            // Thin twigs stay dithered even so, or they would all fail the test.
            const bool is_soft = edges_ == Edges::soft && texel.cover > 0.3F;
            colours_.mips[mip].at(at.x, at.y) = {to_srgb(texel.colour),
                                                 is_soft ? to_byte(texel.cover) : alpha.at(x, y)};
            normals_.mips[mip].at(at.x, at.y) = {encode_normal(texel.normal),
                                                 to_byte(0.5F + 0.5F * texel.depth / depth_reach_)};
        }
    }
}

Vec2 Atlas::uv_of(int index, Vec2 within) const {
    return (Vec2(index % tiles_.x, index / tiles_.x) + within) / Vec2(tiles_);
}

std::shared_ptr<const Texture> Atlas::occlusion() const {
    const Image grey = paint(openness_.width, openness_.height, [&](int x, int y) {
        const std::uint8_t value = openness_.at(x, y);
        return Pixel{{value, value, value}, 255};
    });
    return std::make_shared<Texture>(make_texture(grey, Texels::colour));
}

Material Atlas::finish(std::string name, std::optional<LeafOptics> leaf_optics) {
    return {std::make_shared<Texture>(std::exchange(colours_, {})),
            std::make_shared<Texture>(std::exchange(normals_, {})), leaf_optics, std::move(name),
            true};
}

void Quads::add(const ImagePlane& plane, const Atlas& atlas, int tile, Anchor lower, Anchor upper) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (const Vec2 uv : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        vertices_.push_back({plane.point_at(uv), pack(plane.normal()), pack(plane.right),
                             atlas.uv_of(tile, uv), uv.y == 0 ? lower : upper});
    }
    indices_.insert(indices_.end(), {first, first + 1, first + 2, first + 1, first + 3, first + 2});
}

Part Quads::part(PartKind kind, MaterialIndex material, float bundle_depth) const {
    return {.kind = kind,
            .material = material,
            .state = kCutOutState,
            .mesh = std::make_shared<Mesh>(vertices_, indices_),
            .bundle_depth = bundle_depth};
}

}  // namespace tw
