#include "core/wood/fused/weaving.h"

#include "core/base/image/noise.h"
#include "core/wood/fused/socket.h"

namespace tw {
namespace {

float turn_of(std::size_t column, std::size_t columns) {
    return static_cast<float>(column) / static_cast<float>(columns);
}

// One past the last is the first again, a turn further on.
WoodCorner corner_at(const WoodRing& ring, std::size_t index) {
    WoodCorner corner = ring[index % ring.size()];
    corner.place.x += index < ring.size() ? 0.F : 1.F;
    return corner;
}

class LimbWeaver {
public:
    LimbWeaver(std::span<Limb> limbs, int index, const Weave& weave, WoodSurface& surface)
        : limbs_(limbs), index_(index), limb_(limbs[index]), weave_(weave), surface_(surface) {}

    void weave() {
        const float start =
            limb_.host < 0
                ? 0
                : std::min(1.5F * limbs_[limb_.host].at(limb_.host_arc).radius, limb_.length() / 2);
        const int columns = sides_at(start);
        std::optional<OpenSocket> socket =
            limb_.host < 0 ? std::nullopt : open_socket(limbs_, index_, columns, surface_);
        if (socket) {
            begin_chart(std::ranges::min(socket->starts));
            join(*socket);
        } else {
            surface_.loose_limbs += limb_.host < 0 ? 0 : 1;
            ring_ = ring_at(columns, [](std::size_t) { return 0.F; });
            close_foot();
            begin_chart(0);
        }
        run_to_tip();
        limb_.end == LimbEnd::tip ? round_off() : cut_off();
        end_chart();
    }

private:
    float usual_edge_at(float arc) const {
        const Vec3 place = limb_.at(arc).position;
        return weave_.edge * (1 + (std::max(place.y, 0.F) + 0.3F * std::hypot(place.x, place.z)) /
                                      weave_.doubling);
    }
    // What the scars that were placed by hand need, to have any shape.
    float edge_for_marks(float arc) const {
        constexpr float kEdgeAtMark = 1.F / 12;  // These two are in the limb's radii there.
        constexpr float kMarkReach = 1.5F;
        constexpr float kCoarsening = 0.3F;  // For each metre beyond that.
        float edge = kHuge;
        if (!weave_.is_full_detail) return edge;
        for (const LimbMark& mark : limb_.marks) {
            const float radius = limb_.at(mark.arc).radius;
            const float beyond = std::max(std::abs(arc - mark.arc) - kMarkReach * radius, 0.F);
            edge = std::min(edge, kEdgeAtMark * radius + kCoarsening * beyond);
        }
        return edge;
    }
    float edge_at(float arc) const { return std::min(usual_edge_at(arc), edge_for_marks(arc)); }
    bool is_near_mark(float arc) const { return edge_for_marks(arc) < usual_edge_at(arc) / 2; }
    int sides_at(float arc) const {
        constexpr float kMostSides = 400;
        const float radius = std::min(limb_.at(arc).radius, 1.15F * limb_.girth);
        return static_cast<int>(
            std::clamp(kTau * radius / edge_at(arc),
                       static_cast<float>(limb_.end == LimbEnd::tip ? weave_.least_sides
                                                                    : weave_.least_cut_sides),
                       kMostSides));
    }
    // Thin wood needs rings for its bends, however few its sides.
    float step_at(float arc) const {
        return std::max(weave_.stretch * edge_at(arc), limb_.length() / 1000);
    }

    // The furthest arc, up to `to`, that one straight piece can reach with the limb's line inside
    // it. Twigs and shoots start on that line, and would hang in the air beside a cut corner.
    float straight_until(float to) const {
        constexpr float kMostStray = 0.8F;  // In radii.
        const auto index_after = [&](float arc) {
            return std::ranges::upper_bound(limb_.sections, arc, {}, &Section::arc);
        };
        const Vec3 start = limb_.at(arc_).position;
        const auto first = index_after(arc_);
        for (auto end = index_after(to); end > first; to = (--end)->arc) {
            const Vec3 run = limb_.at(to).position - start;
            const auto strays = [&](const Section& own) {
                const Vec3 offset = own.position - start;
                const float t = saturate(glm::dot(offset, run) / (glm::dot(run, run) + 1e-20F));
                return glm::distance(offset, run * t) > kMostStray * own.radius;
            };
            if (std::none_of(first, end, strays)) break;
        }
        return to;
    }

