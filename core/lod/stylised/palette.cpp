#include "core/lod/stylised/palette.h"

#include "core/base/image/paint.h"
#include "core/base/key.h"
#include "core/document/season.h"

namespace tw {
namespace {

// Of its four rows of tiles, the lowest holds the wood and the gradient, and the rest hold cards.
constexpr int kColumns = 4;
constexpr int kCards = 12;

struct PosyLeaf {
    Key draws;
    Vec2 middle;
    Vec2 heading;
};

std::vector<PosyLeaf> posy_of(Key key) {
    constexpr int kLeaves = 26;
    std::vector<PosyLeaf> leaves(kLeaves);
    for (int leaf = 0; leaf < kLeaves; ++leaf) {
        const Key draws = derive(key, leaf);
        const float bearing = kGoldenAngle * static_cast<float>(leaf);
        const float heading = bearing + 0.6F * signed_field(draws, 0);
        leaves[leaf] = {draws,
                        Vec2(std::cos(bearing), std::sin(bearing)) *
                            (0.7F * std::sqrt((static_cast<float>(leaf) + 0.5F) / kLeaves)),
                        {std::cos(heading), std::sin(heading)}};
    }
    return leaves;
}

// The brightness of the topmost of these pointed leaves, or 0 where there is none.
float leaves_at(Vec2 place, std::span<const PosyLeaf> posy) {
    for (const auto& [draws, middle, heading] : posy) {
        const Vec2 offset = place - middle;
        const float along = (offset.x * heading.x + offset.y * heading.y) / 0.25F;
        const float across = (offset.y * heading.x - offset.x * heading.y) / 0.135F;
        if (std::abs(across) < 1 - along * along)
            return 1 + 0.22F * signed_field(draws, 1) + 0.2F * along +
                   (across > 0 ? 0.04F : -0.04F);
    }
    return 0;
}

}  // namespace

Material make_palette(const Document& document) {
    const Stylisation& style = document.style;
    const float autumn = smoothstep(0, 0.6F, season_of(document).autumn);
    const Vec3 turned = to_linear(leaf_of(document.layers).look.autumn_colour);
    const Vec3 low =
        glm::sqrt(mix(to_linear(style.low_colour), turned * Vec3(0.45F, 0.2F, 0.2F), autumn));
    const Vec3 high = glm::sqrt(mix(to_linear(style.high_colour), turned, autumn));
    const auto foliage = [&](float shade) {
        return mix(low, high, saturate(shade)) * mix(low, high, saturate(shade));
    };
    const bool has_cards = style.foliage == FoliageStyle::cards;
    const int side = has_cards ? 512 : 64;
    std::array<std::vector<PosyLeaf>, kCards> posies;
    for (int card = 0; card < kCards; ++card) posies.at(card) = posy_of(card);
    const Image image = paint(side, side, [&](int x, int y) {
        const Vec2 uv = (Vec2(x, y) + 0.5F) / static_cast<float>(side);
        const glm::ivec2 tile = uv * float{kColumns};
        if (tile.y > 0 && has_cards) {
            const int card = (tile.y - 1) * kColumns + tile.x;
            const float leaf =
                leaves_at(2.F * glm::fract(uv * float{kColumns}) - 1.F, posies.at(card));
            return Pixel{
                to_srgb(foliage(static_cast<float>(card) / (kCards - 1)) * (leaf > 0 ? leaf : 1)),
                to_byte(leaf > 0 ? 1 : 0)};
        }
        const auto shade_in = [&](Vec2 (*place_of)(float)) {
            return saturate((uv.x - place_of(0).x) / (place_of(1).x - place_of(0).x));
        };
        return Pixel{to_srgb(tile.x == 0 ? to_linear(style.wood_colour) *
                                               mix(0.55F, 1.2F, shade_in(wood_on_palette))
                                         : foliage(shade_in(foliage_on_palette))),
                     255};
    });
    constexpr int kLeastSide = 32;
    return {.colour = std::make_shared<Texture>(
                make_texture(image, has_cards ? Texels::cut_out : Texels::colour, kLeastSide)),
            .name = "stylised"};
}

bool has_same_palette(const Document& one, const Document& other) {
    return one.style == other.style && season_of(one).autumn == season_of(other).autumn &&
           leaf_of(one.layers).look.autumn_colour == leaf_of(other.layers).look.autumn_colour;
}

Vec2 wood_on_palette(float shade) {
    return {mix(0.04F, 0.21F, saturate(shade)), 0.125F};
}

Vec2 foliage_on_palette(float shade) {
    return {mix(0.29F, 0.96F, saturate(shade)), 0.125F};
}

Vec2 card_on_palette(float shade, Vec2 within) {
    const int card = round_to_int(saturate(shade) * (kCards - 1));
    return (Vec2(glm::ivec2(card % kColumns, 1 + card / kColumns)) + 0.02F + 0.96F * within) /
           float{kColumns};
}

}  // namespace tw
