#include "core/foliage/blades/venation.h"

#include "core/base/geometry/outline.h"
#include "core/base/polyline.h"
#include "core/foliage/blades/ribs.h"

namespace tw {
namespace {

constexpr float kVeinStep = 0.02F;
constexpr float kFinestVein = 0.0008F;  // Its half width.

Vec2 turned_by(Vec2 way, float angle) {
    return way * std::cos(angle) + right_of(way) * std::sin(angle);
}

float distance_to_vein(const Vein& vein, Vec2 point) {
    const Vec2 from = vein.points.front();
    const Vec2 to = vein.points.back();
    return glm::distance(point, mix(from, to, share_nearest(point, from, to)));
}

class VeinGrower {
public:
    VeinGrower(const BladeShape& shape, int side_veins, Key key)
        : shape_(shape),
          ribs_(shape.ribs),
          side_(shape.edge.width),
          texel_(shape.window.texel(side_)),
          key_(key),
          nearest_(side_, side_) {
        float spacing = 0;
        for (Vein& rib : ribs_) {
            rib.points = at_even_steps(rib.points, kVeinStep);
            if (rib.spacing > 0 && side_veins > 0) rib.spacing = 1 / static_cast<float>(side_veins);
            if (spacing == 0) spacing = rib.spacing;
        }
        has_net_ = spacing > 0;
        out_.pleat = has_net_ ? std::clamp(0.42F * spacing, 0.015F, 0.06F) : 0.012F;
        out_.veins = {side_, side_, 0};
        out_.from_any = {side_, side_, out_.pleat};
    }

    Venation grow() {
        // The widest gap that each net leaves, and the half width of its veins.
        constexpr std::array kNets{Vec2(0.03F, 0.00085F), Vec2(0.019F, 0.00055F),
                                   Vec2(0.012F, 0.00035F)};
        for (const Vein& rib : ribs_) draw(rib, out_.pleat);
        if (has_net_) {
            find_teeth();
            for (const Vein& rib : ribs_) add_side_veins(rib, true);
            for (const Vein& rib : std::span(ribs_).first(1)) add_basal_veins(rib);
            for (const Vein& vein : std::vector(sides_)) add_side_veins(vein, false);
            for (const Vec2 tooth : teeth_) reach_tooth(tooth);
        }
        out_.from_main = out_.from_any;
        for (const Vec2 net : kNets) {
            if (has_net_ && net.x > 1.5F * texel_)
                add_net(std::min(net.x, 0.8F * out_.pleat), net.y);
        }
        return std::move(out_);
    }

private:
    Key next_draws() { return derive(key_, 0, draws_++); }
    float gap_at(Vec2 point) const { return out_.from_any.nearest(shape_.window.uv_of(point)); }

    // It tapers to its tip. A vein that is thinner than a texel is fainter instead.
    void draw(const Vein& vein, float reach) {
        const auto count = static_cast<float>(vein.points.size() - 1);
        const float thinnest = std::min(kFinestVein, vein.half_width);
        for (std::size_t i = 1; i < vein.points.size(); ++i) {
            const Vec2 from = vein.points[i - 1];
            const Vec2 to = vein.points[i];
            const float along = static_cast<float>(i - 1) / count;
            shape_.window.stamp(side_, from, to, reach, [&](int x, int y, float apart, float t) {
                if (apart < out_.from_any.at(x, y)) {
                    out_.from_any.at(x, y) = apart;
                    nearest_.at(x, y) = mix(from, to, t);
                }
                if (apart > vein.half_width + texel_) return;
                const float width = mix(vein.half_width, thinnest, along + t / count) / texel_;
                const float cover =
                    saturate(std::max(width, 0.5F) + 0.5F - apart / texel_) * saturate(2 * width);
                out_.veins.at(x, y) = std::max(out_.veins.at(x, y), cover);
            });
        }
    }

    void find_teeth() {
        std::vector<Vec2> margin = smoothed(
            largest_contour(mask_where(shape_.edge, [](float edge) { return edge < 0; })), 2);
        for (Vec2& point : margin)
            point = shape_.window.point_at(point / static_cast<float>(side_));
        for (const MarginTip& tip : tips_of(margin, ribs_[0].points[0])) {
            if (gap_at(tip.point) > 0.012F) teeth_.push_back(tip.point);
        }
    }

    // It bends towards `ahead`, and stops at the margin or half-way to another vein.
    std::vector<Vec2> course_from(Vec2 foot, Vec2 ahead, float angle, const Vein& parent) {
        constexpr int kMostSteps = 40;
        constexpr float kStraightening = 0.75F;  // For each length of the leaf.
        constexpr float kLoopWithin = 0.05F;  // Of a margin that has no teeth, it turns along it.
        const Key draws = next_draws();
        std::vector<Vec2> course{foot};
        const float bend =
            kStraightening * (teeth_.size() > 8 ? 0.5F : 1) * (1 + 0.4F * signed_field(draws, 0));
        for (int step = 0; step < kMostSteps; ++step) {
            const float wobble = 0.06F * signed_field(derive(draws, 0, step), 0);
            const Vec2 way = turned_by(ahead, (step == 0 ? 0.7F * angle : angle) + wobble);
            const Vec2 next = course.back() + way * kVeinStep;
            const float own = std::abs(cross(next - foot, ahead));
            const auto is_nearer = [&](const Vein& rib) {
                return &rib != &parent && step > 1 && distance_to_vein(rib, next) < 0.7F * own;
            };
            if (!shape_.holds(next, step == 0 ? 0 : 0.004F) ||
                gap_at(next) < 0.55F * std::min(own, out_.pleat) - texel_ ||
                std::ranges::any_of(ribs_, is_nearer))
                break;
            course.push_back(next);
            const bool loops = teeth_.size() <= 8 && !shape_.holds(next + way * kLoopWithin, 0);
            angle *= 1 - bend * kVeinStep - (loops ? 0.2F : 0);
        }
        return course;
    }

