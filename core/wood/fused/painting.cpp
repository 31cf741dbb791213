#include "core/wood/fused/painting.h"

#include "core/base/jobs.h"
#include "core/base/lanes.h"

namespace tw {
namespace {

// A BarkSpot, and the metres that a texel spans across the grain, in a form that interpolates.
using SpotValues = std::array<Vec4, 5>;

struct WetTexel {
    BarkTexel bark{};
    float width = 0;  // In metres. 0 until it is painted.
    int beyond = 0;   // How many texels it is from one that was painted.
};

class ChartPainter {
public:
    ChartPainter(const WoodCanvas& canvas, const BarkBrush& brush,
                 std::span<const BarkHistory> histories, std::size_t index)
        : canvas_(canvas),
          brush_(brush),
          histories_(histories),
          chart_(canvas.surface.charts[index]),
          place_(canvas.layout.places[index]),
          mips_(brush.mips_for(1 / place_.scale.y)),
          texels_(place_.size.x, place_.size.y) {}

    // Returns the bark's height at each corner of each face.
    std::vector<float> paint(WoodMaps& maps) {
        for (const WoodFace& face : canvas_.surface.faces_of(chart_)) paint_face(face);
        spread_outward();
        write(maps);
        std::vector<float> heights;
        for (const WoodFace& face : canvas_.surface.faces_of(chart_)) {
            for (const WoodCorner& corner : face.used())
                heights.push_back(height_around(local(corner.place)));
        }
        return heights;
    }

private:
    Vec2 local(Vec2 place) const { return place_.texel_of(place) - Vec2(place_.corner); }

    SpotValues values_at(const WoodFace& face, const WoodCorner& corner,
                         std::optional<float>& host_turn) const {
        const WoodPoint& point = canvas_.surface.points[corner.point];
        Vec2 host_grain(0);
        if (face.host >= 0) {
            const Limb& own = canvas_.limbs[chart_.limb];
            const float near_arc = face.host == own.host ? own.host_arc
                                   : face.host == canvas_.limbs[own.host].host
                                       ? canvas_.limbs[own.host].host_arc
                                       : 0;
            host_grain = brush_.flowed(
                face.host,
                LimbProbe(canvas_.limbs[face.host], near_arc).find(point.position).place);
            host_grain.x += std::round(host_turn.value_or(host_grain.x) - host_grain.x);
            host_turn = host_grain.x;
        }
        const Vec2 grain = chart_.is_end ? corner.place : brush_.flowed(chart_.limb, corner.place);
        const float width =
            (chart_.is_end
                 ? 1
                 : kTau * std::min(point.radius, 1.5F * canvas_.limbs[chart_.limb].girth)) /
            place_.scale.x;
        return {histories_[corner.point].layers, histories_[corner.point].weather,
                Vec4(point.position, corner.host_share), Vec4(grain, host_grain),
                Vec4(std::max(width, 1e-7F))};
    }

    void paint_face(const WoodFace& face) {
        if (face.count == 0) return;
        std::array<SpotValues, 4> values{};
        std::array<Vec2, 4> at{};
        std::optional<float> host_turn;
        for (int i = 0; i < face.count; ++i) {
            values.at(i) = values_at(face, face.corners.at(i), host_turn);
            at.at(i) = local(face.corners.at(i).place);
        }
        scars_.clear();
        const Vec3 first(values[0][2]);
        for (const Scar& scar : canvas_.scars) {
            if (glm::distance(first, scar.centre) <
                scar.reach() + glm::distance(first, Vec3(values[2][2])))
                scars_.push_back(&scar);
        }
        for (int last = 2; last < face.count; ++last)
            paint_triangle({at[0], at.at(last - 1), at.at(last)},
                           {values.data(), &values.at(last - 1), &values.at(last)}, face.host);
    }

    void paint_triangle(std::array<Vec2, 3> at, std::array<const SpotValues*, 3> values, int host) {
        const float area = cross(at[1] - at[0], at[2] - at[0]);
        if (std::abs(area) < 1e-9F) return;
        const Vec2 to_second = (at[1] - at[0]) / area;
        const Vec2 to_third = (at[2] - at[0]) / area;
        const glm::ivec2 low =
            glm::max(glm::ivec2(glm::min(at[0], glm::min(at[1], at[2])) + 0.499F), 0);
        const glm::ivec2 high =
            glm::min(glm::ivec2(glm::max(at[0], glm::max(at[1], at[2])) - 0.499F), place_.size - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const Vec2 offset = Vec2(x, y) + 0.5F - at[0];
                const float second = cross(offset, to_third);
                const float third = cross(to_second, offset);
                if (std::min({second, third, 1 - second - third}) < -1e-4F) continue;
                SpotValues own;
                for (std::size_t i = 0; i < own.size(); ++i)
                    own[i] = (*values[0])[i] * (1 - second - third) + (*values[1])[i] * second +
                             (*values[2])[i] * third;
                const BarkSpot spot{
                    {own[0], own[1]}, own[2], Vec2(own[3]), Vec2(own[3].z, own[3].w), own[2].w};
                texels_.at(x, y) = {chart_.is_end
                                        ? brush_.end_at(mips_, chart_.limb, spot.grain)
                                        : brush_.bark_at(mips_, chart_.limb, host, spot, scars_),
                                    own[4].x};
            }
        }
    }

