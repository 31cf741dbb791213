// Opening and saving the tree, and the questions that keep work from being lost on the way.
#pragma once

#include "ui/state/preferences.h"
#include "ui/state/session.h"
#include "ui/widgets/file_browser.h"

namespace tw::ui {

// What is to be done once the tree is safely saved. It may be empty.
using Afterwards = std::function<void()>;

struct UnsavedQuestion {
    std::string before;  // As in "Save before quitting?"
    Afterwards then;
};

// A save that would replace what someone else has written.
struct SaveConflict {
    Path path;
    Afterwards then;
};

class TreeFiles {
public:
    TreeFiles(Session& session, FileBrowser& browser, Preferences& preferences, Notices& notices)
        : session_(session), browser_(browser), preferences_(preferences), notices_(notices) {}

    // Runs `then` at once, or after asking what is to become of unsaved changes.
    void once_saved(std::string before, const Afterwards& then);

    void ask_to_open();
    void open(const Path& path);

    // To the tree's own file, if it has one.
    void save(const Afterwards& then);
    void ask_to_save(const Afterwards& then);
    void ask_to_save_zip();
    // A tree that has a file of its own stays with that.
    void ask_to_save_copy(const Path& folder);
    // With no question.
    void overwrite(const Path& path, const Afterwards& then);

    std::optional<UnsavedQuestion> unsaved_question;
    std::optional<SaveConflict> conflict;

private:
    // A tree that has no file yet takes this one as its own.
    void save_copy(const Path& path);
    void save_to(const Path& path, const Afterwards& then);
    void remember(const Path& path);

    Session& session_;
    FileBrowser& browser_;
    Preferences& preferences_;
    Notices& notices_;
};

// For a file made from the session's tree.
std::string suggested_name(const Session& session, std::string_view ending);

}  // namespace tw::ui
