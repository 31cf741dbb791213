#include "ui/panels/viewport/plant_tool.h"

#include "core/base/limits.h"
#include "core/document/explore/drawing.h"
#include "core/document/table/table.h"
#include "core/files/trees/library.h"
#include "ui/panels/viewport/tool_card.h"
#include "ui/widgets/handles.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

// Near the horizon, a pixel is a long way.
std::optional<Vec3> place_in_set(const Tree& tree, const Screen& screen, Vec2 pointer) {
    constexpr float kMostRadii = 4;
    constexpr float kLeastReach = 8;
    const Environment& around = *tree.environment;
    std::optional<Vec3> place = screen.ground_at(pointer, around.set);
    if (place && !screen.contact_at(pointer, around.set)) {
        const Vec3 middle = tree.geometry.bounds.centre();
        const Vec3 out = (*place - middle) * Vec3(1, 0, 1);
        const float most = std::max(kMostRadii * tree.geometry.radius, kLeastReach);
        *place -= out * (1 - std::min(most / (glm::length(out) + 1e-9F), 1.F));
        place->y = around.set.meadow_at(*place);
    }
    if (const auto hit = screen.contact_at(pointer, around.set); hit && tree.document.is_climber())
        place = just_outside(*hit);
    return place ? std::optional(as_stored(*place + around.origin)) : std::nullopt;
}

// A grove's trees stand from the first, and a climber's spots in the set.
Vec3 place_of_more(const Tree& tree, Vec3 in_set) {
    return tree.document.is_climber()
               ? in_set
               : as_stored((in_set - tree.environment->origin) * Vec3(1, 0, 1));
}

std::string name_of_companion(const Companion& companion) {
    const Preset* preset = find_preset(companion.preset);
    return !companion.file.empty() ? Path(companion.file).stem().string()
           : preset != nullptr     ? preset->document.name
                                   : companion.preset;
}

template <class Item>
void remove_item(Session& session, std::vector<Item> Document::* list, std::size_t index) {
    if (!button("plant.remove", "Remove", Look::plain, card_column(1))) return;
    Document document = session.document();
    (document.*list).erase((document.*list).begin() + static_cast<std::ptrdiff_t>(index));
    if (document.grove != session.document().grove) document.growth.only_trunk = 0;
    session.change(document, "Remove a plant");
    session.end_gesture();
}

}  // namespace

bool PlantTool::is_offered(Mode mode) const {
    const Document& document = session_.document();
    return mode == Mode::companion || document.is_climber() ||
           (mode == Mode::itself ? has_ground(document) : has_history(document));
}

PlantTool::Mode PlantTool::mode() const {
    if (chosen_ && is_offered(*chosen_)) return *chosen_;
    return is_offered(Mode::itself) ? Mode::itself
           : is_offered(Mode::more) ? Mode::more
                                    : Mode::companion;
}

void PlantTool::move_itself(Vec3 place) {
    Document document = session_.document();
    document.direction.spot = place;
    session_.change(document, "Move the plant");
}

void PlantTool::add_more(Vec3 place) {
    Document document = session_.document();
    if (document.growth.only_trunk > 0 && !document.grove.empty() && !document.is_climber()) return;
    if (document.grove.size() == kMostGroveTrunks) {
        notices_.push_back(
            {fmt::format("There can be {} of one plant", kMostGroveTrunks + 1), Tone::error});
        return;
    }
    picked_ = document.grove.size();
    document.grove.push_back({place_of_more(*live_.tree(), place)});
    session_.change(document, "Plant another");
}

void PlantTool::add_companion(Vec3 place) {
    Document document = session_.document();
    if (document.companions.size() == kMostCompanions) {
        notices_.push_back(
            {fmt::format("A plant can have {} companions", kMostCompanions), Tone::error});
        return;
    }
    // A few seeds and any turn keep a row from looking copied, and are quick to build.
    constexpr int kSeeds = 3;
    picked_ = document.companions.size();
    Companion& added = document.companions.emplace_back(next_);
    added.position = place;
    added.seed = 1 + static_cast<int>(picked_) % kSeeds;
    added.turn =
        std::round(std::remainder(kGoldenAngle / kDegree * static_cast<float>(picked_), 360.F));
    session_.change(document, "Plant " + name_of_companion(added));
}

