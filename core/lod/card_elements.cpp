#include "core/lod/card_elements.h"

#include "core/base/jobs.h"
#include "core/geometry/simplify.h"

namespace tw {
namespace {

// Halves it across its length, until each piece is within `largest`.
void add_pieces(const Part& part, float largest, std::vector<Part>& pieces) {
    constexpr std::size_t kLeastTriangles = 32;
    const Mesh& mesh = *part.mesh;
    const Box box = mesh.bounds();
    const Vec3 size = box.size();
    const int axis = size.z >= std::max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
    std::array<std::vector<std::uint32_t>, 2> halves;
    for (std::size_t i = 0; i < mesh.index_count(); i += 3) {
        std::vector<std::uint32_t>& half =
            halves.at(mesh.vertices[mesh.index(i)].position[axis] < box.centre()[axis] ? 0 : 1);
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
        add_pieces(piece, largest, pieces);
    }
}

void add_organs(const Tree& tree, const Part& part, std::uint32_t part_index,
                std::vector<CardElement>& elements) {
    const FlatPart leaves(part);
    const Box blade = leaves.mesh().bounds();
    const float area = leaves.mesh().area() * coverage(tree.material(part).colour->image()) / 2;
    const std::size_t first = elements.size();
    elements.resize(first + part.copies());
    for_each_chunk(part.copies(), 8192, [&](Chunk chunk) {
        for (auto index = static_cast<std::uint32_t>(chunk.begin); index < chunk.end; ++index) {
            const Pose pose = leaves.pose(index);
            const float radius = std::max(blade.size().x, blade.size().y) / 2;
            const Vec3 centre = pose.position + pose.rotation * blade.centre() * pose.size;
            elements[first + index] = {
                centre,
                pose.rotation *
                    Vec3(0, 0, std::max(blade.size().z / 2 - 0.9F * radius, 0.F) * pose.size),
                radius * pose.size,
                area * square(pose.size),
                tree.occlusion->openness_at(centre),
                (*part.placements)[index].anchor,
                index,
                0,
                part_index};
        }
    });
}

}  // namespace

std::vector<Part> organs_for_cards(const Tree& tree) {
    constexpr std::size_t kEnoughOrgans = 4000;
    const std::vector<Part>& parts = tree.geometry.lods[0].parts;
    std::size_t count = 0;
    for (const Part& part : parts) count += part.placements ? part.copies() : 0;
    std::vector<Part> organs;
    for (const Part& part : parts) {
        if (!part.placements || part.copies() == 0) continue;
        // A plain leaf's mesh is of unit size, and is whole.
        const float largest =
            part.forms && count < kEnoughOrgans ? tree.geometry.radius / 24 : kHuge;
        add_pieces(part, largest, organs);
    }
    return organs;
}

std::vector<CardElement> card_elements_of(const Tree& tree, const CoarseBark& bark,
                                          std::span<const Part> organs) {
    const Skeleton& skeleton = *tree.skeleton;
    const float least_radius = bark_options(tree.document, skeleton).least_radius;
    const float longest = tree.geometry.radius / 50;
    std::vector<CardElement> elements;
    for (std::uint32_t index = 0; index < organs.size(); ++index)
        add_organs(tree, organs[index], index, elements);
    for (std::uint32_t index = 0; index < skeleton.stems.size(); ++index) {
        if (bark.keeps(index)) continue;
        const Stem& stem = skeleton.stems[index];
        const std::span<const Node> nodes = skeleton.nodes_of(stem);
        for (std::uint32_t from = 0, to = 1; to < nodes.size(); from = to++) {
            while (to + 1 < nodes.size() && nodes[to + 1].arc - nodes[from].arc < longest) ++to;
            const Vec3 run = nodes[to].position - nodes[from].position;
            const float radius =
                std::max((nodes[from].radius + nodes[to].radius) / 2, least_radius);
            const Vec3 centre = nodes[from].position + run / 2.F;
            elements.push_back({centre, run / 2.F, radius, 1.4F * radius * glm::length(run),
                                tree.occlusion->openness_at(centre),
                                make_anchor(index, nodes[from].arc / stem.span),
                                stem.first_node + from, to - from});
        }
    }
    return elements;
}

ElementPainter::ElementPainter(const Tree& tree, std::span<const Part> organs)
    : tree_(tree),
      organs_(organs),
      parts_(organs.begin(), organs.end()),
      least_radius_(bark_options(tree.document, *tree.skeleton).least_radius),
      old_bark_(mean_colour(*tree.materials[tree.roles.limbs].colour)),
      dead_wood_(mean_colour(*tree.materials[tree.roles.dead].colour)),
      twig_bark_(mean_colour(*tree.materials[tree.roles.twigs].colour)) {}

void ElementPainter::paint(const CardElement& element, Tile& tile) const {
    if (element.is_organ()) {
        tile.draw(parts_[element.part], element.index, tree_.material(organs_[element.part]));
        return;
    }
    const Skeleton& skeleton = *tree_.skeleton;
    const Stem& stem = skeleton.stems[anchor_stem(element.anchor)];
    const auto node = [&](std::uint32_t index) {
        // A three-sided tube is this much narrower than its circle.
        constexpr float kFlats = 0.85F;
        return Node{skeleton.nodes[index].position,
                    kFlats * std::max(skeleton.nodes[index].radius, least_radius_)};
    };
    const bool young =
        stem.level > 0 && skeleton.nodes[stem.first_node].radius < tree_.document.bark.twig_radius;
    tile.draw_stem(node(element.index), node(element.index + element.node_steps),
                   stem.is_dead ? dead_wood_
                   : young      ? twig_bark_
                                : old_bark_,
                   unit_field(stem.key, 2));
}

}  // namespace tw