    // Filtering reads past a face's edge, so the texels just beyond take after those within.
    void spread_outward() {
        constexpr int kReach = 4;
        const auto take = [](WetTexel& own, const WetTexel& from) {
            if (own.width > 0 || from.width == 0 || from.beyond == kReach) return;
            own = from;
            ++own.beyond;
        };
        const int last = texels_.width - 1;
        for (int y = 0; y < texels_.height; ++y) {
            for (int x = 0; x < last; ++x) take(texels_.at(x + 1, y), texels_.at(x, y));
            for (int x = last; x > 0; --x) take(texels_.at(x - 1, y), texels_.at(x, y));
            for (int x = 0; x <= last && y > 0; ++x) take(texels_.at(x, y), texels_.at(x, y - 1));
        }
        for (int y = texels_.height - 1; y > 0; --y) {
            for (int x = 0; x <= last; ++x) take(texels_.at(x, y - 1), texels_.at(x, y));
        }
    }

    void write(WoodMaps& maps) const {
        for (int y = 0; y < texels_.height; ++y) {
            for (int x = 0; x < texels_.width; ++x) {
                const auto& [bark, width, beyond] = texels_.at(x, y);
                if (width == 0) continue;
                const auto height_at = [&](int dx, int dy) {
                    return texels_.clamped(x + dx, y + dy).bark.height;
                };
                const Vec2 slope((height_at(1, 0) - height_at(-1, 0)) / (2 * width),
                                 (height_at(0, 1) - height_at(0, -1)) * place_.scale.y / 2);
                const glm::ivec2 to = place_.corner + glm::ivec2(x, y);
                maps.colour.at(to.x, to.y) = {to_srgb(bark.colour), 255};
                maps.normal.at(to.x, to.y) = {encode_normal(glm::normalize(Vec3(-slope, 1))),
                                              to_byte(bark.roughness)};
                if (to.x % 2 + to.y % 2 > 0) continue;
                const std::uint8_t grey = to_byte(0.5F + 0.5F * bark.height / canvas_.deepest);
                maps.height.at(to.x / 2, to.y / 2) = {{grey, grey, grey}, 255};
            }
        }
    }

    float height_around(Vec2 texel) const {
        float sum = 0;
        for (const glm::ivec2 offset : {glm::ivec2(-1, -2), {1, -1}, {0, 0}, {-1, 1}, {1, 2}})
            sum += texels_
                       .clamped(static_cast<int>(texel.x) + offset.x,
                                static_cast<int>(texel.y) + offset.y)
                       .bark.height;
        return sum / 5;
    }

    const WoodCanvas& canvas_;
    const BarkBrush& brush_;
    std::span<const BarkHistory> histories_;
    const WoodChart& chart_;
    const ChartPlace& place_;
    BarkBrush::Mips mips_;
    Grid<WetTexel> texels_;
    std::vector<const Scar*> scars_;  // Near the face that is being painted.
};

std::vector<float> paint_chart(ChartPainter& painter, WoodMaps& maps) {
    return painter.paint(maps);
}

}  // namespace

WoodMaps paint_wood(const WoodCanvas& canvas, const BarkBrush& brush, Colour background,
                    const std::stop_token& stop) {
    const WoodSurface& surface = canvas.surface;
    std::vector<BarkHistory> histories(surface.points.size());
    for_each_chunk(histories.size(), 2048, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            histories[i] = brush.history_at(surface.points[i], canvas.normals[i]);
    });
    const int side = canvas.layout.side;
    WoodMaps maps{Image(side, side, {background, 255}),
                  Image(side, side, {encode_normal({0, 0, 1}), 230}),
                  Image((side + 1) / 2, (side + 1) / 2, {rgb(0x808080), 255}),
                  std::vector<float>(surface.points.size())};
    std::vector<std::vector<float>> heights(surface.charts.size());
    for_each_chunk(heights.size(), 1, [&](Chunk one) {
        if (stop.stop_requested()) return;
        ChartPainter painter(canvas, brush, histories, one.index);
        heights[one.index] = vectorised<paint_chart>(painter, maps);
    });
    if (stop.stop_requested()) return maps;
    std::vector<float> counts(surface.points.size());
    for (std::size_t chart = 0; chart < heights.size(); ++chart) {
        for (std::size_t next = 0; const WoodFace& face : surface.faces_of(surface.charts[chart])) {
            for (const WoodCorner& corner : face.used())
                maps.relief[corner.point] = mix(maps.relief[corner.point], heights[chart][next++],
                                                1 / ++counts[corner.point]);
        }
    }
    return maps;
}

}  // namespace tw
