#include "ui/panels/inspector/layer_settings.h"

#include "core/document/table/table.h"
#include "ui/layout/sections.h"
#include "ui/widgets/controls.h"

namespace tw::ui {
namespace {

// The many rows that have no effect on a layer would hide the few that have.
Table rows_in(const LayerSection& section, const Document& document, int layer) {
    const ListOf<Document>& list = document_table().list("layers");
    Table rows;
    bool is_within = false;
    for (const Param& item_row : list.item_rows) {
        for (const LayerSection& other : layer_sections()) {
            if (std::ranges::count(other.first_keys, item_row.key) > 0)
                is_within = &other == &section;
        }
        if (!is_within || (item_row.idle && item_row.idle(document, layer) != nullptr)) continue;
        rows.push_back(in_words_of(document.layers[layer].organ.kind, list.row_at(item_row, layer),
                                   item_row.key));
        if (item_row.key != "bearer" || !document.layers[layer].is_on(Bearer::generator)) continue;
        std::ranges::copy_if(all_params(), std::back_inserter(rows), [&](const Param& row) {
            return row.has(trait::kPlainLeaves) && row.belongs_to(document);
        });
    }
    return rows;
}

}  // namespace

Param in_words_of(OrganKind kind, Param row, std::string_view key) {
    // By OrganKind.
    constexpr std::array<std::pair<const char*, const char*>, 6> kColours{{{"Summer", "Autumn"},
                                                                           {"Summer", "Autumn"},
                                                                           {"Summer", "Autumn"},
                                                                           {"Petals", "Heart"},
                                                                           {"Ripe", "Shaded side"},
                                                                           {"Scales", "Gaps"}}};
    if (key == "vein_colour" && is_fleshy(kind)) row.label = "Spine colour";
    if (key == "waves" && kind == OrganKind::flower) row.label = "Ruffle";
    if (kind >= OrganKind::petal) return row;
    const auto& [first, second] = kColours.at(static_cast<std::size_t>(kind));
    if (key == "colour") row.label = first;
    if (key == "second_colour") row.label = second;
    if (key == "lobes" && kind == OrganKind::flower) row.label = "Petal count";
    if (key == "lasts" && is_green(kind)) row.label = "Evergreen";
    return row;
}

void LayerSettings::draw(int layer) {
    if (layer == kNoLayer) {
        wrapped_text("This tree has no foliage. Add shoots, needles, fronds, blossom or fruit.",
                     room(), theme::kDim);
        return;
    }
    rows_.draw_row(row_of_item("layers", layer, "name"), nullptr);
    for (const LayerSection& section : layer_sections()) {
        const Table rows = rows_in(section, session_.document(), layer);
        if (rows.empty()) continue;
        const bool is_open = section.starts_open != toggled_.contains(section.name);
        if (section_heading(section.name, !is_open) && toggled_.erase(section.name) == 0)
            toggled_.insert(section.name);
        for (const Param& row : is_open ? std::span(rows) : std::span<const Param>())
            rows_.draw_row(row, nullptr);
    }
}

}  // namespace tw::ui
