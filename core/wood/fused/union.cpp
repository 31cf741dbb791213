#include "core/wood/fused/union.h"

#include "core/base/trig.h"
#include "core/wood/bark/bark_weather.h"
#include "core/wood/fused/unrolling.h"

namespace tw {
namespace {

// One column of a union is a parabola from the rim to the limb, drawn towards where they cross.
struct Fillet {
    WoodPoint rim;
    Vec3 control;
    Vec3 end;
    float length;
    Section section;  // At its end.

    // `t` is 0 at the rim.
    Vec3 at(float t) const { return mix(mix(rim.position, control, t), mix(control, end, t), t); }
};

class UnionGrower {
public:
    UnionGrower(const OpenSocket& socket, const UnionForm& form, RingLayer& layer)
        : socket_(socket),
          form_(form),
          layer_(layer),
          limb_(layer.limb),
          points_(layer.surface.points),
          columns_(socket.starts.size()) {}

    void grow() {
        constexpr int kMostRings = 60;
        smooth_rim();
        float length = 0;
        for (std::size_t column = 0; column < columns_; ++column)
            length +=
                fillets_.emplace_back(fillet_at(column)).length / static_cast<float>(columns_);
        unroll_fillet();
        if (form_.takes_grain) take_grain();
        layer_.ring.clear();
        for (std::size_t i = 0; i <= socket_.rim.size(); ++i) {
            const RimPoint& own = socket_.rim[i % socket_.rim.size()];
            const float turn = own.turn + (i < socket_.rim.size() ? 0.F : 1.F);
            layer_.ring.push_back(layer_.add_corner(own.point, turn, rim_uv(turn)));
        }
        std::vector<std::uint32_t> on_rim;
        for (const RimPoint& own : socket_.rim)
            raise_ridge(points_[on_rim.emplace_back(own.point)], own.turn, 0);
        std::ranges::sort(on_rim);
        for (const RimPoint& own : socket_.surround) {
            if (!std::ranges::binary_search(on_rim, own.point))
                raise_ridge(points_[own.point], own.turn, own.distance);
        }
        const int rings = std::clamp(round_to_int(1.6F * length / form_.step), 1, kMostRings);
        for (int ring = 1; ring <= rings; ++ring)
            layer_.advance(ring_at(static_cast<float>(ring) / static_cast<float>(rings)));
    }

private:
    // 0 for a root, or a fork as thick as its host.
    float slightness() const {
        return limb_.is_root ? 0 : saturate(1 - limb_.girth / limb_.host_radius);
    }

    // The rim follows the grid of faces in steps, so it is smoothed.
    void smooth_rim() {
        constexpr std::size_t kPointsARound = 7;
        const std::vector<RimPoint>& rim = socket_.rim;
        const std::size_t rounds = rim.size() < 2 * kPointsARound
                                       ? 0
                                       : std::min<std::size_t>(rim.size() / kPointsARound, 4);
        std::vector<Vec3> places(rim.size());
        for (std::size_t round = 0; round < rounds; ++round) {
            for (std::size_t i = 0; i < rim.size(); ++i) places[i] = points_[rim[i].point].position;
            for (std::size_t i = 0; i < rim.size(); ++i)
                points_[rim[i].point].position =
                    mix(places[i],
                        (places[(i + 1) % rim.size()] + places[(i + rim.size() - 1) % rim.size()]) /
                            2.F,
                        0.4F);
        }
    }