    // Most of the texture goes to the thick wood that can be walked up to.
    float texel_at(float arc) const {
        if (is_near_mark(arc)) return weave_.edge;
        const Section section = limb_.at(arc);
        const float out = (std::max(section.position.y, 0.F) +
                           0.4F * std::hypot(section.position.x, section.position.z)) /
                          (1.15F * weave_.doubling);
        return weave_.edge * std::min(1 + out * out, 2 + 3 * out) *
               std::clamp(std::sqrt(limbs_[0].girth / section.radius), 1.F,
                          limb_.is_root && arc < 2 * limbs_[0].girth ? 1.1F : 2.2F);
    }

    void begin_chart(float arc, bool is_end = false) {
        if (is_chart_open_) end_chart();
        is_chart_open_ = true;
        chart_start_ = arc;
        const Section section = limb_.at(arc);
        surface_.charts.push_back(
            {index_, is_end, texel_at(arc) * (is_end && arc == 0 ? 16.F : 1.F),
             is_end ? 1
                    : kTau * std::max(std::min(section.radius, 1.15F * limb_.girth),
                                      limb_.at(arc + 3 * limb_.girth).radius),
             surface_.faces.size()});
    }
    void end_chart() {
        WoodChart& chart = surface_.charts.back();
        chart.end_face = surface_.faces.size();
        for (const WoodFace& face : surface_.faces_of(chart)) {
            for (const WoodCorner& corner : face.used())
                chart.bounds.add(surface_.points[corner.point].position);
        }
    }

    std::uint32_t add_point(Vec3 position, const Section& section) {
        surface_.points.push_back(
            {position, section.radius, section.is_dead ? 1.F : 0.F, section.anchor, index_});
        return surface_.points.size() - 1;
    }

    template <class ArcOf>
    WoodRing ring_at(std::size_t columns, ArcOf arc_of) {
        WoodRing ring;
        for (std::size_t column = 0; column < columns; ++column) {
            const Vec2 place(turn_of(column, columns), arc_of(column));
            const Section section = limb_.at(place.y);
            const float radius = limb_.radius_at(section, place.x);
            ring.push_back(
                {add_point(section.position + section.outward(place.x) * radius, section), place});
            surface_.points.back().sunk = 1 - radius / section.radius;
        }
        return ring;
    }

    // Fills the band between the last ring and this one: with quads wherever their columns agree.
    void advance(WoodRing next, bool blends = false) {
        const float slack = 0.5F / static_cast<float>(std::max(ring_.size(), next.size()));
        for (std::size_t low = 0, high = 0; low < ring_.size() || high < next.size();) {
            const float lead = low == ring_.size()   ? 1
                               : high == next.size() ? -1
                                                     : corner_at(ring_, low + 1).place.x -
                                                           corner_at(next, high + 1).place.x;
            WoodFace face{{corner_at(ring_, low)}, 1, blends ? limb_.host : -1};
            const WoodCorner above = corner_at(next, high);
            if (lead < slack) face.corners.at(face.count++) = corner_at(ring_, ++low);
            if (lead > -slack) face.corners.at(face.count++) = corner_at(next, ++high);
            face.corners.at(face.count++) = above;
            if (blends) face.host = rim_point_at(above.place.x).limb;
            surface_.faces.push_back(face);
        }
        ring_ = std::move(next);
    }

