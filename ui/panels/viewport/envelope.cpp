#include "ui/panels/viewport/envelope.h"

#include "core/base/params/values.h"
#include "core/document/crown_shape.h"
#include "core/document/table/table.h"
#include "ui/widgets/handles.h"

namespace tw::ui {
namespace {

// `down` runs from 0 at the envelope's top to 1 at its bottom.
struct Envelope {
    const WeberPenn& tree;
    float scale;

    Vec3 point(float down, Vec3 outward) const {
        return outward * (scale * tree.prune_width * shape_ratio(tree, Shape::envelope, down)) +
               kUp * (scale * tree.z_scale * (1 - down * (1 - tree.base_size)));
    }
    float share_of_height(Vec3 at) const { return at.y / (scale * tree.z_scale); }
};

void draw_cage(const Envelope& envelope, const Screen& screen, bool in_use) {
    constexpr int kSteps = 64;
    const auto trace = [&](ImU32 colour, float thickness, auto point_at) {
        std::array<Vec3, kSteps + 1> points{};
        for (int i = 0; i <= kSteps; ++i) points[i] = point_at(static_cast<float>(i) / kSteps);
        draw_path(screen, points, colour, thickness);
    };
    for (int ring = 1; ring < 6; ++ring) {
        trace(IM_COL32(255, 255, 255, 90), 1, [&](float t) {
            return envelope.point(static_cast<float>(ring) / 6,
                                  {std::cos(kTau * t), 0, std::sin(kTau * t)});
        });
    }
    for (const float side : {-1.F, 1.F}) {
        trace(in_use ? theme::kMarker : IM_COL32(255, 255, 255, 190), theme::em(0.13F),
              [&](float t) { return envelope.point(smoothstep(0, 1, t), screen.right() * side); });
    }
}

}  // namespace

void draw_envelope(Session& session, const Tree& shown, const Screen& screen) {
    Document document = session.document();
    const WeberPenn& tree = session.document().weber_penn;
    const Envelope envelope{tree, shown.skeleton->scale};
    const bool in_use = param_at("weber_penn.prune_width_peak").why_idle(document) == nullptr;
    draw_cage(envelope, screen, in_use);

    const Vec3 right = screen.right();
    const Vec3 facing = glm::cross(right, kUp);
    const auto set = [&](std::string_view key, float value) {
        param_at(key).set(document,
                          nearest_allowed(param_at(key), std::round(value * 1000) / 1000));
    };
    const auto reach_of = [&](Vec3 at) {
        return std::max(glm::dot(at, right) / envelope.scale, 0.01F);
    };
    // The power that takes the outline through `at`, where it is `share` of the way to its widest.
    const auto power_for = [&](Vec3 at, float share) {
        return std::log(std::min(reach_of(at) / tree.prune_width, 0.99F)) /
               std::log(std::clamp(share, 0.01F, 0.99F));
    };
    const float peak = tree.prune_width_peak;
    if (const auto at =
            handle("envelope.width", screen, envelope.point((1 - peak) * 0.9999F, right), facing,
                   "The widest part: drag it in, out, up or down")) {
        set("weber_penn.prune_width", reach_of(*at));
        set("weber_penn.prune_width_peak",
            std::clamp((envelope.share_of_height(*at) - tree.base_size) /
                           std::max(1 - tree.base_size, 0.01F),
                       0.02F, 0.98F));
    }
    if (const auto at = handle("envelope.top", screen, envelope.point((1 - peak) / 2, right),
                               facing, "The curve of the top"))
        set("weber_penn.prune_power_high", power_for(*at, 0.5F));
    if (const auto at = handle("envelope.bottom", screen, envelope.point(1 - peak / 2, right),
                               facing, "The curve of the bottom"))
        set("weber_penn.prune_power_low",
            power_for(*at, tree.arbaro_mode ? peak / 2 / std::max(1 - peak, 0.01F) : 0.5F));
    if (const auto at = handle("envelope.base", screen, envelope.point(1, Vec3(0)), facing,
                               "Where the crown begins"))
        set("weber_penn.base_size", std::min(envelope.share_of_height(*at), 0.95F));

    if (document.weber_penn == tree) return;
    // Whoever drags the outline wants the crown to follow it.
    if (tree.prune_ratio == 0 && (!in_use || document.weber_penn.prune_width != tree.prune_width))
        document.weber_penn.prune_ratio = 1;
    session.change(document, "Pruning envelope");
}

}  // namespace tw::ui
