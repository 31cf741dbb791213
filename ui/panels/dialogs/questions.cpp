#include "ui/panels/dialogs/questions.h"

#include "ui/widgets/areas.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

enum class Answer { none, risky, cancel, safe };

// Draws the text and three buttons of an open dialog, and ends it. Each button is a name and a
// label.
Answer ask_three_ways(const std::string& title, const std::string& words,
                      const std::array<std::array<const char*, 2>, 3>& buttons) {
    text(title, theme::kText, theme::large_font());
    wrapped_text(words, ImGui::GetContentRegionAvail().x);
    ImGui::Spacing();
    const float width =
        (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    Answer answer = Answer::none;
    for (std::size_t index = 0;
         const Answer meaning : {Answer::risky, Answer::cancel, Answer::safe}) {
        const auto& [name, label] = buttons[index++];
        if (meaning != Answer::risky) ImGui::SameLine();
        if (button(name, label, meaning == Answer::safe ? Look::primary : Look::plain, width))
            answer = meaning;
    }
    ImGui::EndPopup();
    return answer;
}

}  // namespace

void draw_unsaved_question(TreeFiles& files, const Session& session) {
    if (!begin_dialog("unsaved", files.unsaved_question.has_value(), theme::em(25))) return;
    const UnsavedQuestion question = files.unsaved_question.value_or(UnsavedQuestion{});
    const Answer answer =
        ask_three_ways(fmt::format("Save before {}?", question.before),
                       session.document().name + " has changes that are not saved.",
                       {{{"unsaved.discard", "Don't save"},
                         {"unsaved.cancel", "Cancel"},
                         {"unsaved.save", "Save"}}});
    if (answer != Answer::none) files.unsaved_question.reset();
    if (answer == Answer::risky) question.then();
    if (answer == Answer::safe) files.save(question.then);
}

void draw_conflict_question(TreeFiles& files) {
    if (!begin_dialog("conflict", files.conflict.has_value(), theme::em(29))) return;
    const SaveConflict conflict = files.conflict.value_or(SaveConflict{});
    const Answer answer = ask_three_ways("The file has changed on disk",
                                         conflict.path.filename().string() +
                                             " was saved by another window or program since you "
                                             "opened it. Replacing it loses those changes.",
                                         {{{"conflict.replace", "Replace it"},
                                           {"conflict.cancel", "Cancel"},
                                           {"conflict.save_as", "Save as…"}}});
    if (answer != Answer::none) files.conflict.reset();
    if (answer == Answer::risky) files.overwrite(conflict.path, conflict.then);
    if (answer == Answer::safe) files.ask_to_save(conflict.then);
}

}  // namespace tw::ui