    Fillet fillet_at(std::size_t column) const {
        constexpr float kCollarSwell = 0.24F;  // In radii, beneath the limb.
        const float turn = turn_of(column, columns_);
        const auto [before, after, t] = socket_.rim_around(turn);
        Fillet fillet{points_[socket_.rim[before].point], Vec3(0),
                      limb_.point_at({turn, socket_.starts[column]})};
        fillet.rim.position =
            mix(fillet.rim.position, points_[socket_.rim[after].point].position, t);
        fillet.rim.lift = mix(fillet.rim.lift, points_[socket_.rim[after].point].lift, t);
        const Vec3 middle = (fillet.rim.position + fillet.end) / 2.F;
        const float span = glm::distance(fillet.rim.position, fillet.end);
        const std::size_t reach = 1 + columns_ / 60;
        Vec3 pull = -middle;
        for (std::size_t other = columns_ + column - reach; other <= columns_ + column + reach;
             ++other)
            pull += socket_.crossings[other % columns_] / static_cast<float>(2 * reach + 1);
        fillet.control =
            middle + pull * std::min(0.8F, 0.6F * span / (glm::length(pull) + 1e-12F)) +
            limb_.at(socket_.starts[column]).outward(turn) *
                (form_.collar * slightness() * std::min(kCollarSwell * limb_.girth, 0.3F * span) *
                 (1 - nearness_to_crotch(turn)));
        fillet.length = (span + glm::distance(fillet.rim.position, fillet.control) +
                         glm::distance(fillet.control, fillet.end)) /
                        2;
        fillet.section = limb_.at(socket_.starts[column]);
        return fillet;
    }

    // In repeats to a metre.
    Vec2 density_at(const Section& section) const {
        return {layer_.grain.span(section.bare_radius) / (kTau * section.radius),
                layer_.grain.per_metre.y};
    }

    // The limb's bark is carried on over the fillet as if that were laid flat. A few of its columns
    // stand for them all.
    void unroll_fillet() {
        constexpr int kMostColumns = 36;
        const int columns = std::min(static_cast<int>(columns_), kMostColumns);
        Grid<Vec3> points(columns + 1, 2 + columns / 7);
        flat_ = {points.width, points.height};
        const float circumference = kTau * fillets_[columns_ / 2].section.radius;
        for (int x = 0; x < points.width; ++x) {
            const std::size_t column = (x * columns_ + columns / 2) / columns;
            const Fillet& fillet = fillets_[column % columns_];
            for (int y = 0; y < points.height; ++y) {
                const float t = turn_of(y, points.height - 1);
                points.at(x, y) = fillet.at(t);
                flat_.at(x, y) = {turn_of(column, columns_) * circumference,
                                  fillet.section.arc - (1 - t) * fillet.length};
            }
        }
        unroll(points, columns, flat_);
    }

    // Where a point of a column lies on the limb's bark. `t` is 0 at the rim.
    Vec2 unrolled(std::size_t column, float t) const {
        const Fillet& fillet = fillets_[column % columns_];
        const float turn = turn_of(column, columns_);
        const Vec2 place =
            glm::min(Vec2(turn, t), 0.9999F) * Vec2(flat_.width - 1, flat_.height - 1);
        const glm::ivec2 cell(place);
        const auto on_row = [&](int y) {
            return mix(flat_.at(cell.x, y), flat_.at(cell.x + 1, y), glm::fract(place.x));
        };
        // The end of the column must be where the limb has it, and the rim as the few columns have
        // it.
        const Vec2 end = on_row(flat_.height - 1);
        const Vec2 reach = mix(on_row(cell.y), on_row(cell.y + 1), glm::fract(place.y)) - end +
                           Vec2(0, (1 - t) * (end.y - fillet.section.arc));
        const float path = (1 - t) * fillet.length;
        return layer_.uv_at(fillet.section, {turn, fillet.section.arc - path}) +
               (reach + Vec2(0, path)) * density_at(fillets_[columns_ / 2].section) *
                   (limb_.is_root ? -1.F : 1.F);
    }
    Vec2 rim_uv(float turn) const {
        const float column = turn * static_cast<float>(columns_);
        const auto before = static_cast<std::size_t>(column);
        return mix(unrolled(before, 0), unrolled(before + 1, 0), glm::fract(column));
    }

