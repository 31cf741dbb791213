#include "core/lod/card_elements.h"

#include "core/base/geometry/pieces.h"
#include "core/base/geometry/simplify.h"
#include "core/base/jobs.h"
#include "core/lod/leaf_share.h"
#include "core/lod/protection.h"

namespace tw {
namespace {

// A flower's stalk comes and goes as foliage does, but is no blade.
bool is_stem(const Tree& tree, const Part& part) {
    return !part.is_foliage() || part.material == tree.roles.twigs;
}

// Halves it across its length, until each piece is within `largest`.
void add_pieces(const Part& part, bool has_blades, float largest, std::vector<Part>& pieces) {
    constexpr std::size_t kLeastTriangles = 8;
    const Mesh& mesh = *part.mesh;
    const Box box = mesh.bounds();
    const Vec3 size = box.size();
    const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
    const std::vector<std::uint32_t> blades = piece_of_each_vertex(mesh);
    std::array<std::vector<std::uint32_t>, 2> halves;
    for (std::size_t i = 0; i < mesh.index_count(); i += 3) {
        // A blade stays whole, and a stem is cut.
        const std::uint32_t vertex = has_blades ? blades[mesh.index(i)] : mesh.index(i);
        std::vector<std::uint32_t>& half =
            halves.at(mesh.vertices[vertex].position[axis] < box.centre()[axis] ? 0 : 1);
        half.insert(half.end(), {mesh.index(i), mesh.index(i + 1), mesh.index(i + 2)});
    }
    if (size[axis] <= largest ||
        std::min(halves[0].size(), halves[1].size()) < 3 * kLeastTriangles) {
        pieces.push_back(part);
        return;
    }
    for (const std::vector<std::uint32_t>& half : halves) {
        Part piece = part;
        piece.mesh = std::make_shared<Mesh>(part_of_mesh(mesh, half));
        add_pieces(piece, has_blades, largest, pieces);
    }
}

std::vector<Part> pieces_of_organs(const Tree& tree) {
    constexpr std::size_t kEnoughOrgans = 8000;
    const std::vector<Part>& parts = tree.geometry.lods[0].parts;
    std::size_t count = 0;
    for (const Part& part : parts)
        count += part.placements && part.is_foliage() ? part.copies() : 0;
    std::vector<Part> pieces;
    for (const Part& part : parts) {
        if (!part.placements || part.copies() == 0) continue;
        // A plain leaf's mesh is of unit size, and is whole.
        const float largest =
            !part.forms ? kHuge : tree.geometry.radius / (count < kEnoughOrgans ? 30.F : 14.F);
        add_pieces(part.in_form(part.forms && part.forms->grain > tree.geometry.radius / 30
                                    ? Forms::kModelled
                                    : Forms::kPlain),
                   !is_stem(tree, part), largest, pieces);
    }
    return pieces;
}

class MomentSum {
public:
    explicit MomentSum(Vec3 origin) : origin_(origin) {}

