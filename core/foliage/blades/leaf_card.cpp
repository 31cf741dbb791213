#include "core/foliage/blades/leaf_card.h"

#include "core/base/geometry/flat_part.h"
#include "core/document/season.h"

namespace tw {
namespace {

float leaf_scale(const Document& document) {
    return document.leaf.size * season_of(document).growth;
}

// Lays the texture's unit square out as a leaf.
class Sheet {
public:
    Sheet(const Document& document, const Skeleton& tree, std::optional<float> proportions)
        : scale_(leaf_scale(document)),
          width_((proportions ? *proportions * (1 + document.leaf.stalk) : tree.leaf_width) *
                 document.leaf.width),
          length_(1 + document.leaf.stalk),
          start_(tree.leaf_offset < 0 ? tree.leaf_offset
                                      : std::max(tree.leaf_offset - document.leaf.stalk, 0.F)) {
        const LeafLook& look = document.leaf;
        if (look.form == LeafForm::camera_facing) start_ = -length_ / 2;
        if (look.form != LeafForm::folded_card && look.form != LeafForm::outline) return;
        fold_ = look.fold * kDegree;
        curl_ = look.curl * kDegree;
    }

    Vertex at(Vec2 uv) const {
        const float across = (uv.x - 0.5F) * width_;
        const float side = std::clamp((uv.x - 0.5F) * 1e3F, -1.F, 1.F);
        // The midrib is an arc, so its chord is half as steep as its end.
        const float half = curl_ * uv.y / 2;
        const float chord = length_ * uv.y * (std::abs(half) < 1e-4F ? 1 : std::sin(half) / half);
        const Vec3 midrib(0, -chord * std::sin(half), start_ + chord * std::cos(half));
        const Vec3 up(0, std::cos(2 * half), std::sin(2 * half));
        const Vec3 right = Vec3(std::cos(fold_), 0, 0) + up * (side * std::sin(fold_));
        // Looking down on the upper side, with the tip away, x runs to the left.
        const Vec3 mirror(-1, 1, 1);
        // No real leaf is flat: normals that fan out a little let light roll across a plain card.
        const Vec3 dome =
            Vec3(uv.x - 0.5F, 0, 0) * 0.8F + Vec3(0, -up.z, up.y) * (0.6F * (uv.y - 0.5F));
        const Vec3 normal =
            glm::normalize(up * std::cos(fold_) - Vec3(side * std::sin(fold_), 0, 0) + dome);
        return {(midrib + right * across) * mirror * scale_, pack(normal * mirror),
                pack(glm::normalize(right) * mirror), uv, 0};
    }

    int columns() const { return fold_ == 0 ? 1 : 2; }
    int rows() const { return std::max(1, round_to_int(std::abs(curl_) / (14 * kDegree))); }

private:
    float scale_;
    float width_;
    float length_;
    float start_;
    float fold_ = 0;
    float curl_ = 0;
};

}  // namespace

Mesh leaf_card(const Document& document, const Skeleton& tree, std::optional<float> proportions) {
    const Sheet sheet(document, tree, proportions);
    const std::uint32_t stride = sheet.columns() + 1;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (int row = 0; row <= sheet.rows(); ++row) {
        for (int column = 0; column <= sheet.columns(); ++column) {
            const auto here = static_cast<std::uint32_t>(vertices.size());
            vertices.push_back(sheet.at(Vec2(column, row) / Vec2(sheet.columns(), sheet.rows())));
            if (row == sheet.rows() || column == sheet.columns()) continue;
            indices.insert(indices.end(), {here, here + 1, here + stride, here + 1,
                                           here + stride + 1, here + stride});
        }
    }
    return {vertices, indices};
}

// An icosahedron: two poles, and two rings of five between them.
Mesh leaf_berry(const Document& document, const Skeleton& tree) {
    const float width = tree.leaf_width * document.leaf.width;
    const Vec3 radii = Vec3(width, width, 1) / 2.F;
    std::vector<Vertex> vertices;
    const auto add = [&](Vec3 unit) {
        const Vec3 normal = glm::normalize(unit / radii);
        vertices.push_back({unit * radii + Vec3(0, 0, 0.5F), pack(normal),
                            pack(perpendicular(normal)), Vec2(unit.x, unit.z) * 0.4F + 0.5F, 0});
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
    return leaf_model_mesh(document, tree, {vertices, indices});
}

Mesh leaf_outline_mesh(const Document& document, const Skeleton& tree, const Outline& outline,
                       std::optional<float> proportions) {
    const Sheet sheet(document, tree, proportions);
    std::vector<Vertex> vertices;
    vertices.reserve(outline.points.size());
    for (const Vec2 point : outline.points) vertices.push_back(sheet.at(point));
    return {vertices, outline.indices};
}

Mesh leaf_model_mesh(const Document& document, const Skeleton& tree, Mesh model) {
    for (Vertex& vertex : model.vertices) {
        vertex.position = (vertex.position + Vec3(0, 0, tree.leaf_offset)) * leaf_scale(document);
    }
    return model;
}

std::shared_ptr<const Buffer<Placement>> leaves_in_season(
    const Document& document, const std::shared_ptr<const Skeleton>& tree) {
    const float kept = season_of(document).kept;
    if (kept >= 1) return {tree, &tree->leaves};
    auto leaves = std::make_shared<Buffer<Placement>>();
    std::ranges::copy_if(tree->leaves, std::back_inserter(*leaves),
                         [&](const Placement& leaf) { return leaf_rank(leaf) < kept; });
    return leaves;
}

}  // namespace tw
