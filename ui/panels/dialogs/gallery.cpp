#include "ui/panels/dialogs/gallery.h"

#include "core/base/embedded.h"
#include "core/base/text.h"
#include "core/document/explore/scanning.h"
#include "core/document/table/table.h"
#include "core/files/trees/library.h"
#include "core/files/trees/preset.h"
#include "ui/panels/dialogs/cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/menus.h"

namespace tw::ui {

using theme::em;

namespace {

constexpr std::array kGroups{PlantGroup::broadleaf, PlantGroup::conifer,   PlantGroup::garden,
                             PlantGroup::tropical,  PlantGroup::shrub,     PlantGroup::flower,
                             PlantGroup::grass,     PlantGroup::succulent, PlantGroup::climber,
                             PlantGroup::other,     PlantGroup::study};

// The first choice of the row lets every plant by.
template <class Choices>
void draw_filter(const char* key, Choices& chosen) {
    ImGui::SameLine();
    if (const auto picked = choice_dropdown(fmt::format("gallery.{}", key), param_at(key).choices,
                                            static_cast<int>(chosen), em(9.5F)))
        chosen = static_cast<Choices>(*picked);
}

const Choice& choice_of(PlantGroup group) {
    return param_at("group").choices[static_cast<std::size_t>(group)];
}

}  // namespace

// Keeps the pictures of those that have not changed.
void Gallery::list() {
    const std::vector<Entry> known = std::exchange(entries_, {});
    const auto add = [&](const std::string& id, const Path& path, const Document& document) {
        const auto same = std::ranges::find_if(known, [&](const Entry& entry) {
            return entry.id == id && entry.path == path && entry.thumbnail->fault.empty() &&
                   changed_stages(entry.thumbnail->document, document) == 0;
        });
        entries_.push_back(
            {id, path,
             same != known.end()
                 ? same->thumbnail
                 : std::make_shared<Thumbnail>(
                       Thumbnail{document, true,
                                 path.empty() ? find_embedded(embedded_thumbnails(), id) : ""})});
    };
    for (const Path& path : files_in(own_folder_, ".json")) {
        const Result<Document> document = load_preset(path);
        add(path.stem().string(), path, document ? *document : Document{});
        if (!document) entries_.back().thumbnail->fault = document.error().message;
    }
    const std::ptrdiff_t own = std::ssize(entries_);
    for (const Preset& preset : built_in_presets())
        add(std::string(preset.id), {}, preset.document);
    std::ranges::sort(entries_.begin() + own, entries_.end(), {},
                      [](const Entry& entry) { return entry.thumbnail->document.name; });
}

bool Gallery::offers(const Document& document) const {
    return !is_for_scan_ || why_no_scan(document) == nullptr;
}

void Gallery::choose(const Entry& entry) {
    const Document& document = entry.thumbnail->document;
    if (is_for_scan_ && entry.thumbnail->fault.empty()) {
        session_.change(as_species(session_.document(), document), "Species: " + document.name);
    } else if (entry.path.empty()) {
        files_.once_saved("opening another tree",
                          [this, document] { session_.adopt({{}, document}); });
    } else {
        files_.open(entry.path);
    }
}

void Gallery::draw_groups() {
    if (button("gallery.all", "All", only_ ? Look::quiet : Look::chosen)) only_.reset();
    for (const PlantGroup group : kGroups) {
        if (std::ranges::none_of(built_in_presets(), [&](const Preset& preset) {
                return preset.document.group == group && offers(preset.document);
            }))
            continue;
        const std::string_view label = choice_of(group).label;
        ImGui::SameLine(0, em(0.1F));
        if (ImGui::GetContentRegionAvail().x <
            ImGui::CalcTextSize(label.data(), label.data() + label.size()).x + em(1.5F))
            ImGui::NewLine();
        if (button(fmt::format("gallery.{}", choice_of(group).name), choice_of(group).label,
                   only_ == group ? Look::chosen : Look::quiet))
            only_ = group;
    }
}

void Gallery::draw_entries(std::optional<PlantGroup> group, Sheet& open,
                           std::vector<ThumbnailPtr>& wanted) {
    const bool own = !group;
    const CardGrid grid(em(10.5F));
    const Origin origin = session_.origin();
    int shown = 0;
    for (const Entry& entry : entries_) {
        const Document& document = entry.thumbnail->document;
        if (entry.path.empty() == own || document.group != group.value_or(document.group) ||
            document.group != only_.value_or(document.group) || !offers(document) ||
            (climate_ != Climate::any && document.climate != climate_) ||
            (stature_ != Stature::any && document.stature != stature_) ||
            !has_every_word(fmt::format("{} {} {} {} {}", entry.id, document.name, document.species,
                                        choice_of(document.group).name, document.description),
                            search_))
            continue;
        if (shown == 0)
            text(group ? choice_of(*group).label : "Yours", theme::kDim, theme::heading_font());
        grid.place(shown++);
        if (tree_card(wanted, (own ? "own:" : "preset:") + entry.id, entry.thumbnail,
                      own ? entry.id : document.name, grid.side,
                      entry.path == origin.path && document.name == origin.saved.name)) {
            open = Sheet::none;
            choose(entry);
        }
        if (!document.description.empty())
            tooltip(document.species.empty()
                        ? document.description
                        : fmt::format("{}. {}", document.species, document.description));
    }
}

void Gallery::draw(Sheet& open, std::vector<ThumbnailPtr>& wanted) {
    const Vec2 display = to_vec(ImGui::GetIO().DisplaySize);
    is_for_scan_ = open == Sheet::species;
    if (!begin_sheet(open, is_for_scan_ ? Sheet::species : Sheet::gallery,
                     is_for_scan_ ? "Choose the scanned tree's species" : "Choose a plant",
                     std::min(display.x - em(4), em(70))))
        return;
    if (ImGui::IsWindowAppearing()) {
        list();
        search_.clear();
        only_.reset();
        climate_ = Climate::any;
        stature_ = Stature::any;
        focus_next_field();
    }
    search_field("gallery.search", "Search, as in oak, rose or palm", search_,
                 std::min(em(22), ImGui::GetContentRegionAvail().x - em(36)));
    draw_filter("climate", climate_);
    draw_filter("stature", stature_);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - em(15));
    commands_.button("save_preset", "Save to your presets…", Look::plain, em(15));
    draw_groups();
    ImGui::Spacing();
    ImGui::BeginChild("cards", {0, std::min(display.y - em(12.5F), em(44))});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.6F)});
    const float top = ImGui::GetCursorPosY();
    draw_entries(std::nullopt, open, wanted);
    for (const PlantGroup group : kGroups) draw_entries(group, open, wanted);
    if (ImGui::GetCursorPosY() == top) text("No plant matches all of that.", theme::kDim);
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::EndPopup();
}

}  // namespace tw::ui