    WoodPoint rim_point_at(float turn) const {
        turn = glm::fract(turn);
        const auto after = static_cast<std::size_t>(
            std::ranges::upper_bound(rim_, turn, {},
                                     [](const WoodCorner& own) { return own.place.x; }) -
            rim_.begin());
        const std::size_t before = (after + rim_.size() - 1) % rim_.size();
        const float from = rim_[before].place.x - (after == 0 ? 1.F : 0.F);
        const float t =
            saturate((turn - from) / std::max(corner_at(rim_, after).place.x - from, 1e-9F));
        WoodPoint point = surface_.points[rim_[before].point];
        point.position =
            mix(point.position, surface_.points[corner_at(rim_, after).point].position, t);
        return point;
    }

    // The rim follows the grid of faces in steps, so it is smoothed.
    void smooth_rim() {
        constexpr std::size_t kLeastForSmoothing = 14;
        for (int round = 0; round < 2 && rim_.size() >= kLeastForSmoothing; ++round) {
            std::vector<Vec3> places;
            for (const WoodCorner& corner : rim_)
                places.push_back(surface_.points[corner.point].position);
            for (std::size_t i = 0; i < rim_.size(); ++i)
                surface_.points[rim_[i].point].position = mix(
                    places[i],
                    (places[(i + 1) % rim_.size()] + places[(i + rim_.size() - 1) % rim_.size()]) /
                        2.F,
                    0.4F);
        }
    }

    // One column of a union is a parabola from the rim to the limb, drawn towards where they cross.
    struct Fillet {
        WoodPoint rim;
        Vec3 control;
        Vec3 end;
        float length;
    };

    std::vector<Fillet> fillets_of(const OpenSocket& socket) const {
        constexpr float kCollarSwell = 0.28F;  // In radii, beneath the limb.
        const std::size_t columns = socket.starts.size();
        std::vector<Fillet> fillets;
        for (std::size_t column = 0; column < columns; ++column) {
            const float turn = turn_of(column, columns);
            Fillet fillet{rim_point_at(turn), Vec3(0),
                          limb_.point_at({turn, socket.starts[column]})};
            const Vec3 middle = (fillet.rim.position + fillet.end) / 2.F;
            const float span = glm::distance(fillet.rim.position, fillet.end);
            const Vec3 pull =
                (socket.crossings[(column + columns - 1) % columns] + socket.crossings[column] +
                 socket.crossings[(column + 1) % columns]) /
                    3.F -
                middle;
            const Vec3 outward = limb_.at(socket.starts[column]).outward(turn);
            fillet.control =
                middle + pull * std::min(0.8F, 0.6F * span / (glm::length(pull) + 1e-12F)) +
                outward * (weave_.collar * std::min(kCollarSwell * limb_.girth, 0.3F * span) *
                           saturate(0.2F - outward.y));
            fillet.length = (span + glm::distance(fillet.rim.position, fillet.control) +
                             glm::distance(fillet.control, fillet.end)) /
                            2;
            fillets.push_back(fillet);
        }
        return fillets;
    }

    void join(const OpenSocket& socket) {
        const std::size_t columns = socket.starts.size();
        rim_ = socket.rim;
        smooth_rim();
        const std::vector<Fillet> fillets = fillets_of(socket);
        float length = 0;
        Vec3 mouth(0);
        for (const Fillet& fillet : fillets) {
            length += fillet.length / static_cast<float>(columns);
            mouth += fillet.end / static_cast<float>(columns);
        }
        Limb& host = limbs_[limb_.host];
        if (!limb_.is_root)
            host.sockets.push_back(
                {LimbProbe(host, limb_.host_arc).find(mouth).place, limb_.girth});
        for (WoodCorner& corner : rim_) {
            const auto column = static_cast<std::size_t>(
                                    round_to_int(corner.place.x * static_cast<float>(columns))) %
                                columns;
            corner.place.y = socket.starts[column] - fillets[column].length;
        }
        ring_ = rim_;
        const int rings = std::clamp(round_to_int(2 * length / step_at(chart_start_)), 1, 12);
        for (int ring = 1; ring <= rings; ++ring) {
            const float t = static_cast<float>(ring) / static_cast<float>(rings);
            WoodRing next;
            for (std::size_t column = 0; column < columns; ++column) {
                const auto& [rim, control, end, run] = fillets[column];
                const std::uint32_t point =
                    add_point(mix(mix(rim.position, control, t), mix(control, end, t), t),
                              limb_.at(socket.starts[column]));
                surface_.points[point].radius = mix(rim.radius, surface_.points[point].radius, t);
                surface_.points[point].sunk = rim.sunk * (1 - t);
                surface_.points[point].deadness =
                    mix(rim.deadness, surface_.points[point].deadness, t * t);
                next.push_back({point,
                                {turn_of(column, columns), socket.starts[column] - (1 - t) * run},
                                1 - t});
            }
            advance(std::move(next), true);
        }
        level_off(socket.starts);
    }

