#include "ui/panels/viewport/stem_actions.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/document/explore/drawing.h"
#include "core/document/table/table.h"
#include "ui/layout/pages.h"
#include "ui/panels/viewport/tool_card.h"
#include "ui/widgets/curve_field.h"
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

using theme::em;

bool menu_item(std::string_view name, const std::string& label, bool is_on = false) {
    const bool pressed = ImGui::MenuItem(label.c_str(), nullptr, is_on);
    mark(name);
    return pressed;
}

// In the piece of its path that passes nearest.
void add_point(DrawnStem& drawn, Vec3 place) {
    std::pair<float, std::ptrdiff_t> best{kHuge, 1};
    for (std::ptrdiff_t i = 1; i < std::ssize(drawn.path); ++i)
        best =
            std::min(best, {distance_to_line(place, std::span(drawn.path).subspan(i - 1, 2)), i});
    if (drawn.path.size() < kMostLinePoints)
        drawn.path.insert(drawn.path.begin() + best.second, as_stored(place));
}

}  // namespace

void StemActions::roll_anew() {
    picking_.change_each(
        [](StemEdit& edit, const Selection&) { edit.roll = edit.roll % 1000000 + 1; },
        "Re-roll a stem");
}

void StemActions::reset() {
    Document document = session_.document();
    for (DrawnStem& drawn : document.drawn) {
        if (picking_.has(drawn.key)) drawn = {drawn.key, drawn.kind, drawn.host, drawn.path};
    }
    session_.change(document, "Reset a stem");
    for (const bool at_mark : {false, true})
        picking_.change_each([](StemEdit& edit, const Selection&) { edit = {edit.stem}; },
                             "Reset a stem", at_mark);
}

// In proportion to its limb, and lying on it.
void StemActions::add_pad(const Node& mark) {
    const float scale = live_.tree()->skeleton->scale;
    const float width = std::clamp(0.8F * picking_.stem()->length, 0.15F * scale, 0.45F * scale);
    const Vec3 size = glm::max(as_stored(Vec3(1, 0.42F, 0.9F) * width), 0.01F);
    picking_.add_shape({.role = ShapeRole::pad,
                        .form = ShapeForm::sphere,
                        .position = as_stored(mark.position + kUp * (0.35F * size.y)),
                        .size = size,
                        .looseness = 0.5F});
    commands_.run("tool:Shapes");
}

void StemActions::draw_damage_items() {
    const Selection last = picking_.selection.back();
    const bool is_dead = edit_of(session_.document().edits, last.stem).is_dead;
    if (menu_item("stem.damage=dead", "Dead", is_dead))
        picking_.change_each([&](StemEdit& edit, const Selection&) { edit.is_dead = !is_dead; },
                             "Damage a stem");
    const auto snap = [](StemEdit& edit, const Selection& picked) {
        edit.keep = picked.kept_share();
        edit.is_broken = true;
        edit.when = {};
    };
    if (menu_item("stem.damage=break", "Break at the mark"))
        picking_.change_each(snap, "Damage a stem", true);
    for (int index = 0; const Choice& choice : item_row_at("edits", "scar").choices.subspan(1)) {
        const auto kind = static_cast<ScarKind>(++index);
        // It faces the artist.
        const auto scar = [&](StemEdit& edit, const Selection& picked) {
            edit.scar = kind;
            edit.scar_at = picked.kept_share();
            edit.scar_bearing = std::remainder(view_.camera.azimuth, 360.F);
        };
        if (menu_item(fmt::format("stem.damage={}", choice.name),
                      fmt::format("{} at the mark", choice.label),
                      edit_of(session_.document().edits, last.marked).scar == kind))
            picking_.change_each(scar, "Damage a stem", true);
    }
}

void StemActions::draw_factor(std::string_view key, float StemEdit::* factor, bool at_mark) {
    const ParamSpec slider = item_row_at("edits", key).named(fmt::format("stem.{}", key));
    const Selection& last = picking_.selection.back();
    const float shown =
        edit_of(session_.document().edits, at_mark ? last.marked : last.stem).*factor;
    if (const auto value = rows_.draw_loose(slider, shown, row_label(slider.label, shown != 1)))
        picking_.change_each(
            [&](StemEdit& edit, const Selection&) { edit.*factor = static_cast<float>(*value); },
            fmt::format("Stem {}: {:.3g}×", lower_case(slider.label), *value), at_mark);
    tooltip(slider.help);
}

void StemActions::draw_profile() {
    const ParamSpec row = item_row_at("edits", "profile").named("stem.profile");
    const Curve shown = edit_of(session_.document().edits, picking_.selection.back().stem).profile;
    if (const auto curve = curve_button(row, shown, row_label(row.label, shown != Curve()), "stem"))
        picking_.change_each([&](StemEdit& edit, const Selection&) { edit.profile = *curve; },
                             "Stem profile");
}

void StemActions::draw_scar_size() {
    if (edit_of(session_.document().edits, picking_.selection.back().marked).scar != ScarKind::none)
        draw_factor("scar_size", &StemEdit::scar_size, true);
}

void StemActions::draw_cut_dates() {
    const std::vector<StemEdit>& edits = session_.document().edits;
    const std::size_t index =
        std::ranges::find(edits, picking_.selection.back().marked, &StemEdit::stem) - edits.begin();
    for (const char* key : {"cut.age", "cut.every", "cut.until"}) {
        if (index >= session_.document().edits.size()) return;
        const Param row = row_of_item("edits", index, key);
        if (row.why_idle(session_.document()) == nullptr) rows_.draw_row(row, nullptr);
    }
}

