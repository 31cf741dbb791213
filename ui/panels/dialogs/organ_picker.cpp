#include "ui/panels/dialogs/organ_picker.h"

#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/document/explore/layer_edits.h"
#include "core/files/trees/library.h"
#include "core/files/trees/preset.h"
#include "core/files/trees/saved_layers.h"
#include "core/tree/added_layers.h"
#include "ui/panels/dialogs/cards.h"
#include "ui/state/specimen_picture.h"
#include "ui/widgets/menus.h"

namespace tw::ui {
namespace {

using theme::em;

constexpr std::array<std::string_view, 6> kOrganHeadings{
    "Yours", "Leaves and shoots", "Flowers", "Fruit", "Stalks", "From other plants"};

std::string_view heading_of(const LayerGroup& group) {
    const OrganKind kind = group[first_organ_of(group, 0)].organ.kind;
    return kOrganHeadings.at(is_green(kind)            ? 1
                             : is_turned(kind)         ? 3
                             : kind == OrganKind::none ? 4
                                                       : 2);
}

}  // namespace

// Keeps the pictures of those that have not changed.
void OrganPicker::list() {
    const std::vector<Entry> known = std::exchange(entries_, {});
    const bool is_piece = navigation_.adds_on_layer;
    const auto offer = [&](std::string_view heading, const LayerGroup& group,
                           const std::string& plant = "") {
        if (group[0].is_on(Bearer::generator) && !is_piece &&
            session_.document().has_plain_leaves())
            return;
        const auto same = std::ranges::find_if(known, [&](const Entry& entry) {
            return entry.group == group && entry.is_piece == is_piece;
        });
        entries_.push_back(
            {heading, group, is_piece, same == known.end() ? Picture() : same->picture, "", plant});
    };
    const auto offer_layers = [&](const Document& plant, bool is_chosen) {
        for (int index = 0; index < std::ssize(plant.layers); ++index) {
            if ((plant.layers[index].on != kTheWood) != is_piece) continue;
            const LayerGroup group = taken_from(plant.layers, index);
            is_chosen ? offer(heading_of(group), group)
                      : offer(kOrganHeadings.back(), group, plant.name);
        }
    };
    if (donor_) {
        offer_layers(*donor_, true);
        return;
    }
    for (const Preset& preset : built_in_presets()) offer_layers(preset.document, false);
    for (const Path& file : files_in(own_folder(), ".json")) {
        const Result<LayerGroup> group = load_layer_group(file);
        if (group)
            offer(kOrganHeadings[0], *group);
        else
            entries_.push_back({kOrganHeadings[0],
                                {{.name = file.stem().string()}},
                                is_piece,
                                {},
                                group.error().message});
    }
    for (const LayerGroup& group : is_piece ? ready_pieces() : ready_groups())
        offer(heading_of(group), group);
}

void OrganPicker::draw_sources() {
    if (!begin_dropdown("layer.from", donor_ ? "From " + donor_->name : "From another plant…",
                        em(13)))
        return;
    const auto choose = [&](std::optional<Document> donor) {
        donor_ = std::move(donor);
        list();
    };
    if (list_item("layer.from=", "Ready-made", !donor_)) choose(std::nullopt);
    for (const Path& file : files_in(services_.presets_folder, ".json")) {
        const std::string name = file.stem().string();
        if (!list_item("layer.from=own:" + name, name, false)) continue;
        const Result<Document> own = load_preset(file);
        own ? choose(*own) : notices_.push_back({own.error().message, Tone::error});
    }
    std::vector<const Preset*> presets;
    for (const Preset& preset : built_in_presets()) presets.push_back(&preset);
    std::ranges::sort(presets, {}, [](const Preset* preset) { return preset->document.name; });
    for (const Preset* preset : presets) {
        if (list_item(fmt::format("layer.from={}", preset->id), preset->document.name, false))
            choose(preset->document);
    }
    ImGui::EndPopup();
}

void OrganPicker::add(const Entry& entry) {
    const std::string& label = entry.group[0].name;
    Document document =
        with_group(session_.document(), entry.group, entry.is_piece ? navigation_.layer : kTheWood);
    navigation_.layer = static_cast<int>(document.layers.size() - entry.group.size());
    if (live_.tree())
        document =
            with_layer_in_view(std::move(document), navigation_.layer, *live_.tree()->skeleton);
    if (document.season != session_.document().season)
        notices_.push_back({fmt::format(
            "The season has moved to show {}. Its Calendar sets when it is on the plant.", label)});
    session_.change(document, "Add " + label);
    session_.end_gesture();
    navigation_.sheet = Sheet::none;
}

void OrganPicker::draw_card(Entry& entry, float side) {
    constexpr double kSliceMs = 30;
    const std::string& label = entry.group[0].name;
    const bool fits = session_.document().layers.size() + entry.group.size() <= kMostLayers;
    const std::string fault =
        fits ? entry.fault : fmt::format("a plant can have no more than {} layers", kMostLayers);
    ImGui::PushFont(theme::small_font());
    const bool is_pressed = picture_card(
        &entry, fmt::format("layer.{}={}{}", entry.is_piece ? "add_on" : "add", entry.plant, label),
        {entry.picture, fault, label}, side, false);
    ImGui::PopFont();
    const bool lacks_picture =
        ImGui::IsItemVisible() && !entry.picture.keeps_texture && entry.fault.empty();
    is_drawing_ = is_drawing_ || lacks_picture;
    if (lacks_picture && drawing_ms_ < kSliceMs) {
        Stopwatch watch;
        const Result<Image> image =
            picture_of_group(entry.group, entry.is_piece, static_cast<int>(side));
        if (image)
            entry.picture = services_.upload(*image);
        else
            entry.fault = image.error().message;
        drawing_ms_ += watch.lap_ms();
    }
    if (is_pressed && fault.empty()) add(entry);
}

void OrganPicker::draw_entries() {
    const CardGrid grid(em(7.4F));
    const float top = ImGui::GetCursorPosY();
    for (const std::string_view heading : kOrganHeadings) {
        int shown = 0;
        std::string_view plant;
        for (Entry& entry : entries_) {
            if (entry.heading != heading || (!entry.plant.empty() && search_.empty()) ||
                !has_every_word(fmt::format("{} {}", entry.group[0].name,
                                            entry.plant.empty() ? heading : entry.plant),
                                search_))
                continue;
            if (std::exchange(plant, entry.plant) != entry.plant) shown = 0;
            if (shown == 0)
                text(plant.empty() ? std::string(heading) : "From " + entry.plant, theme::kDim,
                     theme::heading_font());
            grid.place(shown++);
            draw_card(entry, grid.side);
        }
    }
    if (ImGui::GetCursorPosY() == top) text("No layer matches that.", theme::kDim);
}

void OrganPicker::draw() {
    is_drawing_ = false;
    drawing_ms_ = 0;
    const Vec2 display = to_vec(ImGui::GetIO().DisplaySize);
    const Layers layers = session_.document().layers;
    const bool has_choice = navigation_.layer >= 0 && navigation_.layer < std::ssize(layers);
    navigation_.adds_on_layer = navigation_.adds_on_layer && has_choice;
    if (!begin_sheet(navigation_.sheet, Sheet::organs, "Add a layer",
                     std::min(display.x - em(4), em(70))))
        return;
    if (ImGui::IsWindowAppearing() ||
        (!entries_.empty() && entries_[0].is_piece != navigation_.adds_on_layer)) {
        donor_.reset();
        list();
        search_.clear();
        focus_next_field();
    }
    search_field("layer.search", "Search, as in rose, frond or cone", search_, em(18));
    ImGui::SameLine();
    draw_sources();
    if (has_choice) {
        ImGui::SameLine(ImGui::GetContentRegionMax().x - em(16));
        if (button("layer.save", "", Look::plain, em(16))) {
            const Result<Path> saved =
                save_layer_group(taken_from(layers, navigation_.layer), own_folder());
            notices_.push_back(saved ? Notice{"Saved " + saved->string()}
                                     : Notice{saved.error().message, Tone::error});
            donor_.reset();
            search_.clear();
            has_saved_ = true;
            list();
        }
        text_over_item(fmt::format("Save “{}” here", layers[navigation_.layer].name), 0.5F);
        tooltip("Keeps the chosen layer, with all that grows on it, for any other plant");
    }
    ImGui::Spacing();
    ImGui::BeginChild("cards", {0, std::min(display.y - em(10.5F), em(44))});
    if (std::exchange(has_saved_, false)) ImGui::SetScrollY(0);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.6F)});
    draw_entries();
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::EndPopup();
}

}  // namespace tw::ui
