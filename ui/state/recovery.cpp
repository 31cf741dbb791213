#include "ui/state/recovery.h"

#include <charconv>
#include <random>

#include "core/base/limits.h"
#include "core/document/table/table.h"
#include "core/files/file_set.h"
#include "core/files/trees/library.h"
#include "core/files/trees/preset.h"

namespace tw::ui {
namespace {

// A copy is an ordinary preset. Beside it are its lock, and the name and stamp of the file that it
// came from.
Path beside(Path copy, const char* extension) {
    return copy.replace_extension(extension);
}

void remove_copy(Recovery::Copy& copy) {
    std::error_code ignored;
    for (const char* extension : {".json", ".origin", ".stamp", ".lock"})
        std::filesystem::remove(beside(copy.file, extension), ignored);
    copy.lock.reset();
}

// Without one, the first save asks before it replaces the origin.
std::size_t stamp_beside(const Path& copy) {
    std::size_t stamp = 0;
    if (const Result<std::string> text = read_file(beside(copy, ".stamp"), kMostPresetBytes))
        std::from_chars(text->data(), text->data() + text->size(), stamp);
    return stamp;
}

// What the work was last saved as, as far as that can still be found.
Document saved_state(const Recovery::Copy& copy) {
    Warnings ignored;
    if (const Result<Document> saved = open_tree(copy.origin.string(), ignored)) return *saved;
    for (const Preset& preset : built_in_presets()) {
        if (preset.document.name == copy.document.name) return preset.document;
    }
    return {};
}

}  // namespace

Recovery::Recovery(const Services& services, Session& session, Notices& notices)
    : services_(services), session_(session), notices_(notices) {
    own_.file = services.recovery_folder / fmt::format("{:08x}.json", std::random_device()());
    for (const Path& file : files_in(services.recovery_folder, ".json")) {
        const std::shared_ptr<void> lock = services.try_lock(beside(file, ".lock"));
        if (!lock) continue;
        const Result<Document> document = load_preset(file);
        const Result<std::string> origin = read_file(beside(file, ".origin"), kMostPresetBytes);
        if (document)
            left_.push_back({file, lock, *document, origin ? *origin : "", stamp_beside(file)});
        if (!document) notices.push_back({document.error().message, Tone::warning});
    }
    std::ranges::sort(left_, {}, [](const Copy& copy) { return time_of(copy.file); });
}

Result<> Recovery::write() {
    if (Result<> made = make_private_folder(services_.recovery_folder); !made) return made;
    if (!own_.lock) own_.lock = services_.try_lock(beside(own_.file, ".lock"));
    FileSet files;
    const Origin& origin = session_.origin();
    // Each file waits for the disk, so these are not written again for nothing.
    if (!is_written_ || own_.origin != origin.path || own_.stamp != origin.stamp) {
        files.add(beside(own_.file, ".origin"), origin.path.string());
        files.add(beside(own_.file, ".stamp"), std::to_string(origin.stamp));
    }
    files.add(own_.file, write_preset(session_.document(), own_.file));
    if (Result<> written = files.commit(); !written) return written;
    own_.origin = origin.path;
    own_.stamp = origin.stamp;
    own_.document = session_.document();
    is_written_ = true;
    return {};
}

void Recovery::tend(double now) {
    constexpr double kSecondsApart = 2;
    if (now < next_write_) return;
    if (!session_.has_unsaved_changes()) {
        finish();
        return;
    }
    if (is_written_ && changed_stages(own_.document, session_.document()) == 0) return;
    next_write_ = now + kSecondsApart;
    const Result<> written = write();
    if (!written && !std::exchange(has_complained_, true))
        notices_.push_back(
            {"there is no recovery copy: " + written.error().message, Tone::warning});
}

void Recovery::finish() {
    if (std::exchange(is_written_, false)) remove_copy(own_);
}

void Recovery::restore() {
    const Copy& copy = left_.back();
    session_.adopt({copy.origin, saved_state(copy), copy.stamp}, copy.document);
    // The old copy stays on disk unless the new one is there.
    write() ? discard() : left_.pop_back();
}

void Recovery::discard() {
    remove_copy(left_.back());
    left_.pop_back();
}

}  // namespace tw::ui