    // Straight beneath the limb its bark is the host's. Around that, the two interlock.
    void take_grain() {
        constexpr float kReachInGirths = 1.7F;
        constexpr float kLongestReach = 0.3F;  // In repeats.
        const RimPoint& beneath = socket_.rim[std::get<0>(socket_.rim_around(0.5F))];
        layer_.offset += points_[beneath.point].uv - rim_uv(beneath.turn);
        const float reach =
            std::min(kReachInGirths * limb_.girth, kLongestReach / layer_.grain.per_metre.x);
        if (reach > 2 * form_.step)
            layer_.host_grain.emplace(form_.limbs, socket_, reach, layer_.surface);
    }

    // Where the two barks meet in the crotch, they are pushed up on either side of a crease.
    void raise_ridge(WoodPoint& point, float turn, float distance) const {
        constexpr float kHeight = 0.55F;  // In its widths.
        constexpr float kWidestOfGrain = 0.045F;
        if (limb_.is_root) return;
        const float width =
            std::min(0.4F * kRidgeReach * limb_.girth, kWidestOfGrain / layer_.grain.per_metre.x);
        point.strain = std::max(point.strain, smoothstep(kRidgeReach * limb_.girth, 0, distance) *
                                                  mix(slightness(), 1.F, nearness_to_crotch(turn)));
        if (distance > 2.5F * width) return;
        const float bumps = blotches_at(point.position / (1.6F * width));
        const float above = mix(nearness_to_crotch(turn),
                                smoothstep(0.2F, 0.45F, std::abs(turn - 0.5F)), slightness()) *
                            std::min(0.45F + width / point.edge / 2, 1.F);
        const float near = smoothstep(2.5F * width * (0.8F + 0.2F * bumps), 0, distance);
        const float crease = smoothstep(0.5F * width, 0, distance);
        point.lift += form_.collar * above * kHeight * width *
                      (near - 0.55F * crease * (1 - 0.6F * slightness())) * (0.8F + 0.45F * bumps) *
                      (1 - point.ridge);
        point.ridge = std::max(point.ridge, above * (0.6F * near + 0.4F * crease));
    }

    // The bark of a collar is pressed into folds.
    float wrinkle_at(Vec3 position, float t, float run) const {
        const float pitch = 0.19F * limb_.girth;
        if (limb_.is_root || form_.step > pitch / 2.5F) return 0;
        const float wave =
            sin_cos(kTau * t * run / pitch + 4 * blotches_at(position / (1.3F * limb_.girth))).sin;
        return 0.24F * pitch * form_.collar * t * (1 - t) * wave *
               saturate(0.4F + blotches_at(position / limb_.girth + 3.F));
    }

    WoodRing ring_at(float t) {
        WoodRing next;
        for (std::size_t column = 0; column <= columns_; ++column) {
            const auto& [rim, control, end, run, section] = fillets_[column % columns_];
            const float turn = turn_of(column, columns_);
            const Vec3 position = fillets_[column % columns_].at(t);
            if (column < columns_) {
                WoodPoint& point = points_[layer_.add_point(position, section, form_.edge)];
                point.radius = mix(rim.radius, point.radius, t);
                point.sunk =
                    mix(rim.sunk, 1 - glm::distance(end, section.position) / section.radius, t);
                point.decay = 0;
                raise_ridge(point, turn, t * run);
                point.lift = point.lift * smoothstep(1, 0.7F, t) + rim.lift * (1 - t) +
                             wrinkle_at(position, t, run);
            }
            next.push_back(
                layer_.add_corner(column < columns_ ? points_.size() - 1 : next[0].corner.point,
                                  turn, unrolled(column, t)));
        }
        return next;
    }

    const OpenSocket& socket_;
    const UnionForm& form_;
    RingLayer& layer_;
    const Limb& limb_;
    Buffer<WoodPoint>& points_;
    std::size_t columns_;
    std::vector<Fillet> fillets_;
    Grid<Vec2> flat_;  // In metres. Its first row is the rim.
};

}  // namespace

void grow_union(const OpenSocket& socket, const UnionForm& form, RingLayer& layer) {
    UnionGrower(socket, form, layer).grow();
}

}  // namespace tw
