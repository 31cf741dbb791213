#include "ui/widgets/file_browser.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "core/base/text.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/menus.h"

namespace tw::ui {

namespace fs = std::filesystem;
using theme::em;

namespace {

std::string short_name(const Path& folder, std::span<const Place> places) {
    const auto home = std::ranges::find(places, "Home", &Place::name);
    const Path below = home == places.end() ? Path() : folder.lexically_relative(home->folder);
    if (below.empty() || *below.begin() == "..") return folder.string();
    return below == "." ? "Home" : ("Home" / below).string();
}

}  // namespace

FileBrowser::FileBrowser(std::vector<Place> places, const FileDialog& system_dialog)
    : places_(std::move(places)), system_dialog_(system_dialog), folder_(places_.at(0).folder) {}

void FileBrowser::ask(FileQuestion question) {
    if (question_.is_detour) folder_ = folder_before_;
    folder_before_ = folder_;
    question_ = std::move(question);
    is_open_ = true;
    agreed_.clear();
    filter_.clear();
    name_ = question_.start.filename().string();
    enter(question_.start.has_parent_path() ? question_.start.parent_path() : folder_);
}

void FileBrowser::cancel() {
    is_open_ = false;
}

void FileBrowser::prefer(const std::string& extension) {
    std::ranges::partition(question_.extensions,
                           [&](const std::string& own) { return own == extension; });
}

// Empty if nothing would be replaced.
std::string FileBrowser::replacement_question(const Path& path) const {
    std::vector<Path> taken =
        question_.files_written ? question_.files_written(path) : std::vector{path};
    std::error_code ignored;
    std::erase_if(taken,
                  [&](const Path& file) { return file == agreed_ || !fs::exists(file, ignored); });
    if (taken.empty()) return {};
    const std::string first = taken[0].filename().string();
    return taken.size() == 1 ? first + " already exists. Replace it?"
                             : fmt::format("{} and {} more already exist. Replace them?", first,
                                           taken.size() - 1);
}

bool FileBrowser::is_wanted(const Path& path) const {
    return question_.extensions.empty() ||
           std::ranges::find(question_.extensions, extension_of(path)) !=
               question_.extensions.end();
}

void FileBrowser::enter(const Path& folder) {
    folder_ = folder.lexically_normal();
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    wants_focus_ = true;
    to_replace_.clear();
    entries_.clear();
    std::error_code error;
    for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        std::error_code ignored;
        const bool is_file = !entry->is_directory(ignored);
        const bool passes =
            filter_.empty() ? is_wanted(name) : filter_ == "*" || filter_ == extension_of(name);
        if (!name.starts_with('.') && (!is_file || passes))
            entries_.push_back({is_file, lower_case(name), name});
    }
    std::ranges::sort(entries_);
    complaint_ = error ? "Cannot list this folder: " + error.message() : "";
}

void FileBrowser::submit() {
    wants_focus_ = true;
    if (name_.empty()) return;
    Path path = (folder_ / name_).lexically_normal();
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        name_ = question_.start.filename().string();
        enter(path);
        return;
    }
    if (question_.writing && !is_wanted(path)) path += question_.extensions[0];
    const bool exists = fs::exists(path, ignored);
    const std::string warning = question_.writing ? replacement_question(path) : "";
    if (!fs::is_directory(path.parent_path(), ignored)) {
        complaint_ = "There is no folder " + path.parent_path().string();
    } else if (!question_.writing && !exists) {
        complaint_ = "There is no file " + path.filename().string();
    } else if (!warning.empty() && (path != to_replace_ || warning != complaint_)) {
        complaint_ = warning;
        to_replace_ = path;
    } else {
        folder_ = path.parent_path();
        is_open_ = false;
        std::exchange(question_.accept, nullptr)(path);
    }
}

void FileBrowser::draw_places(float height) {
    ImGui::BeginChild("places", {em(9), height});
    for (const Place& place : places_) {
        if (list_item("place:" + place.name, place.name, place.folder == folder_))
            enter(place.folder);
    }
    ImGui::EndChild();
}

void FileBrowser::draw_entries(Vec2 size) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::kPanel);
    ImGui::BeginChild("entries", to_im(size), true);
    std::optional<Entry> picked;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const std::string label =
                fmt::format("{}  {}", entry.is_file ? icon::kFile : icon::kFolder, entry.name);
            if (list_item("file:" + entry.name, label, entry.name == name_)) picked = entry;
        }
    }
    if (entries_.empty())
        text(filter_ == "*" ? "This folder is empty." : "No such files are here.", theme::kDim);
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (picked && !picked->is_file && !ImGui::IsMouseDoubleClicked(0))
        enter(folder_ / picked->name);
    if (picked && picked->is_file) {
        name_ = picked->name;
        wants_focus_ = true;
        if (ImGui::IsMouseDoubleClicked(0)) submit();
    }
}

void FileBrowser::draw_filter() {
    const auto label_of = [](const std::string& filter) {
        return filter.empty() ? "Usable files" : filter == "*" ? "All files" : filter + " files";
    };
    if (!begin_dropdown("browser.filter", label_of(filter_), em(8))) return;
    std::vector<std::string> filters = question_.extensions;
    filters.insert(filters.begin(), {"", "*"});
    for (const std::string& filter : filters) {
        if (!list_item("browser.filter=" + filter, label_of(filter), filter == filter_)) continue;
        filter_ = filter;
        enter(folder_);
    }
    ImGui::EndPopup();
}

