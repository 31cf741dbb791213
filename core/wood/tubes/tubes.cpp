#include "core/wood/tubes/tubes.h"

#include <numeric>

#include "core/base/jobs.h"
#include "core/base/lanes.h"
#include "core/wood/tubes/tube_vertices.h"

namespace tw {
namespace {

// The chunk's stems that have tubes, with those of like shape together. A counting sort.
std::vector<std::uint32_t> by_shape(const BarkPlan& plan, Chunk chunk) {
    constexpr std::uint32_t kKinds = 24;
    const auto shape = [&](std::size_t stem) {
        const StemPlan& tube = plan.stems[stem];
        return std::min<std::uint32_t>(tube.sides, kKinds - 1) * kKinds +
               std::min(tube.ring_count, kKinds - 1);
    };
    std::array<std::uint16_t, std::size_t{kKinds} * kKinds> ends{};
    for (std::size_t stem = chunk.begin; stem < chunk.end; ++stem) ++ends[shape(stem)];
    ends[0] = 0;
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::uint32_t> stems(ends.back());
    for (std::size_t stem = chunk.end; stem-- > chunk.begin;) {
        if (shape(stem) > 0) stems[--ends[shape(stem)]] = stem;
    }
    return stems;
}

// The triangles of a tube, counted from its first vertex. They are kept for the next tube with as
// many sides.
class TrianglePattern {
public:
    template <class Index>
    void write(const StemPlan& tube, Index* out) {
        if (tube.sides != sides_) start(tube.sides);
        const std::size_t open = tube.index_count() - last_cap_.size();
        const std::size_t band = 2 * last_cap_.size();
        while (open_.size() < open) {
            const std::size_t end = open_.size();
            open_.resize(end + band);
            for (std::size_t i = end; i < end + band; ++i) open_[i] = open_[i - band] + sides_ + 1;
        }
        const auto copy = [](std::span<const std::uint32_t> offsets, std::uint32_t first,
                             Index* to) {
            for (const std::uint32_t offset : offsets) *to++ = static_cast<Index>(first + offset);
        };
        copy({open_.data(), open}, tube.first_vertex, out);
        copy(last_cap_, tube.first_vertex + tube.vertex_count() - 2 * sides_ - 1, out + open);
    }

private:
    void start(std::uint32_t sides) {
        sides_ = sides;
        open_.resize(std::size_t{9} * sides);
        last_cap_.resize(std::size_t{3} * sides);
        auto first_cap = open_.begin();
        auto band = first_cap + std::ssize(last_cap_);
        auto last_cap = last_cap_.begin();
        for (std::uint32_t i = 0; i < sides; ++i) {
            const std::uint32_t above = i + sides + 1;
            for (const std::uint32_t corner : {i, above, above - 1}) *first_cap++ = corner;
            for (const std::uint32_t corner : {i, i + 1, above, i + 1, above + 1, above})
                *band++ = sides + corner;
            for (const std::uint32_t corner : {i, i + 1, above}) *last_cap++ = corner;
        }
    }

    std::uint32_t sides_ = 0;
    Buffer<std::uint32_t> open_;  // The first cap, then at least one band.
    Buffer<std::uint32_t> last_cap_;
};

void write_triangles(const BarkPlan& plan, std::span<const std::uint32_t> stems, Mesh& old_bark,
                     Mesh& twigs) {
    TrianglePattern pattern;
    for (const std::uint32_t stem : stems) {
        const StemPlan& tube = plan.stems[stem];
        (tube.mesh() == 1 ? twigs : old_bark).write_indices([&](auto* indices) {
            pattern.write(tube, indices + tube.first_index);
        });
    }
}

// Nothing grows on a twig, and there are too many for more than this.
void age_twig(const BarkPlan& plan, const BarkWeather& weather, std::uint32_t index,
              Vertex* vertices) {
    const int sides = plan.stems[index].sides;
    const std::span<const Ring> rings = plan.rings_of(index);
    for (std::size_t i = 0; i + 1 < rings.size(); ++i) {
        Vertex aged{};
        set_weathering(aged,
                       {.other = weather.maturity_at(rings[std::max<std::size_t>(i, 1)].radius)});
        if (weathering_of(aged).other == 0) return;
        for (int side = i == 0 ? 1 : 0; side <= sides; ++side)
            (vertices++)->tangent[3] = aged.tangent[3];
    }
}

void weather_tube(const Skeleton& tree, const BarkPlan& plan, const BarkWeather& weather,
                  std::uint32_t index, Vertex* vertices) {
    constexpr float kShadeOfCrotch = 0.75F;
    const Stem& stem = tree.stems[index];
    const StemPlan& tube = plan.stems[index];
    const std::span<const Ring> rings = plan.rings_of(index);
    const Vec3 crotch = tube.collar_end > 0 && !stem.is_fork
                            ? direction_at(tree.nodes_of(tree.stems[stem.parent]), stem.attachment)
                            : Vec3(0);
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const bool is_point = i == 0 || i + 1 == rings.size();
        const Ring& ring = rings[i];
        const BarkSite site =
            weather.site_at(ring.position, i == 0 ? rings[1].radius : ring.radius, stem);
        const float in_collar =
            kShadeOfCrotch * saturate(1 - square(ring.arc / std::max(tube.collar_end, 1e-9F)));
        for (int side = is_point ? 1 : 0; side <= tube.sides; ++side, ++vertices) {
            const Vec3 normal =
                Vec3(vertices->normal[0], vertices->normal[1], vertices->normal[2]) / 127.F;
            Weathering own = weather.on(site, normal);
            own.other = site.age.other_than(tube.bark);
            own.shade = std::max(own.shade, in_collar * glm::dot(normal, crotch));
            set_weathering(*vertices, own);
        }
    }
}

}  // namespace

void write_tubes(const Skeleton& tree, const BarkPlan& plan, const BarkOptions& options,
                 Mesh& old_bark, Mesh& twigs) {
    assert(plan.stems.size() == tree.stems.size());
    old_bark.resize(plan.totals[0].vertices, plan.totals[0].indices);
    twigs.resize(plan.totals[1].vertices, plan.totals[1].indices);
    for_each_chunk(tree.stems.size(), BarkPlan::kChunk, [&](Chunk chunk) {
        const std::vector<std::uint32_t> stems = by_shape(plan, chunk);
        write_tube_vertices(tree, plan, options, stems,
                            {old_bark.vertices.data(), twigs.vertices.data()});
        vectorised<write_triangles>(plan, stems, old_bark, twigs);
        if (const std::optional<BarkWeather>& weather = options.weather) {
            for (const std::uint32_t stem : stems) {
                const StemPlan& tube = plan.stems[stem];
                tube.bark == Bark::twig
                    ? age_twig(plan, *weather, stem, &twigs.vertices[tube.first_vertex])
                    : weather_tube(tree, plan, *weather, stem,
                                   &old_bark.vertices[tube.first_vertex]);
            }
        }
    });
}

}  // namespace tw
