#include "render/draw_order.h"

#include <map>
#include <numeric>

#include "core/base/jobs.h"

namespace tw {
namespace {

// A counting sort, as the order need only be rough.
std::vector<std::uint32_t> order_by(std::span<const float> distances) {
    constexpr int kSlabs = 256;
    if (distances.empty()) return {};
    const float least = std::ranges::min(distances);
    const float most = std::ranges::max(distances);
    const float slabs_a_metre = (kSlabs - 1) / std::max(most - least, 1e-6F);
    const auto slab_of = [&](float distance) {
        return static_cast<std::size_t>((distance - least) * slabs_a_metre);
    };
    std::array<std::uint32_t, kSlabs> starts{};
    for (const float distance : distances) ++starts.at(slab_of(distance));
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    std::vector<std::uint32_t> order(distances.size());
    for (std::uint32_t item = 0; item < order.size(); ++item)
        order[starts.at(slab_of(distances[item]))++] = item;
    return order;
}

std::shared_ptr<const Buffer<Placement>> sorted(const Buffer<Placement>& copies, Vec3 eye) {
    std::vector<float> distances(copies.size());
    std::ranges::transform(copies, distances.begin(), [&](const Placement& copy) {
        return glm::distance(copy.position, eye);
    });
    auto result = std::make_shared<Buffer<Placement>>(copies.size());
    std::ranges::transform(order_by(distances), result->begin(),
                           [&](std::uint32_t copy) { return copies[copy]; });
    return result;
}

// A card's triangles all start at one corner, and so stay together.
std::shared_ptr<const Mesh> sorted(const Mesh& cards, Vec3 eye) {
    std::vector<float> distances(cards.triangle_count());
    for (std::size_t triangle = 0; triangle < distances.size(); ++triangle)
        distances[triangle] =
            glm::distance(cards.vertices[cards.index(3 * triangle)].position, eye);
    std::vector<std::uint32_t> indices;
    indices.reserve(cards.index_count());
    for (const std::size_t triangle : order_by(distances)) {
        for (std::size_t corner = 0; corner < 3; ++corner)
            indices.push_back(cards.index(3 * triangle + corner));
    }
    return std::make_shared<Mesh>(cards.vertices, indices);
}

void sort_foliage(Batch& lone, Vec3 eye) {
    const Instance& at = lone.instances->front();
    const Vec3 own_eye = glm::conjugate(at.rotation()) * (eye - at.position) / at.scale;
    for_each_chunk(lone.parts.size(), 1, [&](Chunk one) {
        Part& part = lone.parts[one.index];
        if (part.placements) part.placements = sorted(*part.placements, own_eye);
        if (part.kind == PartKind::cards && !part.placements)
            part.mesh = sorted(*part.mesh, own_eye);
    });
    std::ranges::stable_partition(lone.parts, &Part::is_foliage);
}

}  // namespace

std::vector<Batch> nearest_first(std::span<const Batch> batches, Vec3 eye) {
    // Trees within a tenth of one distance hardly hide each other, and share a batch.
    constexpr float kBandsADoubling = 8;
    // Each tree that is sorted has its own copy of its foliage.
    constexpr std::size_t kMostSortedBytes = std::size_t{64} << 20U;
    std::map<std::pair<int, const Batch*>, std::vector<Instance>> bands;
    for (const Batch& batch : batches) {
        for (const Instance& tree : *batch.instances) {
            const float distance = std::max(glm::distance(tree.position, eye), 1e-6F);
            bands[{round_to_int(kBandsADoubling * std::log2(distance)), &batch}].push_back(tree);
        }
    }
    std::vector<Batch> ordered;
    const auto add = [&](const Batch& batch, std::vector<Instance> trees) -> Batch& {
        ordered.emplace_back(batch).instances =
            std::make_shared<std::vector<Instance>>(std::move(trees));
        return ordered.back();
    };
    std::size_t bytes = 0;
    for (auto& [band, trees] : bands) {
        const Batch& batch = *band.second;
        std::size_t own_bytes = 0;
        for (const Part& part : batch.parts) {
            if (part.placements) own_bytes += part.copies() * sizeof(Placement);
            if (part.kind == PartKind::cards)
                own_bytes += part.mesh->vertices.size() * sizeof(Vertex);
        }
        bytes += own_bytes * trees.size();
        if (own_bytes == 0 || bytes > kMostSortedBytes) {
            add(batch, std::move(trees));
            continue;
        }
        for (const Instance& tree : trees) sort_foliage(add(batch, {tree}), eye);
    }
    return ordered;
}

}  // namespace tw