void FileBrowser::draw_new_folder() {
    if (button("browser.new_folder", fmt::format("{} +", icon::kFolder))) {
        new_folder_.clear();
        ImGui::OpenPopup("new folder");
    }
    tooltip("New folder");
    if (!begin_list_below("new folder", em(14))) return;
    if (ImGui::IsWindowAppearing()) focus_next_field();
    ImGui::SetNextItemWidth(em(14));
    if (ImGui::InputTextWithHint("##folder", "The new folder's name", &new_folder_,
                                 ImGuiInputTextFlags_EnterReturnsTrue)) {
        std::error_code error;
        fs::create_directory(folder_ / new_folder_, error);
        enter(error ? folder_ : folder_ / new_folder_);
        if (error) complaint_ = fmt::format("Cannot make {}: {}", new_folder_, error.message());
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void FileBrowser::draw_footer() {
    const std::string before = name_;
    const bool wanted_focus = wants_focus_;
    if (question_.side_width > 0) ImGui::SameLine(0, em());
    ImGui::BeginGroup();
    if (question_.draw_options) question_.draw_options(name_);
    ImGui::EndGroup();
    ImGui::Spacing();
    const float buttons = em(5.5F);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x -
                            2 * (buttons + ImGui::GetStyle().ItemSpacing.x));
    if (wants_focus_ && !ImGui::IsMouseDown(0) && !ImGui::IsAnyItemActive()) focus_next_field();
    bool go = ImGui::InputTextWithHint(
        "##name", "A file's name, or a whole path", &name_,
        ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    mark("browser.name");
    if (ImGui::IsItemActive()) wants_focus_ = false;
    if (name_ != before) {
        to_replace_.clear();
        complaint_.clear();
    }
    ImGui::SameLine();
    if (button("browser.cancel", "Cancel", Look::plain, buttons)) cancel();
    ImGui::SameLine();
    go |= button("browser.accept", to_replace_.empty() ? question_.verb : "Replace", Look::primary,
                 buttons);
    wrapped_text(complaint_, ImGui::GetContentRegionAvail().x, theme::kWarning);
    if (go && is_open_) submit();
    if (wants_focus_ && !wanted_focus && is_open_) expect_focus();
}

void FileBrowser::ask_system() {
    FileRequest request{question_.title, question_.extensions, folder_, name_, question_.writing};
    std::ranges::stable_partition(
        request.extensions, [&](const std::string& own) { return own == extension_of(name_); });
    const Path chosen = system_dialog_(request);
    if (chosen.empty()) {
        is_open_ = question_.draw_options != nullptr;
        return;
    }
    agreed_ = chosen.lexically_normal();
    folder_ = agreed_.parent_path();
    name_ = agreed_.filename().string();
    to_replace_.clear();
    submit();
}

void FileBrowser::draw_options_alone() {
    if (is_open_ && !question_.draw_options && complaint_.empty()) ask_system();
    const float width = em(question_.side_width > 0 ? question_.side_width + 2.4F : 34);
    if (!begin_dialog("file browser", is_open_, width)) return;
    text(question_.title, theme::kText, theme::large_font());
    ImGui::Spacing();
    const std::string before = name_;
    if (question_.draw_options) question_.draw_options(name_);
    if (name_ != before) {
        to_replace_.clear();
        complaint_.clear();
    }
    ImGui::Spacing();
    wrapped_text(complaint_, ImGui::GetContentRegionAvail().x, theme::kWarning);
    const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    if (button("browser.cancel", "Cancel", Look::plain, half)) cancel();
    ImGui::SameLine();
    const bool pressed_return = !ImGui::GetIO().WantTextInput &&
                                ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false);
    const bool go = button("browser.accept", to_replace_.empty() ? question_.verb + "…" : "Replace",
                           Look::primary, half);
    if ((go || pressed_return) && is_open_) to_replace_.empty() ? ask_system() : submit();
    ImGui::EndPopup();
}

void FileBrowser::draw() {
    if (system_dialog_) {
        draw_options_alone();
        return;
    }
    const float side = question_.side_width > 0 ? em(question_.side_width + 1) : 0;
    const float height = em(side > 0 ? 23 : 19);
    if (!begin_dialog("file browser", is_open_, side > 0 ? em(36) + side : em(44))) return;
    text(question_.title, theme::kText, theme::large_font());
    ImGui::Spacing();
    if (button("browser.up", icon::kUp)) enter(folder_.parent_path());
    tooltip("The folder above");
    if (question_.writing) {
        ImGui::SameLine(0, em(0.2F));
        draw_new_folder();
    }
    ImGui::SameLine();
    ImGui::Dummy({ImGui::GetContentRegionAvail().x - side - em(8), ImGui::GetFrameHeight()});
    text_over_item(short_name(folder_, places_), 0, theme::kDim);
    ImGui::SameLine(0, 0);
    draw_filter();
    draw_places(height);
    ImGui::SameLine();
    draw_entries({-side, height});
    draw_footer();
    ImGui::EndPopup();
}

}  // namespace tw::ui
