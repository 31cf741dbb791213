#include "core/foliage/organ_mesh.h"

#include "core/base/geometry/simplify.h"
#include "core/foliage/big_leaf.h"
#include "core/foliage/blade_surface.h"
#include "core/foliage/blades/leaf_mask.h"
#include "core/foliage/bodies/body_mesh.h"
#include "core/foliage/flowers/flower_mesh.h"
#include "core/foliage/resting.h"
#include "core/foliage/seat.h"

namespace tw {
namespace {

constexpr std::size_t kMeshedForms = Forms::kLightest + 1;  // The last resort is baked from them.

constexpr float kShoulder = 0.82F;   // How far along a needle its point begins.
constexpr float kCellInset = 0.04F;  // Of a cell that is not cut out.

// Moves the coordinates of what was last added into one cell, just clear of its neighbours.
void wear_cell(MeshDraft& draft, std::size_t first, int cell, float inset) {
    for (Vertex& vertex : std::span(draft.vertices).subspan(first))
        vertex.uv = (mix(Vec2(inset), Vec2(1 - inset), vertex.uv) + Vec2(cell % 2, cell / 2)) / 2.F;
}

// Lays a texture's unit square out as a blade. `width` scales it across at this place.
Vertex blade_vertex(const OrganPose& blade, Vec2 uv, float width, float rounding) {
    const auto [position, face, across] = point_on(blade, uv, width);
    return organ_vertex(
        position,
        face - across * ((2 * uv.x - 1) * std::sin(blade.fold)) + blade.outward * rounding, across,
        uv, uv.y * blade.length / kMostFlutter);
}

// `cells` are the columns and rows of its grid, unless it has an outline.
void add_blade(MeshDraft& draft, const OrganPose& blade, glm::ivec2 cells, const Outline* outline) {
    // No real leaf is flat: normals that fan out let the light roll across it.
    constexpr float kDomeAlong = 0.55F;
    const auto at = [&](Vec2 uv) {
        Vertex vertex = blade_vertex(blade, uv, 1, 0);
        vertex.normal = pack(glm::normalize(unpack(vertex.normal) +
                                            unpack(vertex.tangent) * (blade.dome * (2 * uv.x - 1)) +
                                            blade.along * (kDomeAlong * (uv.y - 0.5F))));
        return vertex;
    };
    outline == nullptr ? draft.add_grid(cells.x, cells.y, false, at)
                       : draft.add(outline->points, outline->indices, at);
}

// The picture of a flower faces along its pose, from its middle.
OrganPose opened(OrganPose flower) {
    const Vec3 along = flower.up;
    const float half = flower.curl / 2;
    flower.up = flower.along * std::cos(half) - along * std::sin(half);
    flower.along = along * std::cos(half) + flower.along * std::sin(half);
    flower.twist = flower.dome = 0;
    flower.foot += flower.outward * (0.3F * flower.length) -
                   (blade_vertex(flower, Vec2(0.5F), 1, 0).position - flower.foot);
    return flower;
}

float side_of(const OrganPose& needle) {
    return glm::dot(needle.up, needle.outward) < 0 ? -1 : 1;
}

// As a share of its width, at `t` along it.
float width_of_narrow_blade(const LayerSpec& layer, float t) {
    const float tip = layer.organ.kind == OrganKind::leaflet ? layer.look.tip : 0;
    return tip == 0 ? 1 - t * t * t : 1 - std::pow(t, 3 * std::exp2(-1.6F * tip));
}

// Every `stride`th is drawn, that much wider. A needle is round, so it is lit as if from its shoot.
void add_narrow_blades(MeshDraft& draft, std::span<const OrganPose> blades, const LayerSpec& layer,
                       Forms::Index form) {
    struct Rule {
        std::size_t stride;
        int columns;
        int rows;
        float width;
    };
    constexpr std::array<Rule, kMeshedForms> kNeedles{
        {{1, 1, 2, 1.3F}, {3, 1, 1, 2.5F}, {9, 1, 1, 2.2F}}};
    constexpr std::array<Rule, kMeshedForms> kLeaflets{
        {{1, 2, 5, 1}, {1, 1, 2, 1.15F}, {3, 1, 1, 1.4F}}};
    constexpr float kArching = 70 * kDegree;
    const bool is_needle = layer.organ.kind == OrganKind::needle;
    const Rule rule = (is_needle ? kNeedles : kLeaflets).at(form);
    for (std::size_t index = 0; index < blades.size(); index += rule.stride) {
        OrganPose blade = blades[index];
        blade.width *= rule.width * static_cast<float>(rule.stride);
        if (rule.columns == 1) blade.fold = 0;
        if (is_needle) blade.twist = 0;
        // Two straight lengths would cut the corners of an arch.
        const int rows =
            rule.rows == 2 && !is_needle && std::abs(blade.curl) > kArching ? 3 : rule.rows;
        const std::size_t first = draft.vertices.size();
        draft.add_grid(rule.columns, rows, true, [&](Vec2 uv) {
            // A needle keeps its width nearly to its point.
            if (is_needle && rule.rows == 2 && uv.y == 0.5F)
                return blade_vertex(blade, {uv.x, kShoulder}, 1, 0.9F * side_of(blade));
            const float foot = rule.rows > 2 ? std::min(0.45F + 3 * uv.y, 1.F) : 1;
            return blade_vertex(blade, uv, foot * width_of_narrow_blade(layer, uv.y),
                                is_needle ? 0.9F * side_of(blade) : 0);
        });
        wear_cell(draft, first, blade.cell, kCellInset);
        draft.set_openness(first, blade.openness);
        if (layer.rests) rest_on_ground(draft, first, blade);
    }
}

void add_model(MeshDraft& draft, const OrganPose& organ, const Mesh& model) {
    const glm::mat3 axes(glm::cross(organ.up, organ.along), organ.up, organ.along);
    draft.add(model.vertices, indices_of(model), [&](const Vertex& vertex) {
        return organ_vertex(organ.foot + axes * vertex.position * organ.length,
                            axes * unpack(vertex.normal), axes * unpack(vertex.tangent), vertex.uv);
    });
}

void add_broad_blade(MeshDraft& draft, OrganPose blade, const LayerSpec& layer, Forms::Index form,
                     const Outline* outline) {
    const bool is_modelled = form == Forms::kModelled && is_bent(layer.look);
    blade = as_card(blade, layer.look);
    if (layer.organ.kind == OrganKind::flower) blade = opened(blade);
    if (!is_modelled) blade.width *= std::cos(std::exchange(blade.fold, 0) / 2);
    const std::size_t first = draft.vertices.size();
    add_blade(draft, blade, is_modelled ? glm::ivec2(2, 4) : glm::ivec2(1), outline);
    draft.set_openness(first, blade.openness);
    if (layer.has_cells()) wear_cell(draft, first, blade.cell, 0);
    if (layer.rests) rest_on_ground(draft, first, blade);
}

// Its fold is rounded off, it cups or domes, and its edge ripples. Its normals are the true ones.
void add_close_leaf(MeshDraft& draft, const OrganPose& pose, const LeafLook& look) {
    constexpr glm::ivec2 kCells(8, 18);
    constexpr float kRowsOfStalk = 3;
    constexpr float kMostWave = 0.11F;  // These two are in its widths.
    constexpr float kMostCup = 0.13F;
    const OrganPose blade = as_card(pose, look);
    const Key draws = derive(blade.key, SeatDraw::node);
    const float base = look.stalk / (1 + look.stalk);
    const float ripples = kTau * mix(1.8F, 3.F, unit_field(draws, 0));
    const float cup = kMostCup * (signed_field(draws, 1) - 0.5F);
    // These two are how far its tip has gone down and to the side, in its lengths.
    const float droop = 0.09F * square(unit_field(derive(draws, SeatDraw::node), 0));
    const float sweep = 0.07F * signed_field(derive(draws, SeatDraw::node), 1);
    const auto position_at = [&](Vec2 uv) {
        const float x = 2 * uv.x - 1;
        const float along = (uv.y - base) / (1 - base);
        const float wave = std::sin(ripples * along + kTau * unit_field(draws, x < 0 ? 2 : 3));
        const BladePoint point = point_on(blade, uv);
        // Its stalk bows.
        const float bow =
            blade.length * base * std::sin(kPi * std::min(uv.y / (base + 1e-6F), 1.F));
        return point.position + (point.across * (2.2F * sweep) + point.face * 0.08F) * bow +
               point.face * (blade.width * x * x * (kMostWave * look.waves * wave + cup) -
                             blade.length * droop * square(square(uv.y))) +
               point.across * (blade.length * sweep * square(uv.y));
    };
    // Each is widest at a place of its own, and is fuller on one side.
    const Key outline = derive(draws, SeatDraw::shape);
    const float belly = 0.08F * signed_field(outline, 0);
    const float lopsided = 0.14F * signed_field(outline, 1);
    const auto on_own_outline = [&](Vec2 uv) {
        const float x = uv.x - 0.5F;
        const float along = saturate((uv.y - base) / (1 - base));
        return Vec2(uv.x + lopsided * std::abs(x) * std::cos(kPi * along),
                    uv.y + belly * std::sin(kPi * along) * (1 - base));
    };
    draft.add_grid(kCells.x, kCells.y, false, [&](Vec2 cell) {
        constexpr Vec2 kStep(0.1F, 0.02F);
        const float stalk = kRowsOfStalk / kCells.y;
        const Vec2 uv(cell.x, base < stalk ? cell.y
                              : cell.y < stalk
                                  ? 0.9F * base * cell.y / stalk
                                  : mix(0.9F * base, 1.F, (cell.y - stalk) / (1 - stalk)));
        const Vec3 across = position_at(uv + Vec2(kStep.x, 0)) - position_at(uv - Vec2(kStep.x, 0));
        const Vec2 on_blade(uv.x, std::max(uv.y, base + kStep.y));
        const Vec3 along =
            position_at(on_blade + Vec2(0, kStep.y)) - position_at(on_blade - Vec2(0, kStep.y));
        return organ_vertex(position_at(on_own_outline(uv)),
                            glm::cross(across / blade.width, along / blade.length),
                            across / blade.width, uv, uv.y * blade.length / kMostFlutter);
    });
}

// A slim prism of three sides that turns along its length, and ends in a point.
void add_close_needle(MeshDraft& draft, OrganPose needle) {
    constexpr float kLongFrom = 25;  // In its widths. A shorter one is straight.
    constexpr float kTwisting = 3;
    constexpr float kRadius = 0.6F;  // Likewise. It is then as wide as its width on average.
    const int rows = needle.length > kLongFrom * needle.width ? 4 : 2;
    needle.twist *= rows > 2 ? kTwisting : 1;
    draft.add_grid(3, rows, true, [&](Vec2 cell) {
        const float along = cell.y == 1 ? 1
                                        : cell.y * static_cast<float>(rows) /
                                              static_cast<float>(rows - 1) * kShoulder;
        const BladePoint middle = point_on(needle, {0.5F, along});
        const Vec3 out =
            middle.face * std::cos(kTau * cell.x) + middle.across * std::sin(kTau * cell.x);
        const float radius = cell.y == 1 ? 0 : kRadius * needle.width * (cell.y == 0 ? 0.7F : 1);
        return organ_vertex(middle.position + out * radius, out, middle.across, {cell.x, along},
                            along * needle.length / kMostFlutter);
    });
}

// A smooth arch, with a rounded keel.
void add_close_strap(MeshDraft& draft, const OrganPose& strap, const LayerSpec& layer) {
    constexpr float kLong = 0.3F;  // These two are in metres.
    constexpr float kTiny = 0.05F;
    const glm::ivec2 cells = strap.length > kLong   ? glm::ivec2(4, 16)
                             : strap.length > kTiny ? glm::ivec2(4, 8)
                                                    : glm::ivec2(2, 5);
    draft.add_surface(cells, Sides::free, [&](Vec2 uv) {
        // The rows crowd at its tip.
        uv.y = mix(uv.y, std::sin(kPi / 2 * uv.y), 0.7F);
        const float x = 2 * uv.x - 1;
        const float width =
            std::min(0.45F + 3 * uv.y, 1.F) * (0.001F + width_of_narrow_blade(layer, uv.y));
        const BladePoint middle = point_on(strap, {0.5F, uv.y});
        return SurfacePoint{middle.position + (middle.across * (x * std::cos(strap.fold)) +
                                               middle.face * (x * x * std::sin(strap.fold))) *
                                                  (strap.width * width / 2),
                            uv, uv.y * strap.length / kMostFlutter};
    });
}

// An icosahedron of unit length: two poles, and two rings of five between them.
Mesh berry_of(float width) {
    const Vec3 radii = Vec3(width, width, 1) / 2.F;
    std::vector<Vertex> vertices;
    const auto add = [&](Vec3 unit) {
        const Vec3 normal = glm::normalize(unit / radii);
        vertices.push_back(organ_vertex(unit * radii + Vec3(0, 0, 0.5F), normal,
                                        perpendicular(normal), Vec2(unit.x, unit.z) * 0.4F + 0.5F));
    };
    std::vector<std::uint32_t> indices;
    for (std::uint32_t i = 0; i < 10; ++i) {
        const float angle = kTau * static_cast<float>(i) / 10;
        add(glm::normalize(Vec3(std::cos(angle), std::sin(angle), i % 2 == 0 ? -0.5F : 0.5F)));
        const std::uint32_t next = (i + 1) % 10;
        const std::uint32_t after = (i + 2) % 10;
        if (i % 2 == 0) indices.insert(indices.end(), {i, after, next, after, i, 10});
        if (i % 2 == 1) indices.insert(indices.end(), {i, next, after, i, after, 11});
    }
    add({0, 0, -1});
    add({0, 0, 1});
    return {vertices, indices};
}

// Whether it has a mesher of its own, which takes a Detail.
bool is_sculpted(const LayerSpec& layer) {
    return !layer.assets->organ && (layer.is_solid() || layer.is_flower() || layer.is_big_leaf());
}

// Small organs, and those in a crowd, can do with fewer triangles.
bool is_small(const LayerSpec& layer, double count) {
    constexpr double kCrowd = 70;
    const float least = layer.is_flower() ? 0.045F : layer.is_big_leaf() ? 0.3F : 0.025F;
    return layer.organ.length < least || count > kCrowd;
}

void add_sculpted(MeshDraft& draft, std::span<const OrganPose> organs, const LayerSpec& layer,
                  Detail detail) {
    if (detail >= Detail::modelled && is_small(layer, static_cast<double>(organs.size())))
        detail = detail == Detail::close ? Detail::fine : Detail::small;
    const float foot = layer.is_big_leaf() ? foot_of_blade(layer) : 0;
    for (const OrganPose& organ : organs) {
        const std::size_t first = draft.vertices.size();
        if (layer.is_flower()) {
            add_flower(draft, organ, layer, detail);
        } else if (layer.is_big_leaf()) {
            add_big_leaf(draft, organ, layer, foot, detail);
            if (layer.has_cells()) wear_cell(draft, first, organ.cell, 0);
        } else if (layer.organ.kind == OrganKind::fleshy) {
            add_fleshy_leaf(draft, organ, layer, detail);
        } else {
            add_body(draft, organ, layer, detail);
        }
        if (layer.rests) rest_on_ground(draft, first, organ);
    }
}

}  // namespace

double usual_triangles_of(const LayerSpec& layer, double count) {
    constexpr double kOfBlade = 16;
    if (const std::optional<Mesh>& model = layer.assets->organ)
        return static_cast<double>(model->triangle_count());
    if (!is_sculpted(layer)) return kOfBlade;
    MeshDraft one;
    const Detail detail = is_small(layer, count) ? Detail::small : Detail::modelled;
    add_sculpted(one, std::array{OrganPose{.along = {0, 0, 1}, .up = kUp, .length = 1, .width = 1}},
                 layer, detail);
    return static_cast<double>(one.indices.size()) / 3;
}

Mesh organ_mesh(const LayerSpec& layer, std::span<const OrganPose> organs, Forms::Index form,
                const Outline* outline, const Mesh& midrib) {
    assert(form < kMeshedForms);
    MeshDraft draft;
    draft.add(midrib.vertices, indices_of(midrib), std::identity());
    wear_cell(draft, 0, kMidribCell, kCellInset);
    if (const std::optional<Mesh>& model = layer.assets->organ) {
        for (const OrganPose& organ : organs) add_model(draft, organ, *model);
    } else if (is_sculpted(layer)) {
        constexpr std::array kDetails{Detail::modelled, Detail::plain, Detail::lightest};
        add_sculpted(draft, organs, layer, kDetails.at(form));
    } else if (layer.is_narrow()) {
        add_narrow_blades(draft, organs, layer, form);
    } else {
        for (const OrganPose& organ : organs) add_broad_blade(draft, organ, layer, form, outline);
    }
    return {draft.vertices, draft.indices};
}

Mesh close_organ_mesh(const LayerSpec& layer, std::span<const OrganPose> organs,
                      const Mesh& midrib) {
    const bool is_needle =
        layer.organ.kind == OrganKind::needle && !layer.is_cut_out() && !layer.assets->organ;
    const bool is_leaf = layer.organ.kind == OrganKind::leaf && layer.is_outlined() &&
                         layer.look.form == LeafForm::folded_card;
    MeshDraft draft;
    if (is_sculpted(layer)) add_sculpted(draft, organs, layer, Detail::close);
    const bool is_strap = layer.organ.kind == OrganKind::leaflet && !layer.assets->organ;
    if (is_strap) {
        draft.add(midrib.vertices, indices_of(midrib), std::identity());
        wear_cell(draft, 0, kMidribCell, kCellInset);
    }
    for (const OrganPose& organ : is_needle || is_leaf || is_strap ? organs : organs.first(0)) {
        const std::size_t first = draft.vertices.size();
        is_needle  ? add_close_needle(draft, organ)
        : is_strap ? add_close_strap(draft, organ, layer)
                   : add_close_leaf(draft, organ, layer.look);
        draft.set_openness(first, organ.openness);
        wear_cell(draft, first, organ.cell, is_leaf ? 0 : kCellInset);
        if (layer.rests) rest_on_ground(draft, first, organ);
    }
    return {draft.vertices, draft.indices};
}

Mesh plain_leaf_mesh(const LayerSpec& layer, const Skeleton& tree, const Outline* outline) {
    constexpr float kCurlOfARow = 14 * kDegree;
    constexpr float kDome = 0.4F;
    const LeafLook& look = layer.look;
    const float size = layer.organ.length * layer.life.growth;
    const float width = layer.organ.width * (layer.is_fitted() ? 1 : tree.leaf_width);
    OrganPose leaf{.foot = {0, 0, tree.leaf_offset * size},
                   .along = {0, 0, 1},
                   .up = kUp,
                   .length = size,
                   .width = size * width,
                   .dome = kDome};
    MeshDraft draft;
    if (const std::optional<Mesh>& model = layer.assets->organ; model || layer.is_solid()) {
        add_model(draft, leaf, model ? *model : berry_of(width));
    } else {
        leaf.length *= 1 + look.stalk;
        if (tree.leaf_offset >= 0)
            leaf.foot.z = std::max(tree.leaf_offset - look.stalk, 0.F) * size;
        if (look.form == LeafForm::camera_facing) leaf.foot.z = -leaf.length / 2;
        leaf.fold = is_bent(look) ? look.fold * kDegree : 0;
        leaf.curl = is_bent(look) ? look.curl * kDegree : 0;
        if (layer.is_big_leaf()) {
            leaf.length = size;
            leaf.open = 1 - look.roll;
            add_big_leaf(draft, leaf, layer, 0, Detail::plain);
        } else
            add_blade(draft, leaf,
                      {leaf.fold == 0 ? 1 : 2,
                       std::max(1, round_to_int(std::abs(leaf.curl) / kCurlOfARow))},
                      outline);
    }
    // The whole leaf flutters about its foot.
    for (Vertex& vertex : draft.vertices) vertex.tangent[3] = INT8_MAX;
    return {draft.vertices, draft.indices};
}

}  // namespace tw