    void add_side_vein(Vec2 foot, Vec2 ahead, float angle, const Vein& parent, float shortest) {
        std::vector<Vec2> course = course_from(foot, ahead, angle, parent);
        const float length = kVeinStep * static_cast<float>(course.size() - 1);
        if (length < shortest || course.size() < 2) return;
        const auto tooth = std::ranges::min_element(
            teeth_, {}, [&](Vec2 own) { return glm::distance(own, course.back()); });
        if (tooth != teeth_.end() &&
            glm::distance(*tooth, course.back()) < std::min(out_.pleat, 0.4F * length)) {
            const Vec2 shift = *tooth - course.back();
            for (std::size_t i = 1; i < course.size(); ++i)
                course[i] +=
                    shift * square(static_cast<float>(i) / static_cast<float>(course.size() - 1));
            teeth_.erase(tooth);
        }
        draw(sides_.emplace_back(
                 Vein{course, std::min(0.0011F + 0.0034F * length, 0.6F * parent.half_width),
                      0.8F * parent.spacing}),
             out_.pleat);
    }

    // A side vein has room for its own only where it has no neighbour.
    void add_side_veins(const Vein& parent, bool is_rib) {
        constexpr Vec2 kAngles(1.0F, 0.66F);  // At its foot and at its tip.
        if (parent.spacing == 0) return;
        const float length = kVeinStep * static_cast<float>(parent.points.size() - 1);
        for (int index = 0;; ++index) {
            const float along = parent.spacing * (0.5F + 0.5F * static_cast<float>(index) +
                                                  0.16F * signed_field(next_draws(), 0) -
                                                  (index % 2 == 0 ? 0 : 0.2F));
            const auto piece = static_cast<std::size_t>(along / kVeinStep);
            if (piece + 2 >= parent.points.size()) return;
            const Vec2 run = parent.points[piece + 1] - parent.points[piece];
            add_side_vein(parent.points[piece] + run * glm::fract(along / kVeinStep),
                          glm::normalize(run),
                          mix(kAngles.x, kAngles.y, along / length) * (index % 2 == 0 ? 1.F : -1.F),
                          parent, (is_rib ? 0.35F : 1.15F) * parent.spacing);
        }
    }

    // A heart's lobes lie beside and below its base.
    void add_basal_veins(const Vein& midrib) {
        constexpr float kShortest = 0.16F;
        for (const float angle : {1.45F, -1.45F, 2.1F, -2.1F})
            add_side_vein(midrib.points[0] + Vec2(0, kVeinStep), {0, 1}, angle, midrib, kShortest);
    }

    // From a little way back on the nearest vein.
    void reach_tooth(Vec2 tooth) {
        constexpr float kBack = 0.05F;
        const Vec2 back =
            glm::normalize(ribs_[0].points[0] + Vec2(0, 0.4F * tooth.y) - tooth + 1e-6F);
        const Vec2 inward = tooth + back * kBack;
        if (gap_at(inward) >= out_.pleat || !shape_.holds(inward, 0)) return;
        const Vec2 foot = nearest_.nearest(shape_.window.uv_of(inward));
        draw({{foot, mix(inward, (foot + tooth) / 2.F, 0.6F), tooth}, 1.3F * kFinestVein},
             out_.pleat);
    }

    // Wherever the blade is further than `gap` from any vein, a new one bridges it.
    void add_net(float gap, float half_width) {
        constexpr int kMostSteps = 14;
        constexpr std::uint32_t kStride = 7919;  // A prime, which visits the places in no order.
        const glm::uvec2 count(shape_.window.size() / (0.8F * gap) + 1.F);
        for (std::uint32_t turn = 0; turn < count.x * count.y; ++turn) {
            const std::uint32_t place = turn * kStride % (count.x * count.y);
            const Key draws = next_draws();
            const Vec2 uv = (Vec2(glm::uvec2(place % count.x, place / count.x)) +
                             Vec2(unit_field(draws, 0), unit_field(draws, 1))) /
                            Vec2(count);
            const Vec2 middle = shape_.window.point_at(uv);
            const float apart = out_.from_any.nearest(uv);
            if (apart < gap || apart >= out_.pleat || !shape_.holds(middle, 0)) continue;
            const Vec2 from = nearest_.nearest(uv);
            const Vec2 step =
                turned_by(glm::normalize(middle - from + 1e-6F), 0.7F * signed_field(draws, 2)) *
                (gap / 3);
            Vec2 to = middle;
            for (int count_of_steps = 0;
                 count_of_steps < kMostSteps && shape_.holds(to, 0) && gap_at(to) > gap / 3;
                 ++count_of_steps)
                to += step;
            if (gap_at(to) <= gap / 3) to = nearest_.nearest(shape_.window.uv_of(to));
            draw({{from, middle, to}, half_width}, std::min(1.3F * gap, out_.pleat));
        }
    }

    const BladeShape& shape_;
    std::vector<Vein> ribs_;
    int side_;
    float texel_;
    Key key_;
    std::uint32_t draws_ = 0;
    bool has_net_ = false;
    std::vector<Vein> sides_;
    std::vector<Vec2> teeth_;  // Those that no vein has reached yet.
    Grid<Vec2> nearest_;       // The point of a vein that `from_any` measures to.
    Venation out_;
};

}  // namespace

Venation grow_veins(const BladeShape& shape, int side_veins, Key key) {
    return VeinGrower(shape, side_veins, key).grow();
}

}  // namespace tw