    // From the slanted ring at the union to one that is square to the limb.
    void level_off(const std::vector<float>& starts) {
        const auto [first, last] = std::ranges::minmax(starts);
        arc_ = std::min(last + 0.35F * (last - first) + step_at(last) / 2,
                        mix(last, limb_.length(), 0.5F));
        const int rings =
            std::clamp(round_to_int((arc_ - (first + last) / 2) / step_at(last)), 1, 60);
        for (int ring = 1; ring <= rings; ++ring)
            advance(ring_at(starts.size(), [&](std::size_t column) {
                return mix(starts[column], arc_,
                           static_cast<float>(ring) / static_cast<float>(rings));
            }));
    }

    void run_to_tip() {
        constexpr float kThinnedAt = 0.7F;  // The share of its sides that it may come to need.
        constexpr float kEdgesAChart = 60;
        while (arc_ < limb_.length()) {
            // A LOD's edges are long, and one long chart would leave most of its texture empty.
            if (is_near_mark(arc_) != is_near_mark(chart_start_) ||
                arc_ - chart_start_ >
                    std::min(kEdgesAChart * edge_at(arc_),
                             std::max(0.5F * weave_.doubling, 0.7F * chart_start_)))
                begin_chart(arc_);
            const float step = step_at(arc_);
            const float next = arc_ + 1.3F * step < limb_.length() ? arc_ + step : limb_.length();
            arc_ = weave_.is_full_detail ? straight_until(next) : next;
            const auto wanted = static_cast<std::size_t>(sides_at(arc_));
            const float share = static_cast<float>(wanted) / static_cast<float>(ring_.size());
            advance(ring_at(share < kThinnedAt || share * kThinnedAt > 1 ? wanted : ring_.size(),
                            [&](std::size_t) { return arc_; }));
        }
    }

    void close_at(const WoodCorner& middle, bool faces_back) {
        for (std::size_t i = 0; i < ring_.size(); ++i) {
            const bool is_flat = surface_.charts.back().is_end;
            const WoodCorner next =
                is_flat ? ring_[(i + 1) % ring_.size()] : corner_at(ring_, i + 1);
            WoodCorner apex = middle;
            if (!is_flat) apex.place.x = ring_[i].place.x;
            surface_.faces.push_back(
                {{faces_back ? next : ring_[i], faces_back ? ring_[i] : next, apex}, 3});
        }
    }

    // Gives the ring the coordinates of an end's chart.
    void lay_flat(const Section& section) {
        for (WoodCorner& corner : ring_) {
            const Vec3 offset = surface_.points[corner.point].position - section.position;
            corner.place = {glm::dot(offset, section.side),
                            glm::dot(offset, glm::cross(section.tangent, section.side))};
        }
    }

    void close_foot() {
        const WoodRing ring = ring_;
        begin_chart(0, true);
        lay_flat(limb_.sections[0]);
        close_at({add_point(limb_.sections[0].position, limb_.sections[0]), Vec2(0)}, true);
        ring_ = ring;
    }

