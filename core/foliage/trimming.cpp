#include "core/foliage/trimming.h"

#include <numeric>

#include "core/base/jobs.h"
#include "core/structure/environment/brush_cover.h"

namespace tw {
namespace {

// How many organs the brushes and an outline's picture want in place of each.
class Density {
public:
    Density(const Box& extent, const Document& document, const Environment& around)
        : around_(around),
          middle_(extent.centre()),
          strokes_(document.strokes),
          covers_(document.strokes.begin(), document.strokes.end()) {}

    void add(const Placement& organ, bool is_confined, Buffer<Placement>& out) const {
        const bool is_outlined = is_confined && (around_.front || around_.side);
        const Key draws = derive(organ.random_bits, 3);
        const int copies =
            covers_.empty() && !is_outlined
                ? 1
                : static_cast<int>(density_at(organ, is_outlined) + unit_field(draws, 0));
        for (int copy = 0; copy < copies; ++copy)
            out.push_back(copy == 0 ? organ : sister_of(organ, derive(draws, 0, copy)));
    }

private:
    float density_at(const Placement& organ, bool is_outlined) const {
        constexpr float kDensest = 6;
        const Vec3 middle = organ.position + unpack(organ.orientation) * middle_ * organ.size;
        float density = is_outlined ? around_.leafiness_at(middle) : 1;
        for (std::size_t i = 0; i < covers_.size(); ++i) {
            const float cover = covers_[i].at(middle);
            const float strength = strokes_[i].strength * smoothstep(0, 0.5F, cover);
            if ((strokes_[i].brush == Brush::prune || strokes_[i].brush == Brush::bar) && cover > 0)
                return 0;
            if (strokes_[i].brush == Brush::thin) density *= 1 - strength;
            if (strokes_[i].brush == Brush::thicken) density *= 1 + 3 * strength;
        }
        return std::min(density, kDensest);
    }

    // From the same bud. It falls when the first does.
    static Placement sister_of(Placement organ, Key draws) {
        const Quat swing = glm::angleAxis(kPi * signed_field(draws, 0), kUp);
        organ.orientation = pack(swing * unpack(organ.orientation) *
                                 glm::angleAxis(0.6F * signed_field(draws, 1), Vec3(1, 0, 0)));
        organ.random_bits ^= static_cast<std::uint32_t>(draws >> 48U);
        return organ;
    }

    const Environment& around_;
    Vec3 middle_;
    std::span<const Stroke> strokes_;
    std::vector<BrushCover> covers_;
};

// Turns and shrinks organs until they fit. Each step takes all that still need it, because the
// crown measures many points much faster than one.
class Fitter {
public:
    Fitter(const Box& extent, const Environment& around, bool has_crown, bool clears_ground)
        : around_(around),
          clears_ground_(clears_ground),
          has_crown_(has_crown),
          has_obstacles_(around.has_obstacles()),
          reach_(glm::length(glm::max(-extent.lower, extent.upper))) {
        // An organ seldom fills the corners of its box.
        const Vec3 half = extent.size() / 2.F;
        for (const Vec3 share : {Vec3(0, 0, 0.95F),
                                 {0.8F, 0, 0.3F},
                                 {-0.8F, 0, 0.3F},
                                 {0, 0.7F, 0.3F},
                                 {0, -0.7F, 0.3F},
                                 {0.7F, 0, 0.8F},
                                 {-0.7F, 0, 0.8F},
                                 {0.6F, 0, -0.6F},
                                 {-0.6F, 0, -0.6F}})
            probes_.push_back(extent.centre() + half * share);
        for (int point = 0; point < 18; ++point)
            hull_.push_back(extent.centre() +
                            half * Vec3(point % 3 - 1, point / 9 * 2 - 1, point / 3 % 3 - 1));
    }

    // Those that cannot be made to fit are left with a size of 0.
    [[gnu::flatten]] void fit(std::span<Placement> organs) const {
        std::vector<Trial> trials = near_the_edge(organs);
        settle(trials);
        Buffer<Vec4> feet;
        for (const Trial& trial : trials) feet.emplace_back(trial.foot, 0.2F * reach_ * trial.size);
        const Buffer<Vec3> outward = gradients_of(
            [&](std::span<const Vec3> points) { return trespasses(points, kHuge); }, feet);
        for (std::size_t i = 0; i < trials.size(); ++i) trials[i].outward = outward[i];
        for (const auto& [share, rise] :
             {std::pair(0.8F, 2.F), {0.9F, 0.25F}, {0.7F, 0.1F}, {0.55F, -0.1F}, {0.45F, -0.5F}}) {
            for (Trial& trial : trials) {
                trial.size = trial.organ->size * share;
                if (rise < 1) trial.rotation = turned(trial.own, trial.outward, rise);
            }
            settle(trials);
        }
        for (const Trial& trial : trials) trial.organ->size = 0;
    }

private:
    struct Trial {
        Placement* organ;
        Vec3 foot;
        float size;
        Quat own;
        Quat rotation;
        Vec3 outward;

        Vec3 placed(Vec3 point) const { return foot + rotation * point * size; }
    };

