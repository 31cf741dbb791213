// The dialog that asks for a file to open or write.
#pragma once

#include <functional>
#include <optional>

#include "core/base/math.h"
#include "core/files/file_request.h"
#include "core/files/files.h"

namespace tw::ui {

struct FileQuestion {
    std::string title;
    std::string verb;
    // The first is added to a name that has none of them. With none, any file will do.
    std::vector<std::string> extensions;
    Path start;  // A file to suggest. A bare name goes in the last folder.
    bool writing = false;
    bool is_detour = false;  // The next question starts where the one before this ended.
    float side_width = 0;    // In ems. If there is any, the options go beside the files, not below.
    std::function<void(std::string& name)> draw_options;
    // Needed if a name stands for other files than itself.
    std::function<std::vector<Path>(const Path&)> files_written;
    std::function<void(const Path&)> accept;
};

class FileBrowser {
public:
    // It starts in the first place. If the system has a dialog, that lists the files instead, and
    // this shows only a question's options.
    FileBrowser(std::vector<Place> places, const FileDialog& system_dialog);

    void ask(FileQuestion question);
    void cancel();
    // Makes one of the question's extensions the first.
    void prefer(const std::string& extension);
    bool is_open() const { return is_open_; }
    void draw();

private:
    struct Entry {
        bool is_file;
        std::string sort_key;
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    void enter(const Path& folder);
    bool is_wanted(const Path& path) const;
    std::string replacement_question(const Path& path) const;
    void draw_places(float height);
    void draw_entries(Vec2 size);
    void draw_filter();
    void draw_new_folder();
    void draw_footer();
    void draw_options_alone();
    void ask_system();
    void submit();

    std::vector<Place> places_;
    const FileDialog& system_dialog_;
    FileQuestion question_;
    bool is_open_ = false;
    bool wants_focus_ = false;
    Path folder_;
    Path folder_before_;
    std::vector<Entry> entries_;
    std::string filter_;  // One extension, or "*" for every file. Empty for all of the question's.
    std::string name_;
    std::string complaint_;
    std::string new_folder_;
    Path to_replace_;  // Set once the overwrite question has been put.
    Path agreed_;      // The system's dialog has asked about this one.
};

}  // namespace tw::ui
