#include "core/foliage/trimming.h"

#include "core/base/jobs.h"
#include "core/environment/brush_cover.h"

namespace tw {
namespace {

class Trimmer {
public:
    Trimmer(const Box& extent, const Document& document, const Environment& around, bool has_crown)
        : around_(around),
          has_crown_(has_crown),
          middle_(extent.centre()),
          strokes_(document.strokes),
          covers_(document.strokes.begin(), document.strokes.end()) {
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
            probes_.push_back(middle_ + half * share);
        for (int point = 0; point < 18; ++point)
            hull_.push_back(middle_ +
                            half * Vec3(point % 3 - 1, point / 9 * 2 - 1, point / 3 % 3 - 1));
        reach_ = glm::length(glm::max(-extent.lower, extent.upper));
    }

    void add(Placement organ, Buffer<Placement>& out) const {
        const Key draws = derive(organ.random_bits, 3);
        const int copies = covers_.empty() && !has_crown_
                               ? 1
                               : static_cast<int>(density_at(organ) + unit_field(draws, 0));
        for (int copy = 0; copy < copies; ++copy) {
            if (Placement own = copy == 0 ? organ : sister_of(organ, derive(draws, 0, copy));
                fit(own))
                out.push_back(own);
        }
    }

private:
    float density_at(const Placement& organ) const {
        constexpr float kDensest = 6;
        const Vec3 middle = organ.position + unpack(organ.orientation) * middle_ * organ.size;
        float density = has_crown_ ? around_.leafiness_at(middle) : 1;
        for (std::size_t i = 0; i < covers_.size(); ++i) {
            const float cover = covers_[i].at(middle);
            const float strength = strokes_[i].strength * smoothstep(0, 0.5F, cover);
            if (strokes_[i].brush == Brush::prune && cover > 0) return 0;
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

    // How far a point is into where foliage may not be.
    float trespass(Vec3 point, float far) const {
        const float blocked =
            -std::min(around_.obstacle_distance(point, far), around_.ground_distance(point));
        return has_crown_ ? std::max(blocked, around_.crown_distance(point)) : blocked;
    }

    bool fits(const Placement& organ, const Quat& rotation) const {
        const float reach = reach_ * organ.size;
        const auto placed = [&](Vec3 point) {
            return organ.position + rotation * point * organ.size;
        };
        const auto is_within = [&](Vec3 point) {
            return around_.ground_distance(point) > 0 &&
                   (!has_crown_ || around_.is_in_crown(point));
        };
        // With room to spare, as a thin wall could pass between two points.
        const auto is_clear = [&](Vec3 point) {
            return around_.obstacle_distance(point, reach) > 0.2F * reach;
        };
        // Leaves may just show over a clipped face, but must not touch a wall.
        return std::ranges::all_of(probes_, is_within, placed) &&
               (around_.obstacle_distance(organ.position, 2 * reach) > reach ||
                std::ranges::all_of(hull_, is_clear, placed));
    }

    bool fit(Placement& organ) const {
        const float reach = reach_ * organ.size;
        const float at_foot = trespass(organ.position, reach);
        if (at_foot < -reach) return true;
        if (at_foot > 0.5F * reach) return false;
        const Quat own = unpack(organ.orientation);
        if (fits(organ, own)) return true;
        const Vec3 outward = gradient_of([&](Vec3 point) { return trespass(point, kHuge); },
                                         organ.position, 0.2F * reach);
        const Vec3 forward = own * Vec3(0, 0, 1);
        const Vec3 along =
            normalize_or(forward - outward * glm::dot(forward, outward), perpendicular(outward));
        const float size = organ.size;
        for (const auto& [share, rise] :
             {std::pair(0.8F, 2.F), {0.9F, 0.25F}, {0.7F, 0.1F}, {0.55F, -0.1F}, {0.45F, -0.5F}}) {
            const Quat turned =
                rise > 1
                    ? own
                    : glm::normalize(Quat(forward, glm::normalize(along + outward * rise)) * own);
            organ.size = size * share;
            organ.orientation = pack(turned);
            if (fits(organ, turned)) return true;
        }
        return false;
    }

    const Environment& around_;
    bool has_crown_;
    Vec3 middle_;
    std::span<const Stroke> strokes_;
    std::vector<BrushCover> covers_;
    std::vector<Vec3> probes_;
    std::vector<Vec3> hull_;
    float reach_;
};

}  // namespace

bool trims_foliage(const Document& document, const Environment& around) {
    return around.ground_normal || !document.strokes.empty();
}

Buffer<Placement> trimmed_foliage(const Buffer<Placement>& organs, const Box& extent,
                                  const Skeleton& tree, const Document& document,
                                  const Environment& around) {
    constexpr std::size_t kOrgansAChunk = 512;
    const Trimmer confined(extent, document, around, around.has_crown());
    const Trimmer free(extent, document, around, false);
    std::vector<Buffer<Placement>> chunks(chunk_count(organs.size(), kOrgansAChunk));
    for_each_chunk(organs.size(), kOrgansAChunk, [&](Chunk chunk) {
        chunks[chunk.index].reserve(kOrgansAChunk);
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            (tree.stems[anchor_stem(organs[i].anchor)].is_free ? free : confined)
                .add(organs[i], chunks[chunk.index]);
    });
    return joined(chunks);
}

}  // namespace tw
