#include "ui/editor.h"

#include "ui/layout/sections.h"
#include "ui/panels/dialogs/help.h"
#include "ui/panels/dialogs/questions.h"
#include "ui/panels/inspector/edit_list.h"
#include "ui/panels/inspector/lods.h"
#include "ui/panels/inspector/scan_panel.h"
#include "ui/panels/toolbar/menus.h"
#include "ui/panels/toolbar/toolbar.h"
#include "ui/panels/viewport/envelope.h"
#include "ui/panels/viewport/lod_overlay.h"
#include "ui/panels/viewport/overlays.h"
#include "ui/panels/viewport/timeline.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

using theme::em;

float panel_edge(const Document& document, int chosen, float display_width) {
    // A grammar's lines need more room than sliders do.
    const bool wide =
        display_width > em(80) && std::ranges::any_of(all_params(), [&](const Param& param) {
            return param.belongs_to(document) && control_of(param) == Control::grammar;
        });
    return std::clamp(chosen > 0 ? std::round(static_cast<float>(chosen) * theme::scale())
                                 : em(wide ? 36 : 26.5F),
                      em(25), std::max(em(25), display_width - em(34)));
}

void draw_splitter(Preferences& preferences, Rect area) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    begin_area("splitter", area, theme::kPanel, {0, 0});
    ImGui::PopStyleVar();
    ImGui::InvisibleButton("grip", to_im(area.size()));
    mark("splitter");
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        ImGui::GetWindowDrawList()->AddRectFilled(to_im(area.lower), to_im(area.upper),
                                                  theme::kFill);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1))
        preferences.settings.panel_width = std::max(
            1, round_to_int((ImGui::GetIO().MousePos.x + area.size().x / 2) / theme::scale()));
    if (ImGui::IsItemDeactivated()) preferences.save();
    ImGui::End();
}

}  // namespace

void Editor::draw_inspector(Rect area) {
    const auto draw_above = [&](Page page) {
        if (page == Page::foliage) outline_.draw();
        if (has_scan(work.session.document()) && !has_scanned_trunk(work.session.document()) &&
            (page == Page::tree || page == Page::trunk || page == Page::branches))
            draw_scan_remark();
        if (page == Page::bark) swatch_.draw();
    };
    const auto draw_first = [&](Page page) {
        if (page == Page::essentials && has_scan(work.session.document()))
            draw_scan_panel(work.session, work.scans, work.navigation, work.view.display);
        if (page == Page::essentials) essentials_.draw();
        if (page == Page::foliage) layer_settings_.draw(work.navigation.layer);
        if (page == Page::edits)
            draw_edit_list({work.session, work.live, work.view, work.picking, commands_});
        if (page == Page::lod)
            draw_lod_panel({work.session, work.live, work.view, work.rows, commands_});
    };
    inspector_.draw(area, draw_above, draw_first);
    specimen_turns_ = outline_.specimen.take_turning();
}

void Editor::draw_view(Rect area, const DrawPicture& draw_picture) {
    const auto draw_over = [&](const Screen& screen, const Pointer& pointer) {
        draw_scan_points(work.scans, work.live.tree()->document.scan.size, screen);
        if (work.navigation.page != Page::pruning || !work.navigation.search.empty() ||
            work.tools.chosen != Tool::pick) {
            toolbox_.draw_over(screen, pointer);
            return;
        }
        work.picking.clear();
        draw_envelope(work.session, *work.live.tree(), screen);
    };
    draw_viewport(work.view, work.live, work.tools, area, draw_picture,
                  {[&](const Screen& screen) { toolbox_.draw_behind(screen); }, draw_over});
    const bool below_timeline = has_timeline(work.session.document());
    draw_view_tools(work.view, commands_, below_timeline, area);
    draw_faults(work.live, below_timeline, area);
    if (!work.live.tree()) return;
    draw_figures(*work.live.tree(), work.live.heights().whole, work.view, area);
    draw_lod_overlay(*work.live.tree(), work.view, area);
    draw_timeline(work.session, work.live, work.rows, area);
    toolbox_.draw_panels(area);
}

