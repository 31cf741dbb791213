#include "core/wood/fused/bark_brush.h"

#include "core/base/image/noise.h"
#include "core/base/lanes.h"
#include "core/wood/fused/wounds.h"

namespace tw {
namespace {

constexpr float kPatchInTiles = 0.75F;

// Smooth in space, and about ±1. `size` is that of its features.
float blotches(Vec3 position, Vec2 size, unsigned seed) {
    constexpr int kPeriod = 64;
    const Vec3 p = position / Vec3(size.x, size.y, size.x) / float{kPeriod};
    return 0.75F *
           (noise(glm::fract(Vec2(p.x + 0.3F * p.z, p.y)), Cells(kPeriod), seed) +
            noise(glm::fract(Vec2(p.z - 0.3F * p.x, p.y + 0.4F)), Cells(kPeriod), seed + 1));
}

// Where `amount` passes a half, with an edge that `ragged` moves.
float past_half(float amount, float ragged, float softness) {
    return saturate(0.5F +
                    (amount - 0.5F + ragged * 4 * amount * (1 - amount)) * (0.6F / softness));
}

void add_growth(const BarkHistory& history, Vec4 noises, float crest, BarkTexel& texel) {
    constexpr float kMossDepth = 0.003F;
    if (const float rosette = noises.y + 0.2F * noises.z + history.weather.y - 0.62F; rosette > 0) {
        const float lichen =
            saturate(10 * rosette) * saturate(4 * (crest - 0.3F)) * saturate(6 * history.weather.y);
        texel.colour =
            mix(texel.colour, Vec3(0.2F, 0.225F, 0.18F) * (1 + 1.1F * noises.z), 0.6F * lichen);
    }
    const float moss = history.weather.x;
    if (moss <= 0) return;
    // Its edge is tinted green, as by algae.
    texel.colour *= mix(Vec3(1), Vec3(0.68F, 0.8F, 0.5F), saturate(2.5F * moss));
    const float cushion =
        past_half(saturate(moss), 0.5F * noises.x + 0.3F * noises.z + 0.3F * (crest - 0.6F), 0.14F);
    if (cushion == 0) return;
    texel.colour = mix(texel.colour,
                       mix(Vec3(0.022F, 0.03F, 0.009F), Vec3(0.06F, 0.078F, 0.022F),
                           saturate(0.15F + 0.9F * noises.z + 0.3F * noises.x + 0.4F * crest)),
                       cushion);
    texel.height =
        mix(texel.height, 0.6F * texel.height + kMossDepth * (1 + 0.6F * noises.z), cushion);
    texel.roughness = mix(texel.roughness, 1.F, cushion);
}

}  // namespace

struct BarkBrush::Patches {
    std::array<Vec2, 4> uv;
    std::array<float, 4> weight;
    int count = 0;

