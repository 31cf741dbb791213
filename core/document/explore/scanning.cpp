#include "core/document/explore/scanning.h"

#include "core/document/generators/registry.h"

namespace tw {

const char* why_no_scan(const Document& species) {
    const auto is_unbranched = descriptor_of(species.generator).is_unbranched;
    return species.is_climber() || is_trunkless(species) ||
                   (is_unbranched != nullptr && is_unbranched(species))
               ? "A scan needs a species that has a trunk and branches."
               : nullptr;
}

Document with_scan(Document species, const ScannedWood& scan) {
    species.scan = scan;
    species.direction = {
        .spot = species.direction.spot, .curves = species.direction.curves, .above_ground = false};
    species.grove.clear();
    species.edits.clear();
    species.earlier_cuts.clear();
    species.drawn.clear();
    species.strokes.clear();
    species.loops.clear();
    species.outline = {};
    std::erase_if(species.shapes, [](const SceneShape& shape) { return !shape.is_of_set(); });
    Wood& wood = species.wood;
    wood.age = wood.sweep = wood.dead = wood.breaks = wood.shedding = wood.hollow = 0;
    wood.stubs = 0;
    // What grows on a photographed trunk is in its texture, and must not start at the join.
    if (has_textured_trunk(species)) {
        wood.foot_height = wood.moss = species.bark.lichen = 0;
        species.bark.tile_size = ScannedWood::kTileSize;
    }
    wood.keeps_apart = false;
    return species;
}

Document as_species(const Document& scanned, const Document& species) {
    Document document = with_scan(species, scanned.scan);
    const auto keep = [&](auto... members) { ((document.*members = scanned.*members), ...); };
    keep(&Document::name, &Document::seed, &Document::edits, &Document::direction, &Document::drawn,
         &Document::shapes, &Document::strokes, &Document::outline, &Document::loops,
         &Document::lod, &Document::scene, &Document::companions, &Document::views,
         &Document::forest, &Document::render);
    document.direction.curves = species.direction.curves;
    return document;
}

}  // namespace tw
