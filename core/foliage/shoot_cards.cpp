#include "core/foliage/shoot_cards.h"

#include "core/base/geometry/simplify.h"
#include "core/base/jobs.h"
#include "core/base/raster/tile_atlas.h"

namespace tw {
namespace {

// Its blades are flattened onto their mean depth.
ImagePlane card_around(const Mesh& blades, ImagePlane plane) {
    constexpr float kClearBorder = 0.54F;
    Box box;
    float depth = 0;
    for (const Vertex& vertex : blades.vertices) {
        box.add(plane.to_own_axes(vertex.position));
        depth +=
            glm::dot(vertex.position, plane.normal()) / static_cast<float>(blades.vertices.size());
    }
    plane.centre =
        plane.right * box.centre().x + plane.up * box.centre().y + plane.normal() * depth;
    plane.half_size = glm::max(kClearBorder * Vec2(box.size()), 1e-5F);
    return plane;
}

// From above, from the side and along the shoot.
std::array<ImagePlane, 3> planes_along(Vec3 chord) {
    const Vec3 side(1, 0, 0);
    const Vec3 top = glm::cross(chord, side);
    return {{{Vec3(0), -side, chord}, {Vec3(0), top, chord}, {Vec3(0), side, top}}};
}

// The card across the shoot flattens the most, so it is the last choice.
int plane_facing(Vec3 normal, Vec3 chord) {
    const Vec3 squareness = glm::abs(Vec3(glm::dot(normal, glm::cross(chord, Vec3(1, 0, 0))),
                                          normal.x, 0.6F * glm::dot(normal, chord)));
    if (squareness.x >= std::max(squareness.y, squareness.z)) return 0;
    return squareness.y >= squareness.z ? 1 : 2;
}

// One level card would hide a flat spray from the side. Three that lean as its blades do show as
// much of it from every side. There are none if the shoot is not flat.
std::optional<std::array<ImagePlane, 3>> planes_of_spray(std::span<const OrganPose> blades,
                                                         Vec3 chord) {
    constexpr float kLeastShare = 0.7F;
    const Vec3 side(1, 0, 0);
    const Vec3 top = glm::cross(chord, side);
    float level = 0;
    float slant = 0;
    for (const OrganPose& blade : blades) {
        level += plane_facing(blade.up, chord) == 0 ? 1 : 0;
        slant += std::min(glm::length(Vec3(glm::length(glm::cross(blade.up, top)), blade.curl / 2,
                                           blade.twist / 2)),
                          0.9F);
    }
    const auto count = static_cast<float>(blades.size());
    if (count == 0 || level < kLeastShare * count) return std::nullopt;
    slant /= count;
    std::array<ImagePlane, 3> planes{};
    for (int index = 0; index < 3; ++index) {
        const float bearing = kTau * static_cast<float>(index) / 3;
        const Vec3 normal = top * std::sqrt(1 - slant * slant) +
                            (chord * std::cos(bearing) + side * std::sin(bearing)) * slant;
        const Vec3 up = glm::normalize(chord - normal * glm::dot(chord, normal));
        planes.at(index) = {Vec3(0), glm::cross(up, normal), up};
    }
    return planes;
}

std::ptrdiff_t nearest_plane(const std::array<ImagePlane, 3>& planes, Vec3 normal) {
    return std::ranges::max_element(planes, {},
                                    [&](const ImagePlane& plane) {
                                        return std::abs(glm::dot(plane.normal(), normal));
                                    }) -
           planes.begin();
}

}  // namespace

void ShootCards::add_variant(const Mesh& blades, int whole_views) {
    const bool is_solid = whole_views > 0;
    const Vec3 chord(0, 0, 1);
    std::array<View, kViews>& views = views_.emplace_back();
    for (int view = 0; view < (is_solid ? whole_views : kViews); ++view) {
        std::vector<std::uint32_t> indices;
        for (std::size_t i = 0; i < blades.index_count(); i += 3) {
            if (is_solid ||
                plane_facing(unpack(blades.vertices[blades.index(i)].normal), chord) == view)
                indices.insert(indices.end(),
                               {blades.index(i), blades.index(i + 1), blades.index(i + 2)});
        }
        if (indices.empty()) continue;
        const auto facing = std::make_shared<Mesh>(part_of_mesh(blades, indices));
        views.at(view) = {card_around(*facing, planes_along(chord).at(view)), facing};
    }
}

ShootCards::ShootCards(const Mesh& blades, bool is_cut_out) : is_cut_out_(is_cut_out) {
    add_variant(blades, 0);
}

ShootCards::ShootCards(std::span<const Form> variants, bool is_head)
    : is_cut_out_(variants[0].state.alpha_test) {
    constexpr int kViewsOfSolid = 2;
    for (const Form& form : variants)
        add_variant(*form.mesh, is_head ? kViews : form.state.is_two_sided ? 0 : kViewsOfSolid);
}

ShootCards::ShootCards(const LayerSpec& layer, int member,
                       std::span<const std::vector<GrownLayer>> variants)
    : is_cut_out_(layer.is_cut_out()) {
    // A blade is seen at a slant from its card, and must be wider there to cover as much.
    constexpr float kWidening = 1.15F;
    constexpr float kWideningOfSpray = 1.08F;
    for (const std::vector<GrownLayer>& grown : variants) {
        const Skeleton& stalk = grown[0].stalks;
        const Vec3 tip =
            stalk.stems.empty() ? Vec3(0) : stalk.nodes_of(stalk.stems[0]).back().position;
        const Vec3 chord = normalize_or(tip * Vec3(0, 1, 1), {0, 0, 1});
        const auto spray = planes_of_spray(grown[member].organs, chord);
        const std::array<ImagePlane, kViews> planes = spray.value_or(planes_along(chord));
        std::array<std::vector<OrganPose>, kViews> facing;
        for (OrganPose blade : grown[member].organs) {
            blade.width *= spray ? kWideningOfSpray : kWidening;
            facing.at(spray ? nearest_plane(planes, blade.up) : plane_facing(blade.up, chord))
                .push_back(blade);
        }
        std::array<View, kViews>& views = views_.emplace_back();
        for (int view = 0; view < kViews; ++view) {
            if (facing.at(view).empty()) continue;
            const auto blades =
                std::make_shared<Mesh>(organ_mesh(layer, facing.at(view), Forms::kModelled));
            views.at(view) = {card_around(*blades, planes.at(view)), blades};
        }
    }
}

Mesh ShootCards::mesh(std::size_t variant) const {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int view = 0; view < kViews; ++view) {
        const auto& [plane, blades] = views_[variant].at(view);
        if (!blades) continue;
        const auto first = static_cast<std::uint32_t>(vertices.size());
        std::ptrdiff_t openness = 0;
        for (const Vertex& vertex : blades->vertices) openness += vertex.normal[3];
        for (const Vec2 uv : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
            vertices.push_back({plane.point_at(uv), pack(plane.normal()), pack(plane.right),
                                (Vec2(view, variant) + uv) / Vec2(kViews, views_.size()), 0});
            vertices.back().tangent[3] = 0;
            vertices.back().normal[3] =
                static_cast<std::int8_t>(openness / std::ssize(blades->vertices));
        }
        indices.insert(indices.end(),
                       {first, first + 1, first + 2, first + 1, first + 3, first + 2});
    }
    return {vertices, indices};
}

