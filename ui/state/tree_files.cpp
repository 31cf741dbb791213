#include "ui/state/tree_files.h"

#include "core/base/text.h"
#include "core/files/trees/library.h"
#include "core/files/trees/preset.h"

namespace tw::ui {

void TreeFiles::once_saved(std::string before, const Afterwards& then) {
    session_.end_gesture();
    if (session_.has_unsaved_changes()) {
        unsaved_question = {std::move(before), then};
    } else {
        then();
    }
}

void TreeFiles::remember(const Path& path) {
    preferences_.settings.add_recent(path);
    preferences_.save();
}

void TreeFiles::ask_to_open() {
    browser_.ask({.title = "Open a tree",
                  .verb = "Open",
                  .extensions = tree_extensions(),
                  .accept = [this](const Path& path) { open(path); }});
}

void TreeFiles::open(const Path& path) {
    Warnings warnings;
    const Result<Document> document = open_tree(path.string(), warnings);
    if (!document) {
        notices_.push_back({document.error().message, Tone::error});
        return;
    }
    once_saved("opening another tree", [=, this] {
        // Read again, since the answer may have been to save over this very file.
        Warnings again;
        const std::size_t stamp = stamp_of(path);
        const Result<Document> fresh = open_tree(path.string(), again);
        session_.adopt({path, fresh ? *fresh : *document, stamp});
        add_warnings(notices_, warnings);
        remember(path);
    });
}

void TreeFiles::save(const Afterwards& then) {
    const Path path = session_.origin().path;
    extension_of(path) == ".json" || extension_of(path) == ".zip" ? save_to(path, then)
                                                                  : ask_to_save(then);
}

void TreeFiles::ask_to_save(const Afterwards& then) {
    browser_.ask({.title = "Save the tree",
                  .verb = "Save",
                  .extensions = {".json", ".zip"},
                  .start = session_.origin().path.parent_path() / suggested_name(session_, ".json"),
                  .writing = true,
                  .accept = [this, then](const Path& path) { save_to(path, then); }});
}

void TreeFiles::ask_to_save_zip() {
    browser_.ask({.title = "Save the tree with all its files",
                  .verb = "Save",
                  .extensions = {".zip"},
                  .start = session_.origin().path.parent_path() / suggested_name(session_, ".zip"),
                  .writing = true,
                  .accept = [this](const Path& path) { save_copy(path); }});
}

void TreeFiles::save_copy(const Path& path) {
    if (const Path own = session_.origin().path; own.empty() || is_same_file(own, path)) {
        save_to(path, {});
        return;
    }
    const Result<> saved = save_tree(session_.document(), path);
    notices_.push_back(saved ? Notice{"Saved a copy as " + path.string()}
                             : Notice{saved.error().message, Tone::error});
}

void TreeFiles::ask_to_save_copy(const Path& folder) {
    if (const Result<> made = make_private_folder(folder); !made) {
        notices_.push_back({made.error().message, Tone::error});
        return;
    }
    browser_.ask({.title = "Save to your presets",
                  .verb = "Save",
                  .extensions = {".json"},
                  .start = folder / suggested_name(session_, ".json"),
                  .writing = true,
                  .is_detour = true,
                  .accept = [this](const Path& path) { save_copy(path); }});
}

void TreeFiles::save_to(const Path& path, const Afterwards& then) {
    const Origin& origin = session_.origin();
    if (is_same_file(path, origin.path) && stamp_of(path) != origin.stamp) {
        conflict = {path, then};
    } else {
        overwrite(path, then);
    }
}

void TreeFiles::overwrite(const Path& path, const Afterwards& then) {
    if (const Result<> saved = session_.save(path); !saved) {
        notices_.push_back({saved.error().message, Tone::error});
        return;
    }
    notices_.push_back({"Saved " + path.string()});
    remember(path);
    if (then) then();
}

std::string suggested_name(const Session& session, std::string_view ending) {
    const Path& path = session.origin().path;
    return (path.empty() ? identifier(session.document().name) : path.stem().string()) +
           std::string(ending);
}

}  // namespace tw::ui