void Editor::draw(const DrawPicture& draw_picture, std::string_view activity) {
    report.landmarks.clear();
    report.focus_frames = std::max(report.focus_frames - 1, 0);
    ImGui::GetIO().UserData = &report;
    wanted_thumbnails_.clear();
    work.poll(!activity.empty());

    const Vec2 size = to_vec(ImGui::GetIO().DisplaySize);
    const Vec2 corner(
        panel_edge(work.session.document(), work.preferences.settings.panel_width, size.x), em(3));
    const float grip = corner.x - em(0.35F);
    draw_toolbar(work.session, work.rows, commands_, {{0, 0}, {size.x, corner.y}});
    draw_menus({commands_, work.files, work.preferences, work.view, work.session},
               menu_area({{0, 0}, {size.x, corner.y}}));
    draw_inspector({{0, corner.y}, {grip, size.y}});
    draw_splitter(work.preferences, {{grip, corner.y}, {corner.x, size.y}});
    draw_view({corner, size}, draw_picture);
    prompts_.draw({corner, size});
    for (const std::string& guess :
         work.live.tree() ? work.live.tree()->environment->guesses : Warnings()) {
        if (told_guesses_.insert(guess).second) work.notices.push_back({guess, Tone::warning});
    }
    notice_list_.draw(work.notices, work.jobs, activity, {corner, size});
    gallery_.draw(work.navigation.sheet, wanted_thumbnails_);
    organs_.draw();
    variations_.draw(work.navigation.sheet, wanted_thumbnails_);
    work.rows.pictures.ask(wanted_thumbnails_);
    draw_help(work.navigation.sheet, commands_);
    draw_unsaved_question(work.files, work.session);
    draw_conflict_question(work.files);
    work.browser.draw();
    work.exporter.forecast.end_frame();

    // One click can leave a field and take hold of a slider.
    const unsigned before = std::exchange(held_item_, active_item());
    if (held_item_ == 0 || (before != 0 && before != held_item_)) work.session.end_gesture();
}

void Editor::tend(double seconds) {
    if (seconds < next_tending_ || work.quits()) return;
    next_tending_ = seconds + 0.25;
    work.link.send();
    work.link.receive();
    work.recovery.tend(seconds);
    if (const Stages stale = watch_.changes(work.session.document()); stale != 0)
        work.live.reload(stale);
}

bool Editor::is_asking() const {
    return work.browser.is_open() || work.files.unsaved_question || work.files.conflict ||
           work.navigation.sheet != Sheet::none;
}

void Editor::press(std::string_view keys, bool is_held) {
    if (keys == "Escape" && close_menus()) return;
    if (keys == "Escape") {
        if (!is_asking() && !ImGui::GetIO().WantTextInput) {
            work.picking.clear();
            work.choose_tool(Tool::pick);
            work.navigation.search.clear();
        }
        work.browser.cancel();
        work.files.unsaved_question.reset();
        work.files.conflict.reset();
        work.navigation.sheet = Sheet::none;
    }
    const Command* command = commands_.for_keys(keys == "Ctrl+Y" ? "Ctrl+Shift+Z" : keys);
    // A switch would flicker under a key that repeats.
    if (command == nullptr || (is_held && command->is_on)) return;
    const bool is_typing =
        command->reach == Command::Reach::outside_text && ImGui::GetIO().WantTextInput;
    if (command->reach == Command::Reach::anywhere || (!is_asking() && !is_typing))
        commands_.run(command->name);
}

void Editor::drop(const Path& path) {
    close_menus();
    press("Escape");
    prompts_.take_dropped_file(path);
}

std::string Editor::title() const {
    const Session& session = work.session;
    const Path& path = session.origin().path;
    return fmt::format("{}{}{} - Treewright", session.has_unsaved_changes() ? "*" : "",
                       session.document().name,
                       path.empty() ? "" : " (" + path.filename().string() + ")");
}

bool Editor::has_timers() const {
    return !notice_list_.empty() || !work.notices.empty() || work.jobs.busy() ||
           work.browser.is_open() || ImGui::GetIO().WantTextInput;
}

bool Editor::awaits_focus() const {
    return report.focus_frames > 0 || work.navigation.wants_search;
}

bool Editor::animates() const {
    return specimen_turns_ || organs_.is_drawing() || work.view.display.wind_plays ||
           work.view.display.is_turntable_on || work.live.previewed_age() ||
           !wanted_thumbnails_.empty();
}

}  // namespace tw::ui
