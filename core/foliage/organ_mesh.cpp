#include "core/foliage/organ_mesh.h"

namespace tw {
namespace {

constexpr std::size_t kMeshedForms = Forms::kLightest + 1;  // The last resort is baked from them.

struct MeshDraft {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    // `make(uv)` gives each vertex. A `pointed` grid's last row of cells are triangles.
    template <class Make>
    void add_grid(int columns, int rows, bool pointed, Make make) {
        const auto stride = static_cast<std::uint32_t>(columns + 1);
        for (int row = 0; row <= rows; ++row) {
            for (int column = 0; column <= columns; ++column) {
                const auto here = static_cast<std::uint32_t>(vertices.size());
                if (pointed && row == rows && column == columns) break;
                vertices.push_back(make(Vec2(column, row) / Vec2(columns, rows)));
                if (row == rows || column == columns) continue;
                indices.insert(indices.end(), {here, here + 1, here + stride});
                if (!pointed || row + 1 < rows)
                    indices.insert(indices.end(), {here + 1, here + stride + 1, here + stride});
            }
        }
    }
};

// Moves the coordinates of what was last added into one cell, just clear of its neighbours.
void wear_cell(MeshDraft& draft, std::size_t first, int cell, float inset) {
    for (Vertex& vertex : std::span(draft.vertices).subspan(first))
        vertex.uv = (mix(Vec2(inset), Vec2(1 - inset), vertex.uv) + Vec2(cell % 2, cell / 2)) / 2.F;
}

// `flutter` is from 0 to 1.
Vertex organ_vertex(Vec3 position, Vec3 normal, Vec3 tangent, Vec2 uv, float flutter = 0) {
    Vertex vertex{position, pack(normalize_or(normal, kUp)), pack(normalize_or(tangent, {1, 0, 0})),
                  uv, 0};
    vertex.tangent[3] = static_cast<std::int8_t>(127 * saturate(flutter));
    return vertex;
}

// `section(v)` gives a centre and a radius. The tube's last ring is a point.
template <class Section>
void add_tube(MeshDraft& draft, int sides, int rings, Vec2 uv_scale, Section section) {
    const Vec3 chord = normalize_or(Vec3(section(1.F)) - Vec3(section(0.F)), {0, 0, 1});
    const Vec3 side = perpendicular(chord);
    draft.add_grid(sides, rings, true, [&](Vec2 uv) {
        constexpr float kStep = 0.02F;
        const Vec4 here = section(uv.y);
        const Vec4 change = section(saturate(uv.y + kStep)) - section(saturate(uv.y - kStep));
        const Vec3 along = normalize_or(change, chord);
        const Vec3 x = normalize_or(side - along * glm::dot(side, along), side);
        const Vec3 radial =
            x * std::cos(kTau * uv.x) + glm::cross(along, x) * std::sin(kTau * uv.x);
        return organ_vertex(Vec3(here) + radial * (uv.y == 1 ? 0 : here.w),
                            radial * glm::length(Vec3(change)) - along * change.w,
                            glm::cross(along, radial),
                            Vec2(0.5F, 0) + (uv - Vec2(0.5F, 0)) * uv_scale);
    });
}

void add_axis_tube(MeshDraft& draft, const ShootAxis& axis, Forms::Index form, Vec2 uv_scale) {
    const auto segments = static_cast<int>(axis.points.size()) - 1;
    const int rings = form == Forms::kModelled ? segments : std::max(segments / 3, 1);
    // A tube of three sides that ends in a long point must be thicker to cover as much.
    const float gain = form == Forms::kModelled ? 1.1F : 1.45F;
    add_tube(draft, form == Forms::kModelled && axis.order == 0 ? 5 : 3,
             rings + (form == Forms::kModelled ? 1 : 0), uv_scale, [&](float v) {
                 const float t = form == Forms::kModelled
                                     ? v * static_cast<float>(rings + 1) / static_cast<float>(rings)
                                     : v;
                 const Vec3 beyond =
                     axis.direction_at(1) *
                     (std::max(t - 1, 0.F) * static_cast<float>(rings) * 3 * axis.radius_at(1));
                 return Vec4(axis.point_at(saturate(t)) + beyond,
                             gain * axis.radius_at(saturate(t)));
             });
}

// A frond's stalk is flat on top, and widens at its foot into a sheath that clasps the trunk.
void add_frond_stalk(MeshDraft& draft, const ShootAxis& axis, Forms::Index form) {
    constexpr std::array<glm::ivec2, kMeshedForms> kSidesAndRings{{{8, 18}, {4, 8}, {3, 4}}};
    const glm::ivec2 size = kSidesAndRings.at(form);
    const std::size_t first = draft.vertices.size();
    draft.add_grid(size.x, size.y, true, [&](Vec2 uv) {
        const float t = uv.y * uv.y;  // The rings crowd at the foot.
        const float sheath = axis.order == 0 ? std::exp(-t * axis.length / (9 * axis.radius)) : 0;
        const Vec3 along = axis.direction_at(t);
        const Vec3 side = normalize_or(Vec3(1, 0, 0) - along * along.x, kUp);
        const Vec3 top = glm::cross(along, side);
        const Vec2 round(std::sin(kTau * uv.x), -std::cos(kTau * uv.x));
        const Vec3 offset =
            side * (round.x * (1.05F + 3 * sheath)) +
            top * (round.y * (0.65F + 0.6F * sheath) + (0.3F + 1.8F * sheath) * round.x * round.x);
        return organ_vertex(axis.point_at(t) + offset * (t == 1 ? 0 : axis.radius_at(t)),
                            side * (0.6F * round.x) + top * round.y, side, uv);
    });
    wear_cell(draft, first, kStalkCell, 0.04F);
}

// One upright triangle, as wide on average as the stem.
void add_axis_sliver(MeshDraft& draft, const ShootAxis& axis) {
    constexpr float kGain = 2.4F;
    const Vec3 run = axis.points.back() - axis.points.front();
    const Vec3 normal = normalize_or(glm::cross(run, Vec3(0.7F, 0.7F, 0)), kUp);
    const Vec3 across = glm::normalize(glm::cross(run, normal));
    draft.add_grid(1, 1, true, [&](Vec2 uv) {
        return organ_vertex(axis.points.front() + run * uv.y +
                                across * ((2 * uv.x - 1) * (1 - uv.y) * kGain * axis.radius),
                            normal, across, uv);
    });
}

void add_bud(MeshDraft& draft, const BladePose& blade, const ShootAxis& stem) {
    constexpr float kLength = 7;  // Both in the radii of a twig's tip.
    constexpr float kRadius = 1.5F;
    const float unit = stem.radius_at(1);
    add_tube(draft, 3, 1, Vec2(1), [&](float v) {
        return Vec4(blade.foot + blade.along * (kLength * unit * v), kRadius * unit);
    });
}

// Lays a texture's unit square out as a blade. `width` scales it across at this place.
Vertex blade_vertex(const BladePose& blade, Vec2 uv, float width, float rounding) {
    constexpr float kMostFlutter = 0.1F;  // The length of a blade whose tip flutters fully.
    const Vec3 right = glm::cross(blade.along, blade.up);
    // The midrib is an arc, so its chord is half as steep as its end.
    const float half = blade.curl * uv.y / 2;
    const float chord = blade.length * uv.y * (std::abs(half) < 1e-4F ? 1 : std::sin(half) / half);
    const Vec3 midrib = (blade.along * std::cos(half) - blade.up * std::sin(half)) * chord;
    const Vec3 top = blade.up * std::cos(2 * half) + blade.along * std::sin(2 * half);
    const float twist = blade.twist * uv.y;
    const Vec3 across = right * std::cos(twist) + top * std::sin(twist);
    const Vec3 face = top * std::cos(twist) - right * std::sin(twist);
    const float x = 2 * uv.x - 1;
    const Vec3 offset =
        (across * (x * std::cos(blade.fold)) + face * (std::abs(x) * std::sin(blade.fold))) *
        (blade.width * width / 2);
    return organ_vertex(blade.foot + midrib + offset,
                        face - across * (x * std::sin(blade.fold)) + blade.outward * rounding,
                        across, uv, uv.y * blade.length / kMostFlutter);
}

void add_leaf(MeshDraft& draft, BladePose blade, Forms::Index form, const Outline* outline) {
    // No real leaf is flat: normals that fan out let the light roll across it.
    constexpr float kDome = 0.55F;
    if (form != Forms::kModelled) {
        blade.width *= std::cos(blade.fold / 2);
        blade.fold = 0;
    }
    const auto at = [&](Vec2 uv) {
        Vertex vertex = blade_vertex(blade, uv, 1, 0);
        vertex.normal = pack(
            glm::normalize(unpack(vertex.normal) +
                           unpack(vertex.tangent) * (kDome * (2 * uv.x - 1) * blade.twist * 2) +
                           blade.along * (kDome * (uv.y - 0.5F))));
        return vertex;
    };
    if (outline == nullptr) {
        form == Forms::kModelled ? draft.add_grid(2, 4, false, at)
                                 : draft.add_grid(1, 1, false, at);
        return;
    }
    for (const std::uint32_t index : outline->indices)
        draft.indices.push_back(static_cast<std::uint32_t>(draft.vertices.size()) + index);
    for (const Vec2 point : outline->points) draft.vertices.push_back(at(point));
}

// A flower faces along its pose, from its middle.
BladePose opened(BladePose flower) {
    const Vec3 along = flower.up;
    const float half = flower.curl / 2;
    flower.up = flower.along * std::cos(half) - along * std::sin(half);
    flower.along = along * std::cos(half) + flower.along * std::sin(half);
    flower.twist = 0;
    flower.foot += flower.outward * (0.3F * flower.length) -
                   (blade_vertex(flower, Vec2(0.5F), 1, 0).position - flower.foot);
    return flower;
}

// Every `stride`th is drawn, that much wider. A needle is round, so it is lit as if from its shoot.
void add_narrow_blades(MeshDraft& draft, const Shoot& shoot, bool is_needle, Forms::Index form) {
    struct Rule {
        std::size_t stride;
        int columns;
        int rows;
        float width;
    };
    constexpr std::array<Rule, kMeshedForms> kNeedles{
        {{1, 1, 2, 1.7F}, {3, 1, 1, 2.5F}, {9, 1, 1, 2.2F}}};
    constexpr std::array<Rule, kMeshedForms> kLeaflets{
        {{1, 2, 5, 1}, {1, 1, 2, 1.15F}, {3, 1, 1, 1.4F}}};
    const Rule rule = (is_needle ? kNeedles : kLeaflets).at(form);
    for (std::size_t index = 0; index < shoot.blades.size(); index += rule.stride) {
        BladePose blade = shoot.blades[index];
        blade.width *= rule.width * static_cast<float>(rule.stride);
        if (rule.columns == 1) blade.fold = 0;
        if (is_needle) blade.twist = 0;
        const std::size_t first = draft.vertices.size();
        draft.add_grid(rule.columns, rule.rows, true, [&](Vec2 uv) {
            const float foot = rule.rows > 2 ? std::min(0.45F + 3 * uv.y, 1.F) : 1;
            const float side = glm::dot(blade.up, blade.outward) < 0 ? -1 : 1;
            return blade_vertex(blade, uv, foot * (1 - uv.y * uv.y * uv.y),
                                is_needle ? 0.9F * side : 0);
        });
        wear_cell(draft, first, blade.cell, 0.04F);
    }
}

// A body of revolution. A round fruit is dimpled at both ends, and a long one is not.
void add_fruit(MeshDraft& draft, const BladePose& fruit, const Layer& layer, Forms::Index form) {
    constexpr std::array<glm::ivec2, kMeshedForms> kSidesAndRings{{{14, 12}, {6, 5}, {4, 3}}};
    const glm::ivec2 size = kSidesAndRings.at(form);
    const float dimple =
        layer.organ == Organ::fruit ? 0.16F * smoothstep(0.7F, 1, layer.blade_width) : 0;
    const float bluntness = layer.blade_width < 0.5F ? 0.5F : 1;
    const Vec3 right = glm::cross(fruit.along, fruit.up);
    const auto profile = [&](float v) {
        const float t = (1 - std::cos(kPi * v)) / 2;
        const float hollow =
            dimple * (std::exp(-square(v * 6)) - std::exp(-square((1 - v) * 7)) - 1);
        const float radius = std::pow(std::max(std::sin(kPi * v), 0.F), bluntness) *
                             (1 + 0.9F * layer.taper * (0.5F - t));
        return Vec2(radius * fruit.width / 2 * (form == Forms::kModelled ? 1 : 1.1F),
                    (t + hollow) * fruit.length);
    };
    draft.add_grid(size.x, size.y, true, [&](Vec2 uv) {
        const Vec3 radial = fruit.up * std::cos(kTau * uv.x) + right * std::sin(kTau * uv.x);
        const Vec2 here = profile(uv.y);
        const Vec2 slope = profile(saturate(uv.y + 0.02F)) - profile(saturate(uv.y - 0.02F));
        return organ_vertex(fruit.foot + radial * here.x + fruit.along * here.y,
                            radial * slope.y - fruit.along * slope.x,
                            glm::cross(fruit.along, radial),
                            {uv.x, (1 - std::cos(kPi * uv.y)) / 2});
    });
}

void add_model(MeshDraft& draft, const BladePose& blade, const Mesh& model) {
    const glm::mat3 axes(glm::cross(blade.up, blade.along), blade.up, blade.along);
    for (std::size_t i = 0; i < model.index_count(); ++i)
        draft.indices.push_back(static_cast<std::uint32_t>(draft.vertices.size()) + model.index(i));
    for (const Vertex& vertex : model.vertices)
        draft.vertices.push_back(organ_vertex(blade.foot + axes * vertex.position * blade.length,
                                              axes * unpack(vertex.normal),
                                              axes * unpack(vertex.tangent), vertex.uv));
}

}  // namespace

Mesh stem_mesh(const OrganSpec& spec, const Shoot& shoot, Forms::Index form) {
    MeshDraft draft;
    if (spec.layer.organ == Organ::frond) return {};
    for (const ShootAxis& axis : shoot.axes)
        form == Forms::kLightest ? add_axis_sliver(draft, axis)
                                 : add_axis_tube(draft, axis, form, {0.1F, 4 * axis.length});
    if (form == Forms::kModelled && spec.layer.organ == Organ::leafy_shoot) {
        for (const BladePose& blade : shoot.blades) add_bud(draft, blade, shoot.axes[0]);
    }
    return {draft.vertices, draft.indices};
}

Mesh blade_mesh(const OrganSpec& spec, const Shoot& shoot, Forms::Index form, BladeModel model) {
    MeshDraft draft;
    const Organ organ = spec.layer.organ;
    for (const ShootAxis& axis :
         organ == Organ::frond ? std::span(shoot.axes) : std::span<const ShootAxis>())
        add_frond_stalk(draft, axis, form);
    const bool is_solid = organ >= Organ::fruit || spec.bears_berries();
    if (model.mesh == nullptr && !is_solid &&
        (organ == Organ::needled_shoot || organ == Organ::frond)) {
        add_narrow_blades(draft, shoot, organ == Organ::needled_shoot, form);
        return {draft.vertices, draft.indices};
    }
    const bool is_flat =
        spec.look.form == LeafForm::card || spec.look.form == LeafForm::camera_facing;
    for (BladePose blade : shoot.blades) {
        if (model.mesh != nullptr) {
            add_model(draft, blade, *model.mesh);
        } else if (is_solid) {
            add_fruit(draft, blade, spec.layer, form);
        } else {
            blade.length *= 1 + spec.look.stalk;
            if (is_flat) blade.fold = blade.curl = blade.twist = 0;
            const std::size_t first = draft.vertices.size();
            add_leaf(draft, organ == Organ::flower ? opened(blade) : blade,
                     is_flat ? Forms::kPlain : form, model.outline);
            if (has_cells(spec)) wear_cell(draft, first, blade.cell, 0);
        }
    }
    return {draft.vertices, draft.indices};
}

}  // namespace tw