    void round_off() {
        const Section& tip = limb_.sections.back();
        const int rings = std::min(static_cast<int>(tip.radius / edge_at(tip.arc)), 4);
        const WoodRing rim = ring_;
        for (int ring = 1; ring <= rings; ++ring) {
            const float angle = kPi / 2 * static_cast<float>(ring) / static_cast<float>(rings + 1);
            WoodRing next = rim;
            for (WoodCorner& corner : next) {
                corner.place.y += angle * tip.radius;
                corner.point = add_point(
                    mix(tip.position, surface_.points[corner.point].position, std::cos(angle)) +
                        tip.tangent * (tip.radius * std::sin(angle)),
                    tip);
            }
            advance(std::move(next));
        }
        close_at({add_point(tip.position + tip.tangent * tip.radius, tip),
                  {0, tip.arc + kPi / 2 * tip.radius}},
                 false);
    }

    // A break tears furthest on one side, and each fibre gives way at its own length.
    float splinter_at(Vec2 place) const {
        const float radius = limb_.sections.back().radius;
        if (limb_.end != LimbEnd::broken) return 0;
        const Vec2 uv = place / (4 * radius) + 0.5F;
        const auto seed = static_cast<unsigned>(limb_.key % 4096);
        const float torn =
            square(saturate(0.5F + 0.5F * place.x / radius + 0.5F * noise(uv, {4, 4}, seed)));
        return radius * (0.45F + 1.7F * torn) *
               (0.35F + 1.3F * square(cell_noise(uv, {13, 13}, seed).random));
    }

    void cut_off() {
        const Section& tip = limb_.sections.back();
        const WoodRing bark = ring_;
        lay_flat(tip);
        const WoodRing flat = std::exchange(ring_, bark);
        const auto lifted = [&](Vec2 place) {
            return add_point(tip.position + tip.side * place.x +
                                 glm::cross(tip.tangent, tip.side) * place.y +
                                 tip.tangent * splinter_at(place),
                             tip);
        };
        if (limb_.end == LimbEnd::broken) {
            WoodRing torn = bark;
            for (std::size_t i = 0; i < torn.size(); ++i) {
                torn[i] = {lifted(0.95F * flat[i].place),
                           torn[i].place + Vec2(0, splinter_at(0.95F * flat[i].place))};
                surface_.points[torn[i].point].deadness = 1;
            }
            advance(std::move(torn));
        }
        begin_chart(tip.arc, true);
        lay_flat(tip);
        const int rings =
            std::min(static_cast<int>(ring_.size() / 5), limb_.end == LimbEnd::broken ? 7 : 1);
        const WoodRing outer = ring_;
        for (int ring = 1; ring <= rings; ++ring) {
            WoodRing next = outer;
            for (WoodCorner& corner : next) {
                corner.place *= 1 - static_cast<float>(ring) / static_cast<float>(rings + 1);
                corner.point = lifted(corner.place);
            }
            for (std::size_t i = 0; i < next.size(); ++i)
                surface_.faces.push_back(
                    {{ring_[i], ring_[(i + 1) % next.size()], next[(i + 1) % next.size()], next[i]},
                     4});
            ring_ = std::move(next);
        }
        close_at({lifted(Vec2(0)), Vec2(0)}, false);
    }

    std::span<Limb> limbs_;
    int index_;
    const Limb& limb_;
    const Weave& weave_;
    WoodSurface& surface_;
    WoodRing ring_;  // The latest, at `arc_`.
    WoodRing rim_;
    float arc_ = 0;
    float chart_start_ = 0;
    bool is_chart_open_ = false;
};

}  // namespace

WoodSurface weave_limbs(std::span<Limb> limbs, const Weave& weave, const std::stop_token& stop) {
    WoodSurface surface;
    for (int index = 0; index < std::ssize(limbs) && !stop.stop_requested(); ++index)
        LimbWeaver(limbs, index, weave, surface).weave();
    return surface;
}

}  // namespace tw
