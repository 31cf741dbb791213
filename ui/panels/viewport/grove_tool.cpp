#include "ui/panels/viewport/grove_tool.h"

#include "core/base/limits.h"
#include "core/document/explore/drawing.h"
#include "core/document/table/table.h"
#include "ui/panels/viewport/tool_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/handles.h"
#include "ui/widgets/labels.h"

namespace tw::ui {
namespace {

// Near the horizon, a pixel is a long way.
Vec3 within_reach(Vec3 place, const Growth& growth) {
    constexpr float kMostHeights = 1.5F;
    const float most =
        std::min(kMostHeights * growth.architecture.height * growth.scale, kMostPlace);
    place.y = 0;
    return as_stored(
        glm::round(place * std::min(most / (glm::length(place) + 1e-9F), 1.F) * 100.F) / 100.F);
}

}  // namespace

void GroveTool::plant(Vec3 place) {
    Document document = session_.document();
    if (document.grove.size() == kMostGroveTrunks) {
        notices_.push_back(
            {fmt::format("A grove can have {} trees", kMostGroveTrunks + 1), Tone::error});
        return;
    }
    picked_ = document.grove.size();
    document.grove.push_back({within_reach(place, document.growth)});
    session_.change(document, "Plant a tree");
    session_.end_gesture();
}

void GroveTool::follow(const Screen& screen, const Pointer& pointer) {
    if (!has_history(session_.document()) ||
        (session_.document().growth.only_trunk > 0 && !session_.document().grove.empty()))
        return;
    for (std::size_t index = 0; index < session_.document().grove.size(); ++index) {
        const Vec3 foot = session_.document().grove[index].position * Vec3(1, 0, 1);
        const std::optional<Vec3> moved =
            handle(fmt::format("grove:{}", index), screen, foot, kUp,
                   fmt::format("Tree {}. Drag to move it", index + 2));
        if (ImGui::IsItemActive()) picked_ = index;
        if (!moved) continue;
        Document document = session_.document();
        document.grove[index].position = within_reach(*moved, document.growth);
        session_.change(document, "Move a tree");
    }
    if (const std::optional<Vec3> place = screen.point_at(pointer.place, Vec3(0), kUp);
        place && pointer.clicked)
        plant(*place);
}

void GroveTool::draw_settings() {
    if (!has_history(session_.document())) {
        card_hint(
            "Only a species that grows by vigour can share a canopy. Most broadleaves in the "
            "gallery do.");
        return;
    }
    if (!session_.document().grove.empty()) {
        picked_ = std::min(picked_, session_.document().grove.size() - 1);
        rows_.draw_row(param_at("growth.only_trunk"), nullptr);
        section_heading(fmt::format("Tree {}", picked_ + 2));
        rows_.draw_row(row_of_item("grove", picked_, "planted"), nullptr);
        if (button("grove.remove", "Remove", Look::plain, card_column(1))) {
            Document document = session_.document();
            document.grove.erase(document.grove.begin() + static_cast<std::ptrdiff_t>(picked_));
            document.growth.only_trunk = 0;
            session_.change(document, "Remove a tree");
            session_.end_gesture();
        }
    }
    card_hint(
        "Click the ground to plant another tree. They grow up together, and share one canopy.");
}

}  // namespace tw::ui