    // To lie along the surface, but for its rise out of that.
    static Quat turned(const Quat& own, Vec3 outward, float rise) {
        const Vec3 forward = own * Vec3(0, 0, 1);
        const Vec3 along =
            normalize_or(forward - outward * glm::dot(forward, outward), perpendicular(outward));
        return glm::normalize(Quat(forward, glm::normalize(along + outward * rise)) * own);
    }

    Buffer<float> outside_crown(std::span<const Vec3> points) const {
        return has_crown_ ? around_.crown_distances(points) : Buffer<float>(points.size(), -kHuge);
    }

    // How far each point is into where foliage may not be.
    Buffer<float> trespasses(std::span<const Vec3> points, float far) const {
        Buffer<float> depths = outside_crown(points);
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (clears_ground_)
                depths[i] = std::max(depths[i], -around_.ground_distance(points[i]));
            if (has_obstacles_)
                depths[i] = std::max(depths[i], -around_.obstacle_distance(points[i], far));
        }
        return depths;
    }

    std::vector<Trial> near_the_edge(std::span<Placement> organs) const {
        Buffer<Vec3> feet(organs.size());
        float largest = 0;
        for (std::size_t i = 0; i < organs.size(); ++i) {
            feet[i] = organs[i].position;
            largest = std::max(largest, organs[i].size);
        }
        const Buffer<float> depths = trespasses(feet, reach_ * largest);
        std::vector<Trial> trials;
        for (std::size_t i = 0; i < organs.size(); ++i) {
            Placement& organ = organs[i];
            if (depths[i] < -reach_ * organ.size) continue;
            const Quat own = unpack(organ.orientation);
            if (depths[i] > 0.5F * reach_ * organ.size)
                organ.size = 0;
            else
                trials.push_back({&organ, organ.position, organ.size, own, own});
        }
        return trials;
    }

    // With room to spare, as a thin wall could pass between two points.
    bool is_clear(const Trial& trial) const {
        const float reach = reach_ * trial.size;
        return !has_obstacles_ || around_.obstacle_distance(trial.foot, 2 * reach) > reach ||
               std::ranges::all_of(hull_, [&](Vec3 point) {
                   return around_.obstacle_distance(trial.placed(point), reach) > 0.2F * reach;
               });
    }

    // The trials that fit become their organs, and leave the list. Leaves may just show over a
    // clipped face, but must not touch a wall.
    void settle(std::vector<Trial>& trials) const {
        Buffer<std::uint32_t> within(trials.size());
        std::iota(within.begin(), within.end(), 0);
        Buffer<Vec3> points;
        for (const Vec3 probe : probes_) {
            points.resize(within.size());
            for (std::size_t i = 0; i < within.size(); ++i)
                points[i] = trials[within[i]].placed(probe);
            const Buffer<float> outside = outside_crown(points);
            std::size_t count = 0;
            for (std::size_t i = 0; i < points.size(); ++i) {
                within[count] = within[i];
                count += std::max(outside[i], -around_.ground_distance(points[i])) < 0 ? 1 : 0;
            }
            within.resize(count);
        }
        for (const std::uint32_t index : within) {
            Trial& trial = trials[index];
            if (!is_clear(trial)) continue;
            if (trial.size != trial.organ->size) trial.organ->orientation = pack(trial.rotation);
            std::exchange(trial.organ, nullptr)->size = trial.size;
        }
        std::erase_if(trials, [](const Trial& trial) { return trial.organ == nullptr; });
    }

    const Environment& around_;
    bool clears_ground_;
    bool has_crown_;
    bool has_obstacles_;
    float reach_;
    std::vector<Vec3> probes_;
    std::vector<Vec3> hull_;
};

}  // namespace

bool trims_foliage(const Document& document, const Environment& around) {
    return around.ground_normal || !document.strokes.empty();
}

Buffer<Placement> trimmed_foliage(const Buffer<Placement>& organs, const Box& extent,
                                  const Skeleton& tree, const Document& document,
                                  const Environment& around) {
    constexpr std::size_t kOrgansAChunk = 1024;
    const bool has_crown = around.has_crown();
    const Density density(extent, document, around);
    // The outer leaves of a rosette, a tuft or a mat rest on the ground.
    const bool clears_ground =
        !is_trunkless(document) || document.trunkless.habit == GrowthHabit::canes;
    const std::array fitters{Fitter(extent, around, false, clears_ground),
                             Fitter(extent, around, true, clears_ground)};
    std::vector<Buffer<Placement>> chunks(chunk_count(organs.size(), kOrgansAChunk));
    for_each_chunk(organs.size(), kOrgansAChunk, [&](Chunk chunk) {
        Buffer<Placement>& kept = chunks[chunk.index];
        kept.reserve(kOrgansAChunk);
        for (const bool is_confined : {false, true}) {
            const std::size_t first = kept.size();
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                if (is_confined ==
                    (has_crown && !tree.stems[anchor_stem(organs[i].anchor)].is_free))
                    density.add(organs[i], is_confined, kept);
            }
            fitters[is_confined ? 1 : 0].fit(std::span(kept).subspan(first));
        }
        std::erase_if(kept, [](const Placement& organ) { return organ.size == 0; });
    });
    return joined(chunks);
}

}  // namespace tw
