#include "core/tree/plant_lines.h"

#include "core/foliage/grown_group.h"

namespace tw {
namespace {

// Of the first `count` points.
std::size_t nearest_point(const CentreLines& lines, std::size_t count, Vec3 place) {
    const std::span<const Vec3> points = std::span(lines.points).first(count);
    return std::ranges::min_element(
               points, {}, [&](Vec3 point) { return glm::dot(point - place, point - place); }) -
           points.begin();
}

// Its foot is joined to the nearest of the first `hosts` points.
void add_line(CentreLines& lines, std::size_t hosts, std::span<const Vec3> line) {
    std::size_t last = nearest_point(lines, hosts, line[0]);
    for (const Vec3 point : line) {
        if (point == lines.points[last]) continue;
        lines.edges.push_back({std::exchange(last, lines.points.size()), lines.points.size()});
        lines.points.push_back(point);
    }
}

// The first point is its foot.
CentreLines lines_of_variant(const GroupSpec& group, int variant) {
    constexpr float kShortest = 0.12F;  // Of the longest stalk or organ.
    constexpr int kPiecesOfLeaf = 6;
    float longest = 0;
    for (const LayerSpec& layer : group)
        longest = std::max({longest, layer.has_stalk() ? layer.stalk.length : 0,
                            layer.has_organ() ? layer.organ.length : 0});
    CentreLines lines{{Vec3(0)}};
    const std::vector<GrownLayer> grown = grow_group(group, variant);
    std::vector<Vec3> line;
    for (std::size_t member = 0; member < group.size(); ++member) {
        const Skeleton& stalks = grown[member].stalks;
        std::size_t hosts = lines.points.size();
        for (const Stem& stem : stalks.stems) {
            if (stem.span < kShortest * longest) continue;
            line.clear();
            for (const Node& node : stalks.nodes_of(stem)) line.push_back(node.position);
            add_line(lines, stem.parent == kNoStem ? hosts : lines.points.size(), line);
        }
        hosts = lines.points.size();
        for (const OrganPose& organ : grown[member].organs) {
            if (!is_green(group[member].organ.kind) || organ.length < kShortest * longest) continue;
            line.clear();
            for (int piece = 0; piece <= kPiecesOfLeaf; ++piece)
                line.push_back(
                    point_on(organ, {0.5F, static_cast<float>(piece) / kPiecesOfLeaf}).position);
            add_line(lines, hosts, line);
        }
    }
    return lines;
}

void add_copy(CentreLines& lines, std::size_t wood, const CentreLines& own, const Placement& copy) {
    const std::size_t host = nearest_point(lines, wood, copy.position);
    const std::size_t before = lines.points.size() - 1;
    for (const Vec3 point : std::span(own.points).subspan(1))
        lines.points.push_back(copy.position + unpack(copy.orientation) * point * copy.size);
    for (const auto& [from, to] : own.edges)
        lines.edges.push_back({from == 0 ? host : before + from, before + to});
}

}  // namespace

CentreLines plant_lines_of(const Tree& tree) {
    CentreLines lines = centre_lines_of(*tree.skeleton);
    const std::size_t wood = lines.points.size();
    if (!is_trunkless(tree.document) || tree.document.trunkless.can_fork() || wood == 0)
        return lines;
    for (const LayerGroupInTree& group : tree.groups) {
        const Prototypes& prototypes = *group.prototypes;
        for (int variant = 0; variant < prototypes.variants; ++variant) {
            // The pieces of a variant stand at the same places, and its stalk is the last to fall.
            const Buffer<Placement>* copies = nullptr;
            for (const Part& part : tree.geometry.lods[0].parts) {
                const auto is_its_piece = [&](const Piece& piece) {
                    return piece.variant == variant &&
                           piece.forms.chain[0].mesh == part.forms->chain[0].mesh;
                };
                if (part.forms && std::ranges::any_of(prototypes.pieces, is_its_piece) &&
                    (copies == nullptr || part.copies() > copies->size()))
                    copies = part.placements.get();
            }
            if (copies == nullptr) continue;
            const CentreLines own = lines_of_variant(prototypes.group, variant);
            for (const Placement& copy : *copies) add_copy(lines, wood, own, copy);
        }
    }
    return lines;
}

}  // namespace tw
