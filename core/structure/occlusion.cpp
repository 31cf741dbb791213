#include "core/structure/occlusion.h"

#include "core/base/image/image.h"
#include "core/base/jobs.h"
#include "core/structure/light_field.h"

namespace tw {
namespace {

constexpr int kShadeSide = Occlusion::kSide;
constexpr std::array<int, 3> kStride{1, kShadeSide, kShadeSide* kShadeSide};
constexpr std::size_t kCells = std::size_t{kShadeSide} * kShadeSide * kShadeSide;
constexpr std::size_t kMostSamples = 20000;

using Volume = std::vector<float>;

// The lowest levels' stems, level by level. The last twigs block next to nothing.
std::vector<const Stem*> main_stems(const Skeleton& tree) {
    std::vector<const Stem*> stems(tree.stems.size());
    std::ranges::transform(tree.stems, stems.begin(), [](const Stem& stem) { return &stem; });
    const auto level_of = [](const Stem* stem) { return stem->level; };
    if (!std::ranges::is_sorted(stems, {}, level_of)) std::ranges::stable_sort(stems, {}, level_of);
    stems.resize(std::min(stems.size(), kMostSamples / 10));
    return stems;
}

int cell_of(Vec3 position, const Box& box, Vec3 per_metre) {
    const glm::ivec3 cell = glm::clamp((position - box.lower) * per_metre, 0.F, kShadeSide - 1.F);
    return cell.x + kShadeSide * (cell.y + kShadeSide * cell.z);
}

// A frond or a rosette spans many cells, so some of its triangles stand for it. Calls
// `add(position, area)`.
template <class Add>
void spread_over_cells(const Part& part, float cover, Add add) {
    constexpr std::size_t kMostTriangles = 4000;
    const Mesh& mesh = *part.mesh;
    const std::size_t stride = (part.triangle_count() / kMostTriangles) | 1U;
    for (std::size_t index = stride / 2; index < part.triangle_count(); index += stride) {
        const Placement& copy = (*part.placements)[index / mesh.triangle_count()];
        const auto at = [&](std::size_t corner) {
            return mesh.vertices[mesh.index(index % mesh.triangle_count() * 3 + corner)].position *
                   copy.size;
        };
        add(copy.position + unpack(copy.orientation) * ((at(0) + at(1) + at(2)) / 3.F),
            glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) * cover *
                static_cast<float>(stride) / 4);
    }
}

// The area in each cell that blocks light, averaged over directions.
Volume blocking_areas(const Skeleton& tree, std::span<const Part> parts,
                      std::span<const Material> materials, const Box& box) {
    Volume areas(kCells);
    const Vec3 per_metre = static_cast<float>(kShadeSide) / box.size();
    const auto add = [&](Vec3 position, float area) {
        areas[cell_of(position, box, per_metre)] += area;
    };
    for (const Part& part : parts) {
        for (std::size_t i = 0; part.kind == PartKind::clumps && i < part.mesh->index_count();
             i += 3) {
            const auto at = [&](std::size_t corner) {
                return part.mesh->vertices[part.mesh->index(i + corner)].position;
            };
            add((at(0) + at(1) + at(2)) / 3.F,
                glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 12);
        }
        if (!part.placements) continue;
        const std::size_t stride = 1 + part.placements->size() / kMostSamples;
        const float leaf_cover = coverage(materials[part.material].colour->mips.back());
        constexpr float kLargeFrom = 4;  // Cells from its foot to its end.
        if (part.forms && part.forms->reach * std::min(per_metre.x, per_metre.y) > kLargeFrom) {
            spread_over_cells(part, leaf_cover, add);
            continue;
        }
        const float area = part.mesh->area() * leaf_cover * static_cast<float>(stride) / 2;
        const Vec3 middle = part.mesh->bounds().centre();
        for (std::size_t i = 0; i < part.placements->size(); i += stride) {
            const Placement& leaf = (*part.placements)[i];
            add(leaf.position + unpack(leaf.orientation) * middle * leaf.size,
                area * square(leaf.size));
        }
    }
    for (const Stem* stem : main_stems(tree)) {
        const std::span<const Node> nodes = tree.nodes_of(*stem);
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const float length = nodes[i].arc - nodes[i - 1].arc;
            const int steps =
                1 + static_cast<int>(std::min(length * per_metre.y, float{kShadeSide}));
            for (int step = 0; step < steps; ++step) {
                const float t = (static_cast<float>(step) + 0.5F) / static_cast<float>(steps);
                add(mix(nodes[i - 1].position, nodes[i].position, t),
                    nodes[i].radius * length / static_cast<float>(steps));
            }
        }
    }
    return areas;
}

