#include "core/wood/fused/socket.h"

#include "core/base/jobs.h"

#include <unordered_map>
#include <unordered_set>

namespace tw {
namespace {

constexpr float kMarginBeneath = 1.5F;  // A collar runs further down its host than a crotch.

using Loop = std::vector<std::uint32_t>;  // Of points.

std::uint64_t edge_key(std::uint32_t from, std::uint32_t to) {
    return std::uint64_t{from} << 32U | to;
}

template <class Visit>
void for_each_edge(const WoodFace& face, Visit visit) {
    for (int corner = 0; corner < face.count; ++corner)
        visit(face.corners[corner].point, face.corners[(corner + 1) % face.count].point);
}

// The host first, then any others whose feet are near enough to be in the way.
std::vector<std::pair<int, float>> neighbours_of(std::span<const Limb> limbs, int index) {
    const Limb& limb = limbs[index];
    const Limb& host = limbs[limb.host];
    const float host_radius = host.at(limb.host_arc).radius;
    std::vector<std::pair<int, float>> found{{limb.host, limb.host_arc}};
    for (int other = 0; other < index; ++other) {
        const Limb& own = limbs[other];
        const bool is_near = glm::distance(own.sections[0].position, limb.sections[0].position) <
                             2 * host_radius + 5 * (own.girth + limb.girth);
        if (other == host.host && limb.host_arc < 6 * limbs[other].girth) {
            found.emplace_back(other, host.host_arc);
        } else if (other != limb.host && own.host >= 0 && is_near) {
            found.emplace_back(other, 0);
        }
    }
    return found;
}

class SocketCutter {
public:
    SocketCutter(std::span<const Limb> limbs, int index, int columns, WoodSurface& surface)
        : limbs_(limbs),
          limb_(limbs[index]),
          neighbours_(neighbours_of(limbs, index)),
          columns_(columns),
          surface_(surface) {}

    // `gap` is in the limb's radii. It comes out of the first `obstacles` of its neighbours.
    std::optional<OpenSocket> open(float gap, std::size_t obstacles) {
        // Two limbs of one size part so gradually that the same gap would be far wider.
        const float host = limbs_[limb_.host].at(limb_.host_arc).radius;
        margin_ = gap * std::min(limb_.girth, host) *
                  (limb_.is_root ? 1 : mix(1.35F, 0.55F, saturate(limb_.girth / host)));
        socket_ = {std::vector<float>(columns_, -1), std::vector<Vec3>(columns_)};
        for_each_chunk(columns_, 8, [&](Chunk chunk) {
            for (std::size_t column = chunk.begin; column < chunk.end; ++column)
                follow_column(column, std::min(obstacles, neighbours_.size()));
        });
        if (std::ranges::min(socket_.starts) < 0) return std::nullopt;
        smooth_starts();
        mark_faces();
        const std::optional<Loop> rim = find_rim();
        if (!rim || !match_turns(*rim)) return std::nullopt;
        for (const std::size_t face : hole_) surface_.faces[face].count = 0;
        return socket_;
    }

private:
    // Its start stays negative if it never comes clear.
    void follow_column(std::size_t column, std::size_t obstacles) {
        const float turn = static_cast<float>(column) / static_cast<float>(columns_);
        const float farthest =
            std::min(0.95F * limb_.length(),
                     25 * (limbs_[limb_.host].at(limb_.host_arc).radius + limb_.girth));
        std::vector<LimbProbe> probes;
        for (const auto& [limb, arc] : std::span(neighbours_).first(obstacles))
            probes.emplace_back(limbs_[limb], arc);
        const float margin =
            margin_ * (limb_.is_root ? 1 : mix(kMarginBeneath, 0.9F, nearness_to_crotch(turn)));
        Vec3 crossing = limb_.point_at({turn, 0});
        Vec2 last(0, -margin);  // An arc, and the clearance there.
        for (float arc = 0; arc < farthest;
             arc += std::max({0.6F * margin_, 0.5F * (margin - last.y), farthest / 200})) {
            const Vec3 point = limb_.point_at({turn, arc});
            float clearance = kHuge;
            for (LimbProbe& probe : probes) clearance = std::min(clearance, probe.clearance(point));
            const auto arc_at = [&](float wanted) {
                return mix(last.x, arc, (wanted - last.y) / (clearance - last.y));
            };
            if (last.y < 0 && clearance >= 0) crossing = limb_.point_at({turn, arc_at(0)});
            if (clearance >= margin) {
                socket_.starts[column] = arc_at(margin);
                socket_.crossings[column] = crossing;
                return;
            }
            last = {arc, clearance};
        }
    }