    template <class Read>
    Vec4 mixed(const BarkTile::Mip& mip, Read read) const {
        Vec4 sum = read(mip, uv[0]) * weight[0];
        for (int i = 1; i < count; ++i) sum += read(mip, uv[i]) * weight[i];
        return sum;
    }
    Vec4 of(const BarkTile::Mip& mip) const {
        return mixed(mip, [](const auto& own, Vec2 at) { return bark_in(own, at); });
    }
    Vec4 noises_of(const BarkTile::Mip& mip) const {
        return mixed(mip, [](const auto& own, Vec2 at) { return noises_in(own, at); });
    }
};

BarkBrush::BarkBrush(const Document& document, const BarkTiles& tiles, std::span<const Limb> limbs,
                     float tree_height)
    : wood_(aged_wood(document)),
      look_(document.bark),
      tiles_(tiles),
      limbs_(limbs),
      tree_height_(std::max(tree_height, 1e-4F)),
      bole_(limbs[0].girth),
      is_regular_(look_.image.empty() &&
                  ((look_.kind >= BarkKind::ringed && look_.kind <= BarkKind::ribbed) ||
                   look_.kind == BarkKind::booted || look_.kind == BarkKind::spiny)) {
    constexpr float kMostRows = 300;
    for (const Limb& limb : limbs) {
        const float step = std::max(kPatchInTiles * look_.tile_size, limb.length() / kMostRows);
        rows_a_metre_.push_back(1 / step);
        std::vector<PatchRow>& rows = rows_.emplace_back();
        for (int row = -1; rows.size() < 2 || rows.back().arc < limb.length(); ++row) {
            const float arc = static_cast<float>(row) * step;
            const float radius = std::min(limb.at(arc).radius, 1.2F * limb.girth);
            // Younger wood has a finer pattern.
            const float size =
                look_.tile_size * std::clamp(std::pow(radius / bole_, 0.25F), 0.65F, 1.F);
            rows.push_back(
                {arc, std::clamp(std::round(kTau * radius / (kPatchInTiles * size)), 1.F, 64.F),
                 Vec2(kTau * radius, 1) / size});
            PatchRow& added = rows.back();
            added.tiles_a_patch = added.tiles.x / added.count;
            const int count = round_to_int(added.count);
            for (int patch = 0; patch <= count + 1; ++patch) {
                const Key draws = derive(limb.key, row + 1, patch % count);
                added.offsets.emplace_back(unit_field(draws, 0),
                                           unit_field(draws, 1) - arc * added.tiles.y);
            }
        }
    }
}

BarkHistory BarkBrush::history_at(const WoodPoint& point, Vec3 normal) const {
    const auto& [position, radius, deadness, anchor, limb, sunk] = point;
    const float height = std::max(position.y - glm::dot(ground_rise(wood_), position), 0.F);
    const float broad = blotches(position, Vec2(1.3F, 3) * bole_, 1);
    const float fine = blotches(position, Vec2(0.45F, 1.3F) * bole_, 3);
    // Rain runs down the flutes, and leaves streaks.
    const float wet = std::clamp(2.5F * sunk, -0.3F, 0.6F) +
                      0.45F * blotches(position, Vec2(0.22F, 4) * bole_, 5);
    const float dampness = glm::dot(normal, bearing_of(wood_.damp_side)) + wet;
    const float low = std::exp(-height / (2.2F * bole_));
    const float young =
        limbs_[limb].is_root || look_.twig_radius <= 0
            ? 0
            : smoothstep(2.2F * look_.twig_radius, 0.6F * look_.twig_radius, radius);
    const float foot =
        tiles_.foot
            ? saturate(1.05F - 0.7F * height / wood_.foot_height + 0.4F * fine + 0.3F * broad)
            : 0;
    const float upper =
        tiles_.upper
            ? saturate(0.5F + (height / tree_height_ - wood_.upper_from) / 0.25F + 0.2F * broad)
            : 0;
    const float habitat = 0.95F * low + 0.3F * dampness + 0.4F * std::max(normal.y, 0.F) +
                          0.3F * broad + 0.35F * fine - 0.3F * height / tree_height_;
    const float depth = wood_.furrows * std::clamp(radius / bole_, 0.2F, 1.F);
    return {{foot, upper, young, deadness * saturate(0.85F + 0.5F * fine)},
            {wood_.moss > 0
                 ? std::max(std::sqrt(wood_.moss) * (habitat + 0.6F * wood_.moss - 0.12F), 0.F) *
                       (1 - young)
                 : 0,
             look_.lichen * saturate(1 - 0.35F * dampness - low - 0.9F * broad),
             (1 + 0.22F * broad + 0.12F * fine - 0.5F * wet) *
                 (1 - 0.25F * low - 0.35F * smoothstep(0.35F * bole_, 0, height * (1 + fine))),
             std::min(std::max(depth, 0.022F * foot) * (1 - 0.65F * upper), 0.25F * radius)}};
}

// The grain is deflected as in potential flow around a cylinder.
Vec2 BarkBrush::flowed(int limb, Vec2 place) const {
    const Limb& own = limbs_[limb];
    float shift = 0;
    for (const Socket& socket : own.sockets) {
        const float along = (place.y - socket.place.y) / 1.6F;
        if (std::abs(along) > 3 * socket.radius) continue;
        const float circumference = kTau * own.at(socket.place.y).radius;
        const float turn = std::remainder(place.x - socket.place.x, 1.F);
        const float nearness =
            (square(turn * circumference) + square(along)) / square(socket.radius);
        shift += 0.6F * turn / std::max(nearness, 1.F) * smoothstep(9, 2, nearness) *
                 smoothstep(0.5F, 0.2F, std::abs(turn));
    }
    return {place.x - shift, place.y};
}

BarkBrush::Mips BarkBrush::mips_for(float texel) const {
    const float share = texel / look_.tile_size;
    const auto of = [&](const std::optional<BarkTile>& tile) {
        return tile ? &tile->mip_for(share) : nullptr;
    };
    return {&tiles_.main.mip_for(share),
            &tiles_.young.mip_for(share),
            &tiles_.weathering.mip_for(share),
            of(tiles_.foot),
            of(tiles_.upper),
            of(tiles_.roughness)};
}

void BarkBrush::find_patches(int limb, Vec2 grain, Patches& patches) const {
    // The second of two neighbours takes over across a narrow band between them.
    const auto second_share = [](float place) {
        return saturate(8 * (glm::fract(place) - 0.4375F));
    };
    const std::vector<PatchRow>& rows = rows_[limb];
    if (is_regular_) {
        patches = {
            {Vec2(grain.x * std::max(std::round(rows[1].tiles.x), 1.F), grain.y * rows[1].tiles.y)},
            {1},
            1};
        return;
    }
    // The borders wave, so that no line can be seen.
    const float wave = std::abs(glm::fract(3 * grain.x * rows[1].count) - 0.5F) - 0.25F;
    const float along = std::clamp(grain.y * rows_a_metre_[limb] + 1 + 0.6F * wave, 0.F,
                                   static_cast<float>(rows.size()) - 1.001F);
    const auto add_row = [&](std::uint32_t index, float row_weight) {
        const PatchRow& row = rows[index];
        const float around = glm::fract(grain.x + 0.382F * static_cast<float>(index)) * row.count;
        const auto add = [&](float column, float weight) {
            patches.uv[patches.count] =
                Vec2((around - column) * row.tiles_a_patch, grain.y * row.tiles.y) +
                row.offsets[static_cast<int>(column)];
            patches.weight[patches.count++] = row_weight * weight;
        };
        const float further = second_share(around);
        if (further < 1) add(std::floor(around), 1 - further);
        if (further > 0) add(std::floor(around) + 1, further);
    };
    const float upper = second_share(along);
    if (upper < 1) add_row(static_cast<std::uint32_t>(along), 1 - upper);
    if (upper > 0) add_row(static_cast<std::uint32_t>(along) + 1, upper);
}

BarkBrush::Pattern BarkBrush::pattern_at(const Mips& mips, int limb, Vec2 grain,
                                         Vec4 layers) const {
    Patches patches;
    find_patches(limb, grain, patches);
    Pattern pattern{bark_in(*mips.main, patches.uv[0])};
    if (patches.count > 1) {
        // Where two overlap the higher shows, as a plain mix would be a blur.
        Vec4 sum(0);
        float total = 0;
        for (int i = 0; i < patches.count; ++i) {
            const Vec4 texel = i == 0 ? pattern.bark : bark_in(*mips.main, patches.uv[i]);
            total += patches.weight[i] =
                square(square(patches.weight[i]) * (0.4F + texel.w)) + 1e-20F;
            sum += texel * patches.weight[i];
        }
        for (int i = 0; i < patches.count; ++i) patches.weight[i] *= 1 / total;
        pattern.bark = sum / total;
    }
    Vec4& bark = pattern.bark;
    const Vec4 noises = pattern.noises = patches.noises_of(*mips.weathering);
    pattern.roughness = mips.roughness != nullptr ? patches.of(*mips.roughness).x
                                                  : 0.97F - 0.2F * bark.w + 0.05F * noises.z;
    if (layers.y > 0)
        bark = mix(bark, patches.of(*mips.upper),
                   past_half(layers.y, 0.35F * noises.x + 0.4F * (0.6F - bark.w), 0.2F));
    if (layers.x > 0) {
        const Vec4 rough = patches.of(*mips.foot);
        // The bark is greyer and cracked next to bare wood.
        const float greying =
            saturate(2.4F * layers.x) * saturate(0.75F + 0.6F * noises.x + 0.5F * noises.w);
        bark =
            mix(bark, Vec4(mix(Vec3(rough), Vec3(bark), 0.16F * rough.w), rough.w), 0.8F * greying);
        bark = mix(bark, rough,
                   past_half(layers.x, 0.15F * noises.x + 0.6F * (0.6F - rough.w), 0.12F));
    }
    if (layers.z > 0)
        bark = mix(bark, patches.of(*mips.young), past_half(layers.z, 0.45F * noises.x, 0.3F));
    if (layers.w > 0)
        bark = mix(bark, Vec4(dead_wood_colour(noises), 0.3F + 0.2F * noises.w),
                   past_half(layers.w, 0.4F * noises.x, 0.05F));
    return pattern;
}

BarkTexel BarkBrush::blended_bark(const Mips& mips, int limb, int host, const BarkSpot& spot,
                                  std::span<const Scar* const> scars) const {
    const auto& [layers, weather] = spot.history;
    Pattern pattern = pattern_at(mips, limb, spot.grain, layers);
    float ridge = 0;
    if (host >= 0) {
        const Pattern other = pattern_at(mips, host, spot.host_grain, layers);
        const float share =
            past_half(spot.host_share,
                      0.3F * (other.bark.w - pattern.bark.w) + 0.15F * other.noises.x, 0.07F);
        // Where the two barks meet above a limb, they are pushed up into a ridge.
        const Limb& own = limbs_[limb];
        const float above =
            own.is_root ? 0 : smoothstep(-0.3F, 0.5F, own.at(spot.grain.y).outward(spot.grain.x).y);
        ridge =
            above *
            smoothstep(0.3F, 0.03F, std::abs(spot.host_share - 0.5F + 0.1F * pattern.noises.x)) *
            std::min(own.girth, bole_ / 2);
        pattern = {mix(pattern.bark, other.bark, share), mix(pattern.noises, other.noises, share),
                   mix(pattern.roughness, other.roughness, share)};
        pattern.bark *=
            Vec4(Vec3(1 - saturate(ridge / own.girth * (0.6F + 0.5F * pattern.noises.x))), 1);
    }
    BarkTexel texel{
        Vec3(pattern.bark) * weather.z,
        (pattern.bark.w - 0.6F) * weather.w + ridge * (0.08F + 0.025F * pattern.noises.x),
        pattern.roughness};
    add_growth(spot.history, pattern.noises, pattern.bark.w, texel);
    for (const Scar* scar : scars)
        paint_wound(*scar, spot.position, pattern.noises, Vec3(tiles_.main.mean()), texel.colour,
                    texel.height);
    return texel;
}

BarkTexel BarkBrush::bark_at(const Mips& mips, int limb, int host, const BarkSpot& spot,
                             std::span<const Scar* const> scars) const {
    constexpr auto kBlend = [](const BarkBrush& brush, const auto&... arguments) {
        return brush.blended_bark(arguments...);
    };
    return vectorised<kBlend>(*this, mips, limb, host, spot, scars);
}

BarkTexel BarkBrush::end_at(const Mips& mips, int limb, Vec2 place) const {
    const Limb& own = limbs_[limb];
    const Vec4 noises = noises_in(*mips.weathering, place / look_.tile_size);
    const Vec4 wood =
        own.end == LimbEnd::broken
            ? torn_wood(place / own.sections.back().radius, noises, own.sections.back().is_dead)
            : sawn_wood(place / own.sections.back().radius, noises, Vec3(tiles_.main.mean()));
    return {wood, 0.002F * wood.w, 0.85F};
}

}  // namespace tw
