#include "ui/editor.h"

#include "ui/commands.h"
#include "ui/panels/file_dialogs.h"
#include "ui/panels/toolbar.h"

namespace tw::ui {

void Editor::draw(const DrawPicture& draw_picture, std::string_view activity) {
    landmarks.clear();
    ImGui::GetIO().UserData = &landmarks;
    bench.session.poll();

    const Vec2 size = to_vec(ImGui::GetIO().DisplaySize);
    // A grammar's lines need more room than sliders do.
    const bool wide =
        bench.session.document().generator == Generator::lsystem && size.x > theme::em(80);
    const Vec2 corner(theme::em(wide ? 36 : 26.5F), theme::em(3));
    draw_toolbar(bench, {{0, 0}, {size.x, corner.y}});
    inspector_.draw(bench, {{0, corner.y}, {corner.x, size.y}});
    draw_viewport(bench, {corner, size}, draw_picture);
    notices_.draw(bench.session, activity, {corner, size});
    bench.browser.draw();
    draw_quit_question(bench);
    if (!ImGui::IsAnyItemActive()) bench.session.end_gesture();
}

void Editor::press(std::string_view keys) {
    if (keys == "Escape") {
        bench.browser.cancel();
        bench.asks_to_quit = false;
    }
    const Command* command = command_for_keys(keys);
    if (command == nullptr) return;
    // Letters and undo belong to a text field while one is active.
    const bool for_text = keys.size() == 1 || keys.ends_with('Z');
    const bool blocked =
        bench.browser.is_open() || bench.asks_to_quit || (for_text && ImGui::GetIO().WantTextInput);
    if (!blocked || command->name == "quit") run_command(bench, command->name);
}

std::string Editor::title() const {
    const Session& session = bench.session;
    const Path& path = session.origin().path;
    return fmt::format("{}{}{} - Treewright", session.has_unsaved_changes() ? "*" : "",
                       session.document().name,
                       path.empty() ? "" : " (" + path.filename().string() + ")");
}

bool Editor::has_timers() const {
    return !notices_.empty() || bench.session.writing() || bench.browser.is_open() ||
           ImGui::GetIO().WantTextInput;
}

}  // namespace tw::ui
