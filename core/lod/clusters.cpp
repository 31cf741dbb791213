#include "core/lod/clusters.h"

#include <algorithm>
#include "core/base/jobs.h"

namespace tw {
namespace {

struct Bundle {
    Cluster elements;
    Vec3 centre;
    Vec3 axis;    // The longest.
    float error;  // How much flattening it would show.
};

// Power iteration. Where two axes are nearly equal, a blend of them serves as well as either.
Vec3 longest_axis(glm::mat3 spread) {
    for (int squaring = 0; squaring < 4; ++squaring) {
        spread /= std::max(spread[0][0] + spread[1][1] + spread[2][2], 1e-30F);
        spread *= spread;
    }
    int column = 0;
    for (int i = 1; i < 3; ++i) column = spread[i][i] > spread[column][column] ? i : column;
    return normalize_or(spread[column], kUp);
}

Bundle bundle_of(Cluster elements) {
    constexpr std::size_t kMostSamples = 600;
    const std::size_t stride = 1 + elements.size() / kMostSamples;
    const Vec3 origin = elements[0].centre;
    float area = 0;
    float weight = 0;
    Vec3 mean(0);
    glm::mat3 spread(0);
    for (std::size_t i = 0; i < elements.size(); i += stride) {
        const float own = std::max(elements[i].area, 1e-12F);
        const Vec3 offset = elements[i].centre - origin;
        area += own;
        weight += own * elements[i].weight;
        mean += own * offset;
        spread += glm::outerProduct(own * offset, offset);
    }
    mean /= area;
    spread = spread / area - glm::outerProduct(mean, mean);
    const float all = area * static_cast<float>(stride);
    const float variance = std::max(spread[0][0] + spread[1][1] + spread[2][2], 0.F);
    const float outline = 4 * variance + all / static_cast<float>(elements.size());
    const float shown = outline * (1 - std::exp(-all / outline));
    return {elements, origin + mean, longest_axis(spread),
            elements.size() < 2 ? -1 : shown * weight / area * std::sqrt(outline)};
}

std::array<Bundle, 2> halves_of(const Bundle& bundle) {
    const auto upper = std::ranges::partition(bundle.elements, [&](const CardElement& element) {
        return glm::dot(element.centre - bundle.centre, bundle.axis) < 0;
    });
    const std::size_t count = bundle.elements.size();
    const std::size_t lower =
        upper.empty() || upper.size() == count ? count / 2 : count - upper.size();
    return {bundle_of(bundle.elements.first(lower)), bundle_of(bundle.elements.subspan(lower))};
}

}  // namespace

std::vector<Cluster> cluster_elements(std::span<CardElement> elements, std::size_t most,
                                      const std::stop_token& stop) {
    if (elements.empty() || most == 0) return {};
    std::vector<Bundle> bundles{bundle_of(elements)};
    // Each round halves the worst few at once, on all threads.
    while (bundles.size() < most && !stop.stop_requested()) {
        std::ranges::stable_sort(bundles, std::greater(), &Bundle::error);
        const std::size_t count = bundles.size();
        std::size_t splits = std::min(most - count, 1 + count / 5);
        while (splits > 0 && bundles[splits - 1].error < 0) --splits;
        if (splits == 0) break;
        bundles.resize(count + splits);
        for_each_chunk(splits, 1, [&](Chunk one) {
            const std::array<Bundle, 2> halves = halves_of(bundles[one.index]);
            bundles[one.index] = halves[0];
            bundles[count + one.index] = halves[1];
        });
    }
    std::vector<Cluster> clusters(bundles.size());
    std::ranges::transform(bundles, clusters.begin(), &Bundle::elements);
    std::ranges::sort(clusters, {}, &Cluster::data);
    return clusters;
}

}  // namespace tw
