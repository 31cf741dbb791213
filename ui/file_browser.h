// The dialog that asks for a file to open or write.
#pragma once

#include <functional>
#include <optional>

#include "core/io/files.h"

namespace tw::ui {

struct Place {
    std::string name;
    Path folder;
};

struct FileQuestion {
    std::string title;
    std::string verb;
    std::vector<std::string> extensions;  // The first is added to a name that has none of them.
    Path start;                           // A file to suggest. A bare name goes in the last folder.
    bool writing = false;
    std::function<void(std::string& name)> draw_options;
    std::function<void(const Path&)> accept;
};

class FileBrowser {
public:
    // It starts in the first place.
    explicit FileBrowser(std::vector<Place> places);

    void ask(FileQuestion question);
    void cancel();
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
    void draw_places();
    void draw_entries();
    void draw_footer();
    void submit();

    std::vector<Place> places_;
    FileQuestion question_;
    bool is_open_ = false;
    bool wants_focus_ = false;
    Path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::string complaint_;
    Path to_replace_;  // Set once the overwrite question has been put.
};

}  // namespace tw::ui