    // A column that grazes another limb starts far later than its neighbours, which must follow.
    void smooth_starts() {
        const float steepest = 2.2F * kTau * limb_.girth / static_cast<float>(columns_);
        std::vector<float>& starts = socket_.starts;
        for (int step = 0; step < 2 * columns_; ++step) {
            const int ahead = step % columns_;
            const int behind = columns_ - 1 - ahead;
            starts[(ahead + 1) % columns_] =
                std::max(starts[(ahead + 1) % columns_], starts[ahead] - steepest);
            starts[behind] = std::max(starts[behind], starts[(behind + 1) % columns_] - steepest);
        }
    }

    void mark_faces() {
        Box zone;
        for (int column = 0; column < columns_; ++column) {
            zone.add(socket_.crossings[column]);
            zone.add(limb_.point_at({static_cast<float>(column) / static_cast<float>(columns_),
                                     socket_.starts[column]}));
        }
        zone = zone.grown(3.5F * margin_ + limb_.girth / 2);
        near_.clear();
        for (const auto& neighbour : neighbours_) {
            for (const FaceRun& run : surface_.runs[neighbour.first]) {
                if (run.bounds.overlaps(zone)) gather_faces(run, zone);
            }
        }
        LimbProbe probe(limb_, 0);
        std::unordered_map<std::uint32_t, bool> known;
        known.reserve(2 * near_.size());
        std::vector<std::size_t> marked;
        std::pair<float, std::size_t> seed(kHuge, 0);
        for (const std::size_t index : near_) {
            const WoodFace& face = surface_.faces[index];
            Vec3 middle(0);
            int covered = 0;
            for (const WoodCorner& corner : face.used()) {
                const Vec3 position = surface_.points[corner.point].position;
                middle += position / static_cast<float>(face.count);
                const auto [entry, is_new] = known.try_emplace(corner.point);
                if (is_new) entry->second = is_covered(corner.point, probe);
                covered += entry->second ? 1 : 0;
            }
            if (covered > 0) marked.push_back(index);
            seed = std::min(seed, {glm::distance(middle, socket_.crossings[0]), index});
        }
        hole_ = near_.empty() ? marked : joined_to(seed.second, marked);
    }

    // One that is not, but is near, joins the surround. A crotch is tighter than a collar.
    bool is_covered(std::uint32_t point, LimbProbe& probe) {
        constexpr float kMarginOfCrotch = 0.55F;
        const Vec3 position = surface_.points[point].position;
        if (probe.clearance(position) >= kMarginBeneath * margin_ + kRidgeReach * limb_.girth)
            return false;
        const auto [place, clearance] = probe.find(position);
        const float beyond =
            place.y -
            socket_.starts[static_cast<int>(place.x * static_cast<float>(columns_)) % columns_] -
            2 * margin_;
        const float distance =
            std::max(clearance - margin_ * (limb_.is_root ? 1
                                                          : mix(kMarginBeneath, kMarginOfCrotch,
                                                                nearness_to_crotch(place.x))),
                     beyond);
        if (distance >= 0) socket_.surround.push_back({point, place.x, distance});
        return distance < 0;
    }

    void gather_faces(const FaceRun& run, const Box& zone) {
        for (std::size_t index = run.first; index < run.end; ++index) {
            Box box;
            for (const WoodCorner& corner : surface_.faces[index].used())
                box.add(surface_.points[corner.point].position);
            if (box.overlaps(zone)) near_.push_back(index);
        }
    }

    std::vector<std::size_t> joined_to(std::size_t seed,
                                       std::span<const std::size_t> marked) const {
        std::unordered_map<std::uint64_t, std::size_t> by_edge;
        for (const std::size_t face : marked)
            for_each_edge(surface_.faces[face],
                          [&](auto from, auto to) { by_edge[edge_key(from, to)] = face; });
        std::vector<std::size_t> joined{seed};
        std::unordered_set<std::size_t> seen{seed};
        for (std::size_t next = 0; next < joined.size(); ++next) {
            for_each_edge(surface_.faces[joined[next]], [&](auto from, auto to) {
                if (const auto other = by_edge.find(edge_key(to, from));
                    other != by_edge.end() && seen.insert(other->second).second)
                    joined.push_back(other->second);
            });
        }
        return joined;
    }