void PlantTool::drag_handles(const Screen& screen) {
    const Tree& tree = *live_.tree();
    const Environment& around = *tree.environment;
    // `shown` is from the plant's foot.
    const auto dragged = [&](const std::string& name, Vec3 shown, Mode mode, std::size_t index,
                             const std::string& what) -> std::optional<Vec3> {
        const std::optional<Vec2> place = screen.place_of(shown);
        const bool is_picked = this->mode() == mode && (mode == Mode::itself || picked_ == index);
        if (!place) return std::nullopt;
        const bool moves = grip(name, *place, what + ". Drag to move it", 1,
                                is_picked ? theme::kMarker : theme::kDim);
        if (ImGui::IsItemActive()) std::tie(chosen_, picked_) = std::pair(mode, index);
        return moves ? place_in_set(tree, screen, to_vec(ImGui::GetIO().MousePos)) : std::nullopt;
    };
    const Document& shown = session_.document();
    if (is_offered(Mode::itself)) {
        if (const auto to = dragged("spot", around.feet.empty() ? Vec3(0) : around.feet[0],
                                    Mode::itself, 0, "Its foot"))
            move_itself(*to);
    }
    Document document = shown;
    const bool shows_grove =
        document.is_climber() || (has_history(document) && document.growth.only_trunk == 0);
    for (std::size_t index = 0; shows_grove && index < document.grove.size(); ++index) {
        Vec3& own = document.grove[index].position;
        const Vec3 foot =
            index + 1 < around.feet.size()
                ? around.feet[index + 1]
                : Vec3(own.x, around.set.height_under(own + kUp * (2 * glm::length(own))), own.z);
        if (const auto to = dragged(fmt::format("grove:{}", index), foot, Mode::more, index,
                                    fmt::format("Number {}", index + 2)))
            own = place_of_more(tree, *to);
    }
    for (std::size_t index = 0; index < document.companions.size(); ++index) {
        Companion& own = document.companions[index];
        if (const auto to =
                dragged(fmt::format("companion:{}", index), own.position - around.origin,
                        Mode::companion, index, name_of_companion(own)))
            own.position = *to;
    }
    if (document.grove != shown.grove || document.companions != shown.companions)
        session_.change(document, "Move a plant");
}

void PlantTool::follow(const Screen& screen, const Pointer& pointer) {
    drag_handles(screen);
    const std::optional<Vec3> place =
        pointer.clicked ? place_in_set(*live_.tree(), screen, pointer.place) : std::nullopt;
    if (!place) return;
    if (mode() == Mode::itself) move_itself(*place);
    if (mode() == Mode::more) add_more(*place);
    if (mode() == Mode::companion) add_companion(*place);
    session_.end_gesture();
}

void PlantTool::draw_more() {
    const bool is_climber = session_.document().is_climber();
    if (!session_.document().grove.empty()) {
        picked_ = std::min(picked_, session_.document().grove.size() - 1);
        if (!is_climber) rows_.draw_row(param_at("growth.only_trunk"), nullptr);
        section_heading(fmt::format("Number {}", picked_ + 2));
        rows_.draw_row(row_of_item("grove", picked_, "planted"), nullptr);
        remove_item(session_, &Document::grove, picked_);
    }
    card_hint(is_climber ? "Click where it is to start from as well."
                         : "Click the ground to plant another tree. They grow up together, and "
                           "share one canopy.");
}

void PlantTool::draw_companion() {
    if (begin_dropdown("companion.preset", name_of_companion(next_), row_label("Plant", false))) {
        if (list_item("companion.preset=file", "Your own preset…", false))
            browser_.ask({.title = "Choose a preset",
                          .verb = "Choose",
                          .extensions = item_row_at("companions", "file").extensions,
                          .accept = [this](const Path& path) { next_ = {.file = path.string()}; }});
        for (const Preset& preset : built_in_presets()) {
            if (list_item(fmt::format("companion.preset={}", preset.id), preset.document.name,
                          preset.id == next_.preset))
                next_ = {.preset = std::string(preset.id)};
        }
        ImGui::EndPopup();
    }
    if (!session_.document().companions.empty()) {
        picked_ = std::min(picked_, session_.document().companions.size() - 1);
        section_heading(name_of_companion(session_.document().companions[picked_]));
        for (const char* key : {"scale", "turn", "seed"})
            rows_.draw_row(row_of_item("companions", picked_, key), nullptr);
        remove_item(session_, &Document::companions, picked_);
    }
    card_hint("Click the ground to stand it there. It is in pictures, but is never exported.");
}

void PlantTool::draw_settings() {
    struct Choice {
        Mode mode;
        const char* name;
        const char* label;
        const char* why_not;
    };
    for (const auto& [own, name, label, why_not] :
         {Choice{Mode::itself, "plant=itself", "Its spot",
                 "Give it a ground first, with Shapes or by dropping a mesh"},
          {Mode::more, "plant=more", "More of it",
           "Only a climber, or a species that grows by vigour, can share a canopy"},
          {Mode::companion, "plant=companion", "Other plants", ""}}) {
        if (own != Mode::itself) ImGui::SameLine();
        ImGui::PushStyleVar(ImGuiStyleVar_Alpha, is_offered(own) ? 1 : theme::kIdleAlpha);
        if (button(name, label, own == mode() ? Look::chosen : Look::plain, card_column(3)))
            chosen_ = own;
        ImGui::PopStyleVar();
        if (!is_offered(own)) tooltip(why_not);
    }
    if (mode() == Mode::itself)
        card_hint("Click where it is to stand, or drag the dot at its foot.");
    if (mode() == Mode::more) draw_more();
    if (mode() == Mode::companion) draw_companion();
}

}  // namespace tw::ui