Material ShootCards::bake(const Material& blades, int tile_side) const {
    constexpr std::size_t kQuarters = 4;
    const auto rows = static_cast<int>(views_.size());
    Atlas atlas(2 * kViews, 2 * rows, tile_side, kHuge);
    for_each_chunk(views_.size() * kViews * kQuarters, 1, [&](Chunk one) {
        const auto quarter = static_cast<int>(one.index % kQuarters);
        const auto card = static_cast<int>(one.index / kQuarters);
        const View& view = views_[card / kViews].at(card % kViews);
        if (!view.blades) return;
        const auto place = std::make_shared<Buffer<Placement>>(
            1,
            Placement{Vec3(0), 1, pack(Quat(1, 0, 0, 0)), 0, static_cast<std::uint32_t>(quarter)});
        Tile tile(view.plane, 2 * tile_side);
        tile.draw(FlatPart({PartKind::organs, 0, {true, is_cut_out_}, view.blades, place}), blades);
        atlas.put((quarter / 2 * rows + card / kViews) * 2 * kViews + quarter % 2 * kViews +
                      card % kViews,
                  tile.texels());
    });
    Material material = atlas.finish("", blades.leaf_optics);
    material.is_baked = false;  // It belongs to the full tree, and to none of its LODs.
    material.underside = blades.underside / 2;  // Some undersides are in the picture already.
    return material;
}

}  // namespace tw