    // Widens the hole over any pinch or island, until one simple loop bounds it.
    std::optional<Loop> find_rim() {
        constexpr int kMostRounds = 6;
        for (int round = 0; round < kMostRounds && !hole_.empty(); ++round) {
            std::unordered_set<std::uint32_t> faults;
            const Loop rim = longest_loop(faults);
            if (faults.empty()) return rim.size() < 3 ? std::nullopt : std::optional(rim);
            const std::unordered_set<std::size_t> taken(hole_.begin(), hole_.end());
            std::ranges::copy_if(near_, std::back_inserter(hole_), [&](std::size_t face) {
                return !taken.contains(face) &&
                       std::ranges::any_of(
                           surface_.faces[face].used(),
                           [&](const WoodCorner& corner) { return faults.contains(corner.point); });
            });
        }
        return std::nullopt;
    }

    // `faults` gets the points at which the hole touches itself, or else those of the other loops.
    Loop longest_loop(std::unordered_set<std::uint32_t>& faults) const {
        std::unordered_set<std::uint64_t> edges;
        for (const std::size_t face : hole_)
            for_each_edge(surface_.faces[face],
                          [&](auto from, auto to) { edges.insert(edge_key(from, to)); });
        std::unordered_map<std::uint32_t, std::uint32_t> next;
        Loop starts;
        for (const std::size_t face : hole_) {
            for_each_edge(surface_.faces[face], [&](auto from, auto to) {
                if (edges.contains(edge_key(to, from))) return;
                starts.push_back(from);
                if (!next.emplace(from, to).second) faults.insert(from);
            });
        }
        Loop longest;
        for (const std::uint32_t start : faults.empty() ? starts : Loop()) {
            Loop loop;
            for (auto step = next.extract(start); !step.empty(); step = next.extract(step.mapped()))
                loop.push_back(step.key());
            if (loop.size() > longest.size()) loop.swap(longest);
            faults.insert(loop.begin(), loop.end());
        }
        return longest;
    }

    // Gives each point of the rim its turn around the limb, evened out so that they rise.
    bool match_turns(const Loop& loop) {
        const std::size_t count = loop.size();
        std::vector<float> turns;
        LimbProbe probe(limb_, 0);
        for (const std::uint32_t point : loop) {
            const float turn = probe.find(surface_.points[point].position).place.x;
            turns.push_back(turns.empty() ? turn : turn + std::round(turns.back() - turn));
        }
        if (std::round(turns.back() - turns[0] + 0.4F / static_cast<float>(count)) != 1 &&
            count > 8)
            return false;
        const auto turn_at = [&](std::size_t i) {
            return turns[i % count] + std::floor(static_cast<float>(i) / static_cast<float>(count));
        };
        std::vector<float> risen{0};
        for (std::size_t i = count; i < 2 * count; ++i)
            risen.push_back(risen.back() + std::max(turn_at(i + 2) - turn_at(i - 1), 0.F) +
                            0.5F / static_cast<float>(count));
        float shift = 0;
        for (std::size_t i = 0; i < count; ++i)
            shift += (turns[i] - risen[i] / risen.back()) / static_cast<float>(count);
        for (std::size_t i = 0; i < count; ++i)
            socket_.rim.push_back({loop[i], glm::fract(risen[i] / risen.back() + shift)});
        std::ranges::rotate(socket_.rim,
                            std::ranges::min_element(socket_.rim, {}, &RimPoint::turn));
        return true;
    }

    std::span<const Limb> limbs_;
    const Limb& limb_;
    std::vector<std::pair<int, float>> neighbours_;  // Each with an arc near the limb's foot.
    int columns_;
    WoodSurface& surface_;
    float margin_ = 0;
    OpenSocket socket_;
    std::vector<std::size_t> near_;  // Both are faces.
    std::vector<std::size_t> hole_;
};

}  // namespace

std::optional<OpenSocket> open_socket(std::span<const Limb> limbs, int index, int columns,
                                      WoodSurface& surface) {
    constexpr std::size_t kAll = 12;
    SocketCutter cutter(limbs, index, columns, surface);
    // A root runs into its buttress in a long curve.
    if (std::optional<OpenSocket> socket =
            limbs[index].is_root ? cutter.open(0.5F, 1) : std::nullopt)
        return socket;
    for (const auto& [gap, obstacles] :
         {std::pair{0.42F, kAll}, {0.2F, kAll}, {0.25F, 1}, {0.1F, 1}}) {
        if (std::optional<OpenSocket> socket = cutter.open(gap, obstacles)) return socket;
    }
    return std::nullopt;
}

}  // namespace tw