// The sky that each cell sees through one face of the box, which is turned to be the field's top.
Volume sweep(const Volume& areas, Vec3 cell_size, int axis, bool from_far_side) {
    constexpr float kOpacity = 0.7F;  // Leaves pass some light on.
    constexpr int kMargin = 1;
    const float per_area = kOpacity * cell_size[axis] / (cell_size.x * cell_size.y * cell_size.z);
    LightField field;
    field.reset({kShadeSide + 2 * kMargin, kShadeSide, kShadeSide + 2 * kMargin});
    const auto for_each_pair = [&](auto visit) {
        for (int y = 0; y < kShadeSide; ++y) {
            for (int z = 0; z < kShadeSide; ++z) {
                const int own = (from_far_side ? y : kShadeSide - 1 - y) * kStride[axis] +
                                z * kStride[(axis + 2) % 3];
                for (int x = 0; x < kShadeSide; ++x)
                    visit(own + x * kStride[(axis + 1) % 3],
                          field.index_of({x + kMargin, y, z + kMargin}));
            }
        }
    };
    for_each_pair([&](int own, int cell) { field.passed[cell] = 1 / (1 + areas[own] * per_area); });
    field.shine_down(1);
    Volume seen(kCells);
    for_each_pair([&](int own, int cell) { seen[own] = field.light[cell]; });
    return seen;
}

std::vector<Blob> blobs_under(const Skeleton& tree, const Volume& areas, const Box& box) {
    constexpr int kCellsABlob = 3;
    constexpr int kBlobsASide = kShadeSide / kCellsABlob;
    const Vec2 size = Vec2(box.size().x, box.size().z) / static_cast<float>(kBlobsASide);
    Grid<float> columns(kBlobsASide, kBlobsASide);
    for (int cell = 0; cell < static_cast<int>(kCells); ++cell) {
        columns.at(cell % kShadeSide / kCellsABlob, cell / kStride[2] / kCellsABlob) += areas[cell];
    }
    std::vector<Blob> blobs;
    for (int i = 0; i < kBlobsASide * kBlobsASide; ++i) {
        const float darkness = 1 - std::exp(-columns.cells[i] / (size.x * size.y));
        const Vec2 centre = Vec2(box.lower.x, box.lower.z) +
                            (Vec2(glm::ivec2(i % kBlobsASide, i / kBlobsASide)) + 0.5F) * size;
        if (darkness > 0.02F)
            blobs.push_back({centre, 1.4F * std::max(size.x, size.y), 0.5F * darkness});
    }
    for (const Stem& stem : tree.stems) {
        const Node& foot = tree.nodes[stem.first_node];
        if (stem.parent == kNoStem)
            blobs.push_back({{foot.position.x, foot.position.z}, 4 * foot.radius, 0.6F});
    }
    return blobs;
}

Occlusion occlusion_of(const Volume& areas, const Box& box) {
    constexpr float kOfTop = 0.4F;  // Its share of the sky, and that of each side.
    constexpr float kOfSide = 0.15F;
    Occlusion occlusion{.box = box};
    constexpr std::array kAxes{1, 0, 0, 2, 2};
    std::array<Volume, kAxes.size()> seen;
    for_each_chunk(seen.size(), 1, [&](Chunk way) {
        seen[way.index] = sweep(areas, occlusion.box.size() / float{kShadeSide}, kAxes[way.index],
                                way.index == 0 || way.index % 2 == 1);
    });
    occlusion.cells.resize(kCells);
    for (std::size_t i = 0; i < kCells; ++i) {
        const float around = seen[1][i] + seen[2][i] + seen[3][i] + seen[4][i];
        occlusion.cells[i] = {to_byte(kOfTop * seen[0][i] + kOfSide * around), to_byte(seen[0][i]),
                              to_byte(0.5F + (seen[1][i] - seen[2][i]) / 2),
                              to_byte(0.5F + (seen[3][i] - seen[4][i]) / 2)};
    }
    return occlusion;
}

}  // namespace

float Occlusion::smooth_openness_at(Vec3 point) const {
    const Vec3 place = glm::clamp((point - box.lower) / box.size() * float{kShadeSide} - 0.5F, 0.F,
                                  kShadeSide - 1.001F);
    float sum = 0;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 cell =
            glm::ivec3(place) + glm::ivec3(corner % 2, corner / 2 % 2, corner / 4);
        const Vec3 nearness = 1.F - glm::abs(place - Vec3(cell));
        sum += nearness.x * nearness.y * nearness.z *
               to_unit(cells[cell.x + kShadeSide * (cell.y + kShadeSide * cell.z)][0]);
    }
    return sum;
}

Occlusion shade_among(std::span<const std::pair<const Buffer<Placement>*, float>> organs,
                      const Box& bounds) {
    const Box box = bounds.grown(0.05F * bounds.radius() + 1e-4F);
    const Vec3 per_metre = static_cast<float>(kShadeSide) / box.size();
    Volume areas(kCells);
    for (const auto& [placements, area] : organs) {
        for (const Placement& organ : *placements)
            areas[cell_of(organ.position, box, per_metre)] += area * square(organ.size);
    }
    return occlusion_of(areas, box);
}

Occlusion measure_occlusion(const Skeleton& tree, std::span<const Part> parts, const Box& bounds,
                            std::span<const Material> materials) {
    // The margin lets the shade on the ground fade out before the box ends.
    const float margin = 0.3F * bounds.radius();
    const Box box{bounds.lower - Vec3(margin, 0, margin),
                  bounds.upper + margin * Vec3(1, 0.05F, 1)};
    const Volume areas = blocking_areas(tree, parts, materials, box);
    Occlusion occlusion = occlusion_of(areas, box);
    occlusion.blobs = blobs_under(tree, areas, box);
    return occlusion;
}

}  // namespace tw
