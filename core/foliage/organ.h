// All that decides how one layer's organs look, with the season and the document's leaf applied.
#pragma once

#include "core/document/season.h"

namespace tw {

struct OrganSpec {
    Layer layer;  // Whatever only places it is at its default.
    LeafLook look;
    float year = 0;  // Its own season: 0 in bud, and 1 when the last has fallen.
    Season life{};
    float gap = 0;         // Between the stem and a blade's stalk, in blade lengths.
    Colour twig_colour{};  // For the twigs that its blades' texture shows.

    bool bears_berries() const { return is_green(layer.organ) && look.form == LeafForm::berry; }
    // Whether the two have the same textures.
    bool looks_like(const OrganSpec& other) const;
    bool operator==(const OrganSpec&) const = default;
};

// Whether its blades get their outline from their texture.
bool is_cut_out(const OrganSpec& spec);

// Whether each of its generated blades wears one of four cells, two by two, of the organ's texture.
inline bool has_cells(const OrganSpec& spec) {
    return is_green(spec.layer.organ) && !spec.bears_berries();
}
inline constexpr int kBladeCells = 4;
inline constexpr int kStalkCell = 3;  // Of a frond.

OrganSpec organ_of(const Document& document, int layer);

}  // namespace tw