bool StemActions::draw_drawn_rows() {
    const DrawnStem* drawn = picking_.selection.empty()
                                 ? nullptr
                                 : drawn_stem(session_.document(), picking_.selection.back().stem);
    if (drawn == nullptr) return false;
    const auto index = drawn - session_.document().drawn.data();
    for (const char* key :
         {"kind", "thickness", "branches", "reach", "bare", "on_surface", "mirror"}) {
        const Param row = row_of_item("drawn", index, key);
        if (row.why_idle(session_.document()) != nullptr) continue;
        const Value before = row.get(session_.document());
        rows_.draw_row(row, nullptr);
        // The others that are picked follow.
        Document document = session_.document();
        for (std::size_t other = 0;
             row.get(session_.document()) != before && other < document.drawn.size(); ++other) {
            if (picking_.has(document.drawn[other].key))
                row_of_item("drawn", other, key).set(document, row.get(session_.document()));
        }
        if (document.drawn != session_.document().drawn) session_.change(document, row.label);
    }
    return true;
}

void StemActions::draw_card(Rect area) {
    const Stem* stem = picking_.stem();
    if (stem == nullptr) return;
    const std::size_t count = picking_.selection.size();
    const bool closes =
        count > 1 ? begin_card(fmt::format("{} stems", count), "", area)
                  : begin_card(name_of_stem(*stem), fmt::format("{:.1f} m", stem->length), area);
    if (!stem->is_added &&
        button("stem.settings", "Settings of " + lower_case(name_of_stems(stem->level)),
               Look::plain, card_column(1)))
        picking_.open_level();
    if (const Layers& layers = session_.document().layers;
        picking_.layer && *picking_.layer < std::ssize(layers) &&
        button("stem.layer", "Settings of " + layers[*picking_.layer].name, Look::plain,
               card_column(1)))
        picking_.open_layer();
    if (!draw_drawn_rows()) {
        draw_factor("length", &StemEdit::length);
        draw_factor("thickness", &StemEdit::thickness);
    }
    draw_profile();
    draw_scar_size();
    draw_cut_dates();
    const float third = card_column(3);
    if (button("stem.damage", "Damage…", Look::plain, third)) ImGui::OpenPopup("damage");
    if (begin_list_below("damage", em(12))) {
        draw_damage_items();
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (button("stem.roll", "Re-roll", Look::plain, third)) roll_anew();
    tooltip("New twists and lengths for this stem and all that grows on it");
    ImGui::SameLine();
    if (button("stem.reset", "Reset", Look::plain, third)) reset();
    tooltip("Take back the edits of this stem");
    commands_.button("prune", "Cut at mark", Look::plain, card_column(2));
    ImGui::SameLine();
    commands_.button("remove", "Remove", Look::plain, card_column(2));
    card_hint("Drag its dots. Shift-click picks several, and a right-click offers more.");
    if (closes) picking_.clear();
    ImGui::End();
}

void StemActions::draw_stem_items() {
    const Selection last = picking_.selection.back();
    const Stem* marked = picking_.find(last.marked);
    const Stem& stem = marked != nullptr ? *marked : *picking_.stem();
    const Node at = node_at(live_.tree()->skeleton->nodes_of(stem), last.along * stem.span);
    if (menu_item("item:roll", "Re-roll")) roll_anew();
    if (menu_item("item:reset", "Reset")) reset();
    ImGui::Separator();
    draw_damage_items();
    ImGui::Separator();
    if (const DrawnStem* drawn = drawn_stem(session_.document(), last.stem);
        drawn != nullptr && menu_item("item:point", "Add a point here")) {
        Document document = session_.document();
        add_point(document.drawn[drawn - session_.document().drawn.data()], at.position);
        session_.change(document, "Add a point");
    }
    if (last.marked != last.stem && menu_item("item:fork", "Pick this fork alone"))
        picking_.selection = {{last.marked, last.along}};
    if (menu_item("item:pad", "Add a pad of foliage here")) add_pad(at);
    const bool is_protected = edit_of(session_.document().edits, last.stem).is_protected;
    if (menu_item("item:protect", "Keep in LODs", is_protected))
        picking_.change_each(
            [&](StemEdit& edit, const Selection&) { edit.is_protected = !is_protected; },
            "Keep a stem in LODs");
}

void StemActions::draw_menu(bool opens) {
    if (opens) ImGui::OpenPopup("stem menu");
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.7F), em(0.6F)});
    const bool is_open = ImGui::BeginPopup("stem menu");
    ImGui::PopStyleVar();
    if (!is_open) return;
    if (picking_.stem() != nullptr) {
        for (const char* name : {"prune", "remove"}) commands_.menu_item(name);
    }
    // Those may have let go of it.
    if (picking_.stem() != nullptr) {
        draw_stem_items();
        commands_.menu_item("parent");
    } else {
        for (const Command& command : commands_.all()) {
            if (command.name.starts_with("tool:")) commands_.menu_item(command.name);
        }
        ImGui::Separator();
        commands_.menu_item("leaves");
    }
    commands_.menu_item("frame");
    ImGui::EndPopup();
}

}  // namespace tw::ui