    void add(const Moments& some) {
        const float weight = std::max(some.area, 1e-14F);
        const Vec3 offset = some.centre - origin_;
        sum_.area += weight;
        sum_.centre += weight * offset;
        sum_.spread += weight * (some.spread + glm::outerProduct(offset, offset));
        sum_.facing += weight * some.facing;
    }
    Moments total() const {
        const Vec3 mean = sum_.centre / sum_.area;
        return {sum_.area, origin_ + mean, sum_.spread / sum_.area - glm::outerProduct(mean, mean),
                sum_.facing / sum_.area};
    }

private:
    Vec3 origin_;
    Moments sum_{.area = 1e-20F};
};

// Of its solid parts, from a few points on each triangle.
Moments moments_of_prototype(const Tree& tree, const FlatPart& flat, const Part& part) {
    constexpr int kPointsInAll = 600;
    const Mesh& mesh = flat.mesh();
    const Image& image = tree.material(part).colour->image();
    const int points = 1 + kPointsInAll / static_cast<int>(mesh.triangle_count());
    MomentSum sum(Vec3(0));
    for (std::size_t i = 0, drawn = 0; i < mesh.index_count(); i += 3) {
        const Vertex& a = mesh.vertices[mesh.index(i)];
        const Vertex& b = mesh.vertices[mesh.index(i + 1)];
        const Vertex& c = mesh.vertices[mesh.index(i + 2)];
        const Vec3 across = glm::cross(b.position - a.position, c.position - a.position);
        const Vec3 normal = normalize_or(across, kUp);
        // A flat surface covers half of its area on average, and a closed one a quarter.
        const float area =
            glm::length(across) / static_cast<float>((part.state.is_two_sided ? 4 : 8) * points);
        for (int point = 0; point < points; ++point) {
            Vec2 at = glm::fract(static_cast<float>(++drawn % 4096) * Vec2(0.7548777F, 0.5698403F));
            if (at.x + at.y > 1) at = 1.F - at;
            const Vec2 uv = flat.pose(0).uv(a.uv + at.x * (b.uv - a.uv) + at.y * (c.uv - a.uv));
            if (part.state.alpha_test && image.nearest(uv).alpha < 128) continue;
            sum.add(
                {area,
                 a.position + at.x * (b.position - a.position) + at.y * (c.position - a.position),
                 glm::mat3(0), glm::outerProduct(normal, normal)});
        }
    }
    return sum.total();
}

}  // namespace

CardElements::CardElements(const Tree& tree) {
    const Protection protection(tree);
    for (const Part& part : pieces_of_organs(tree)) {
        const FlatPart flat(part);
        const Moments own = moments_of_prototype(tree, flat, part);
        std::vector<CardElement>& list = is_stem(tree, part) ? twigs : shown;
        const std::size_t first = list.size();
        list.resize(first + part.copies());
        for_each_chunk(part.copies(), 8192, [&](Chunk chunk) {
            for (auto copy = static_cast<std::uint32_t>(chunk.begin); copy < chunk.end; ++copy) {
                const Pose pose = flat.pose(copy);
                const Vec3 centre = pose.position + pose.rotation * own.centre * pose.size;
                list[first + copy] = {
                    centre, own.area * square(pose.size),
                    (0.1F + tree.occlusion->openness_at(centre)) *
                        protection.weight_of_organ((*part.placements)[copy].anchor, centre),
                    static_cast<std::uint32_t>(organs.size()), copy};
            }
        });
        organs.push_back({part, flat, own, is_stem(tree, part)});
    }
    for (const CardElement& element : shown) area += element.area;
    float twig_area = 0;
    for (const CardElement& element : twigs) twig_area += element.area;
    constexpr float kLeastLeafShare = 0.4F;
    is_leafy = area > kLeastLeafShare * (area + twig_area);
    if (is_leafy) return;
    shown.insert(shown.end(), twigs.begin(), twigs.end());
    twigs.clear();
    area += twig_area;
}

Moments CardElements::moments_of(std::span<const CardElement> some) const {
    constexpr std::size_t kMostSamples = 200;
    const std::size_t stride = 1 + some.size() / kMostSamples;
    MomentSum sum(some[0].centre);
    float all = 0;
    for (const CardElement& element : some) all += element.area;
    for (std::size_t i = 0; i < some.size(); i += stride) {
        const CardOrgan& organ = organs[some[i].organ];
        const Pose pose = organ.flat.pose(some[i].copy);
        const glm::mat3 turn = glm::mat3_cast(pose.rotation);
        const glm::mat3 back = glm::transpose(turn);
        sum.add({some[i].area, some[i].centre,
                 turn * organ.moments.spread * back * square(pose.size),
                 turn * organ.moments.facing * back});
    }
    Moments total = sum.total();
    total.area = std::max(all, 1e-14F);
    return total;
}

float fill_of(const Tree& tree, const Part& part) {
    if (!part.state.alpha_test || part.copies() == 0) return 1;
    const FlatPart flat(part);
    return (part.state.is_two_sided ? 2.F : 4.F) * moments_of_prototype(tree, flat, part).area /
           std::max(flat.mesh().area(), 1e-20F);
}

}  // namespace tw
