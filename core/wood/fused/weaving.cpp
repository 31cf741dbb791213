#include "core/wood/fused/weaving.h"

#include "core/wood/fused/limb_ends.h"
#include "core/wood/fused/union.h"

namespace tw {
namespace {

class LimbWeaver {
public:
    LimbWeaver(std::span<const Limb> limbs, int index, const Weave& weave, WoodSurface& surface)
        : limbs_(limbs),
          index_(index),
          limb_(limbs[index]),
          weave_(weave),
          layer_(limb_, index, weave.layout, surface) {}

    void weave() {
        const float start =
            limb_.host < 0
                ? 0
                : std::min(1.5F * limbs_[limb_.host].at(limb_.host_arc).radius, limb_.length() / 2);
        const float edge = std::min({edge_at(start), edge_at(start / 2), edge_at(1.5F * start)});
        const int columns = sides_at(start, edge);
        const std::optional<OpenSocket> socket =
            limb_.host < 0 || !weave_.joins_limbs
                ? std::nullopt
                : open_socket(limbs_, index_, columns, layer_.surface);
        if (socket) {
            grow_union(*socket,
                       {edge, step_for(edge), weave_.collar, !weave_.layout.is_regular, limbs_},
                       layer_);
            level_off(socket->starts, edge);
        } else {
            layer_.surface.loose_limbs += limb_.host < 0 ? 0 : 1;
            layer_.ring = layer_.ring_at(columns, 0, edge);
            close_foot(layer_);
        }
        run_to_tip();
        close_tip(layer_, edge_at(limb_.length()));
    }

private:
    float edge_at(float arc) const {
        constexpr float kEdgeAtScar = 1.F / 16;  // These two are in the limb's radii there.
        constexpr float kScarReach = 1.3F;
        constexpr float kCoarsening = 0.3F;   // For each metre beyond that.
        constexpr float kFinestInLod = 0.3F;  // Of the usual edge, so that it yields to a budget.
        float edge = weave_.edge_at(limb_.at(arc));
        const float finest = weave_.is_full_detail ? 0 : kFinestInLod * edge;
        for (const float scar : limb_.fine_arcs) {
            const float radius = limb_.at(scar).radius;
            const float beyond = std::max(std::abs(arc - scar) - kScarReach * radius, 0.F);
            edge = std::min(edge, std::max(kEdgeAtScar * radius, finest) + kCoarsening * beyond);
        }
        return edge;
    }
    int sides_at(float arc, float edge) const {
        constexpr float kMostSides = 700;
        constexpr float kLeastSidesInFocus = 9;
        const Section section = limb_.at(arc);
        const bool is_seen =
            weave_.focus != nullptr && weave_.focus->pixel_at(section.position, 0) < section.radius;
        const auto least = static_cast<float>(limb_.end == LimbEnd::tip ? weave_.least_sides
                                                                        : weave_.least_cut_sides);
        return static_cast<int>(
            std::clamp(kTau * std::min(section.radius, 1.3F * limb_.girth) / edge,
                       std::max(least, is_seen ? kLeastSidesInFocus : 0), kMostSides));
    }
    float step_for(float edge) const {
        constexpr float kMostRings = 5000;
        return std::max(weave_.stretch * edge, limb_.length() / kMostRings);
    }

    // The furthest arc, up to `to`, that one straight piece can reach with the limb's line inside
    // it. Twigs and shoots start on that line, and would hang in the air beside a cut corner.
    float straight_until(float to, float edge) const {
        constexpr float kMostStray = 0.8F;         // In radii.
        constexpr float kMostStrayInFocus = 0.1F;  // In edges.
        const auto index_after = [&](float arc) {
            return std::ranges::upper_bound(limb_.sections, arc, {}, &Section::arc);
        };
        const Vec3 start = limb_.at(arc_).position;
        const float most = weave_.focus != nullptr ? kMostStrayInFocus * edge : kHuge;
        const auto first = index_after(arc_);
        for (auto end = index_after(to); end > first; to = (--end)->arc) {
            const Vec3 run = limb_.at(to).position - start;
            const auto strays = [&](const Section& own) {
                const Vec3 offset = own.position - start;
                const float t = saturate(glm::dot(offset, run) / (glm::dot(run, run) + 1e-20F));
                return glm::distance(offset, run * t) > std::min(kMostStray * own.radius, most);
            };
            if (std::none_of(first, end, strays)) break;
        }
        return to;
    }

    // From the slanted ring at the union to one that is square to the limb.
    void level_off(const std::vector<float>& starts, float edge) {
        constexpr int kMostRings = 300;
        const auto [first, last] = std::ranges::minmax(starts);
        const float step = step_for(edge);
        arc_ = std::min(last + 0.35F * (last - first) + step / 2, mix(last, limb_.length(), 0.5F));
        const int rings =
            std::clamp(round_to_int((arc_ - (first + last) / 2) / step), 1, kMostRings);
        std::vector<float> arcs(starts.size());
        for (int ring = 1; ring <= rings; ++ring) {
            const float t = static_cast<float>(ring) / static_cast<float>(rings);
            std::ranges::transform(starts, arcs.begin(),
                                   [&](float start) { return mix(start, arc_, t); });
            layer_.advance(layer_.ring_at(arcs, edge));
        }
    }

    void run_to_tip() {
        constexpr float kThinnedAt = 0.7F;  // The share of its sides that it may come to need.
        for (float edge = edge_at(arc_); arc_ < limb_.length();) {
            const float step = step_for(edge);
            const float next = arc_ + 1.3F * step < limb_.length() ? arc_ + step : limb_.length();
            // An arched root that cut its corners would be a kinked leg.
            arc_ = weave_.is_full_detail || limb_.is_root ? straight_until(next, edge) : next;
            edge = edge_at(arc_);
            const auto wanted = static_cast<std::size_t>(sides_at(arc_, edge));
            const std::size_t sides = layer_.ring.size() - 1;
            const float share = static_cast<float>(wanted) / static_cast<float>(sides);
            layer_.advance(layer_.ring_at(
                share < kThinnedAt || share * kThinnedAt > 1 ? wanted : sides, arc_, edge));
        }
    }

    std::span<const Limb> limbs_;
    int index_;
    const Limb& limb_;
    const Weave& weave_;
    RingLayer layer_;
    float arc_ = 0;  // Of the latest ring.
};

}  // namespace

float Weave::edge_at(const Section& section) const {
    const Vec3 place = section.position;
    const float usual =
        edge *
        (1 + (std::max(place.y, 0.F) + 0.3F * glm::length(Vec2(place.x, place.z))) / doubling);
    return focus == nullptr
               ? usual
               : std::min(usual, pixels_an_edge * focus->pixel_at(place, section.radius));
}

WoodSurface weave_limbs(std::span<const Limb> limbs, const Weave& weave,
                        const std::stop_token& stop) {
    WoodSurface surface;
    surface.runs.resize(limbs.size());
    for (int index = 0; index < std::ssize(limbs) && !stop.stop_requested(); ++index)
        LimbWeaver(limbs, index, weave, surface).weave();
    return surface;
}

}  // namespace tw
