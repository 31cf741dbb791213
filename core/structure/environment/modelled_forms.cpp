#include "core/structure/environment/modelled_forms.h"

#include <numeric>

#include "core/base/geometry/simplify.h"

namespace tw {
namespace {

// The radius and height of each ring of a form, from below, in halves of its size.
std::vector<Vec2> profile_of(ShapeForm form) {
    if (form == ShapeForm::cone) return {{0, -1}, {1, -1}, {0, 1}};
    const float rim = form == ShapeForm::box ? std::numbers::sqrt2_v<float> : 1;
    if (form != ShapeForm::sphere) return {{0, -1}, {rim, -1}, {rim, 1}, {0, 1}};
    constexpr int kRings = 20;
    std::vector<Vec2> rings;
    for (int ring = 0; ring <= kRings; ++ring) {
        const float angle = kPi * static_cast<float>(ring) / kRings;
        rings.emplace_back(std::sin(angle), -std::cos(angle));
    }
    return rings;
}

std::vector<Triangle> turned_form(ShapeForm form, Vec3 size) {
    const std::vector<Vec2> rings = profile_of(form);
    const int sides = form == ShapeForm::box ? 4 : 40;
    const auto at = [&](std::size_t ring, int side) {
        const float angle = kTau * (static_cast<float>(side) + 0.5F) / static_cast<float>(sides);
        return Vec3(rings[ring].x * std::sin(angle), rings[ring].y,
                    rings[ring].x * std::cos(angle)) *
               size / 2.F;
    };
    std::vector<Triangle> faces;
    for (std::size_t ring = 1; ring < rings.size(); ++ring) {
        for (int side = 0; side < sides; ++side) {
            faces.push_back({at(ring - 1, side), at(ring - 1, side + 1), at(ring, side + 1)});
            faces.push_back({at(ring - 1, side), at(ring, side + 1), at(ring, side)});
        }
    }
    return faces;
}

void add_bar(Vec3 from, Vec3 to, Vec2 section, std::vector<Triangle>& faces) {
    const Vec3 along = normalize_or(to - from, kUp);
    const Vec3 side = normalize_or(glm::cross(along, kUp), {1, 0, 0});
    const glm::mat3 axes(side, along, glm::cross(side, along));
    for (Triangle face :
         turned_form(ShapeForm::box, {section.x, glm::distance(from, to), section.y})) {
        for (Vec3& corner : face) corner = (from + to) / 2.F + axes * corner;
        faces.push_back(face);
    }
}

// `count` places from -1 to 1.
float spread_evenly(int index, int count) {
    return 2 * static_cast<float>(index) / static_cast<float>(count - 1) - 1;
}

int count_along(float length, float spacing) {
    constexpr float kMost = 80;
    return 2 + static_cast<int>(std::min(length / spacing, kMost));
}

// Two rows of posts carry beams, and those carry rafters.
std::vector<Triangle> pergola_faces(Vec3 size) {
    constexpr float kPostSpacing = 4;
    constexpr float kRafterSpacing = 0.45F;
    const Vec3 half = size / 2.F;
    const float post = 0.045F * std::min({size.x, size.y, 2 * size.z});
    const Vec3 inset = half - Vec3(2.5F, 1.7F, 2.5F) * post;
    std::vector<Triangle> faces;
    for (const float z : {-inset.z, inset.z}) {
        const int posts = count_along(2 * inset.x, kPostSpacing);
        for (int index = 0; index < posts; ++index) {
            const float x = inset.x * spread_evenly(index, posts);
            add_bar({x, -half.y, z}, {x, inset.y, z}, Vec2(post), faces);
        }
        add_bar({-half.x, inset.y, z}, {half.x, inset.y, z}, Vec2(0.8F, 1.4F) * post, faces);
    }
    const int rafters = count_along(size.x, kRafterSpacing);
    for (int index = 0; index < rafters; ++index) {
        const Vec3 middle((half.x - post) * spread_evenly(index, rafters), half.y - post / 2, 0);
        add_bar(middle - Vec3(0, 0, half.z), middle + Vec3(0, 0, half.z), Vec2(0.45F, 1) * post,
                faces);
    }
    return faces;
}

// Two hoops, joined by rungs.
std::vector<Triangle> arch_faces(Vec3 size) {
    constexpr int kRungs = 5;  // Up each leg.
    constexpr int kPieces = 12;
    const float bar = 0.025F * std::min({size.x, size.y, 4 * size.z});
    const Vec3 half = (size - bar) / 2.F;
    const float rise = std::min(half.x, half.y);
    Polyline hoop;
    for (int step = -kRungs; step <= kPieces + kRungs; ++step) {
        const int turn = std::clamp(step, 0, kPieces);
        const float angle = kPi * static_cast<float>(turn) / kPieces;
        const float down = static_cast<float>(std::abs(step - turn)) / kRungs;
        hoop.emplace_back(half.x * std::cos(angle),
                          mix(half.y - rise, -size.y / 2, down) + rise * std::sin(angle), 0);
    }
    std::vector<Triangle> faces;
    const Vec3 depth(0, 0, half.z);
    for (std::size_t i = 1; i < hoop.size(); ++i) {
        for (const Vec3 side : {-depth, depth})
            add_bar(hoop[i - 1] + side, hoop[i] + side, Vec2(bar), faces);
        if (i + 1 < hoop.size()) add_bar(hoop[i] - depth, hoop[i] + depth, Vec2(bar / 2), faces);
    }
    return faces;
}

Vec3 any_way(Key draws) {
    return normalize_or({signed_field(draws, 0), signed_field(draws, 1), signed_field(draws, 2)},
                        kUp);
}

struct RockBlock {
    Vec3 middle;
    Vec3 half;
};

// From the origin, which is inside it, to where it has split along many planes.
float radius_of_block(Vec3 way, const RockBlock& block, Key key) {
    constexpr int kFacets = 15;
    constexpr double kSharpness = 70;
    double nearness = 0;
    const auto split = [&](Vec3 facing, float depth) {
        const Vec3 normal = facing / block.half;
        nearness += std::pow<double>(
            std::max(glm::dot(way, normal), 0.F) / (depth + glm::dot(block.middle, normal)),
            kSharpness);
    };
    split(kUp, 0.9F);
    split(-kUp, 2);
    for (int facet = 0; facet < kFacets; ++facet) {
        const Key draws = derive(key, 0, facet);
        const float angle = kGoldenAngle * static_cast<float>(facet) + kTau * unit_field(key, 0);
        const float tilt = facet % 3 == 0 ? 0.9F : 0.14F;
        split(glm::normalize(
                  Vec3(std::cos(angle), tilt + 0.2F * signed_field(draws, 1), std::sin(angle))),
              mix(0.85F, 1.05F, unit_field(draws, 0)) + (facet % 3 == 0 ? 0.1F : 0));
    }
    return static_cast<float>(std::pow(nearness, -1 / kSharpness));
}

// An outcrop of several blocks, weathered and scored by joints. Its base is flat.
float radius_of_rock(Vec3 way) {
    constexpr int kJoints = 9;
    constexpr int kRipples = 14;
    constexpr float kBase = 0.55F;
    constexpr std::array<RockBlock, 4> kBlocks{{{{-0.05F, 0, 0}, {0.72F, 0.85F, 0.62F}},
                                                {{0.3F, -0.05F, -0.05F}, {0.62F, 0.72F, 0.6F}},
                                                {{-0.35F, -0.25F, 0.25F}, {0.62F, 0.36F, 0.58F}},
                                                {{0.45F, -0.25F, 0.12F}, {0.75F, 0.42F, 0.62F}}}};
    float block = 0;
    for (std::size_t index = 0; index < kBlocks.size(); ++index)
        block = std::max(block, radius_of_block(way, kBlocks[index], derive(3, 3, index)));
    const Vec3 point = way * block;
    float ripples = 0;
    for (int ripple = 0; ripple < kRipples; ++ripple) {
        const float waves = 3 * std::pow(1.22F, static_cast<float>(ripple));
        const Key draws = derive(3, 1, ripple);
        ripples +=
            std::sin(waves * glm::dot(point, any_way(draws)) + kTau * unit_field(draws, 3)) / waves;
    }
    float worn = 0;
    for (int joint = 0; joint < kJoints; ++joint) {
        const Key draws = derive(3, 2, joint);
        const Vec3 normal = glm::normalize(
            any_way(draws) * (joint % 3 == 0 ? Vec3(0.2F, 1, 0.2F) : Vec3(1, 0.15F, 1)));
        const float apart =
            glm::dot(point, normal) - 0.6F * signed_field(draws, 3) + 0.08F * ripples;
        worn += 0.04F * std::exp(-square(apart / 0.028F)) + 0.014F * std::tanh(apart / 0.03F);
    }
    return std::min(block * (1 + 0.035F * ripples - worn), kBase / std::max(-way.y, 1e-3F));
}

// Of unit size: a cube's six faces, blown out to the rock's surface.
std::vector<Triangle> unit_rock() {
    constexpr int kSide = 56;
    std::vector<Triangle> faces;
    Box box;
    for (int face = 0; face < 6; ++face) {
        Polyline grid;
        for (int point = 0; point < (kSide + 1) * (kSide + 1); ++point) {
            Vec3 way(face < 3 ? 1.F : -1.F);
            way[(face + 1) % 3] *= spread_evenly(point % (kSide + 1), kSide + 1);
            way[(face + 2) % 3] = spread_evenly(point / (kSide + 1), kSide + 1);
            way = glm::normalize(way);
            box.add(grid.emplace_back(way * radius_of_rock(way)));
        }
        for (int cell = 0; cell < kSide * kSide; ++cell) {
            const Vec3* const low = &grid[cell + cell / kSide];
            faces.push_back({low[0], low[1], low[kSide + 2]});
            faces.push_back({low[0], low[kSide + 2], low[kSide + 1]});
        }
    }
    for (Triangle& face : faces) {
        for (Vec3& corner : face) corner = (corner - box.centre()) / box.size();
    }
    return faces;
}

std::vector<Triangle> rock_faces(Vec3 size) {
    static const std::vector<Triangle> kRock = unit_rock();
    std::vector<Triangle> faces = kRock;
    for (Triangle& face : faces) {
        for (Vec3& corner : face) corner *= size;
    }
    return faces;
}

// A post at each end, down to the ground, and the wires between them.
std::vector<Triangle> trellis_faces(const SceneShape& trellis) {
    const float post = 0.012F * std::max(trellis.size.x, trellis.size.y);
    std::vector<Triangle> faces;
    for (const float side : {-0.5F, 0.5F}) {
        const float x = side * (trellis.size.x + post);
        add_bar({x, -trellis.position.y, -post / 2}, {x, trellis.size.y / 2, -post / 2}, Vec2(post),
                faces);
    }
    for (int wire = 0; wire < trellis.wires; ++wire) {
        const Vec3 end(trellis.size.x / 2, trellis.wire_height(wire), -post / 2);
        add_bar(end * Vec3(-1, 1, 1), end, Vec2(post / 8), faces);
    }
    return faces;
}

// A rock is shaded smoothly, and all else is flat.
ShapeSurface surface_of_faces(std::span<const Triangle> faces, bool is_smooth) {
    constexpr std::size_t kDraftTriangles = 4000;
    std::vector<Vertex> vertices;
    for (const Triangle& face : faces) {
        for (const Vec3 corner : face) vertices.push_back({corner, {}, pack(Vec3(1)), Vec2(0), 0});
    }
    std::vector<std::uint32_t> indices(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
    const auto mesh = std::make_shared<Mesh>(vertices, indices);
    if (!is_smooth) return {mesh, mesh};
    *mesh = smoothly_shaded(*mesh);
    return {mesh, std::make_shared<Mesh>(roughly_simplified(*mesh, kDraftTriangles))};
}

}  // namespace

std::vector<Triangle> faces_of_form(ShapeForm form, Vec3 size) {
    if (form == ShapeForm::rock) return rock_faces(size);
    if (form == ShapeForm::arch) return arch_faces(size);
    return form == ShapeForm::pergola ? pergola_faces(size) : turned_form(form, size);
}

ShapeMesh mesh_of_form(const SceneShape& shape) {
    const bool is_trellis = shape.role == ShapeRole::trellis;
    ShapeMesh mesh{is_trellis ? trellis_faces(shape) : faces_of_form(shape.form, shape.size)};
    mesh.surfaces = {
        surface_of_faces(mesh.triangles, !is_trellis && shape.form == ShapeForm::rock)};
    return mesh;
}

}  // namespace tw
