// When each row of a layer's organ has no effect.
#pragma once

#include "core/document/generators/registry.h"
#include "core/document/table/groups.h"

namespace tw::organ_conditions {

// Each condition below says why a row has no effect, and builds on the more general ones before it.

inline const char* without_organ(const Document& document, int index) {
    return document.layers[index].has_organ() ? within_own_mesh(document, index)
                                              : "It has no organ.";
}

// For what the artist's mesh of a whole shoot takes from its organ too.
inline const char* without_any_organ(const Document& document, int index) {
    const bool is_first = index == first_organ_of(document.layers, root_of(document.layers, index));
    return is_first && document.layers[index].has_organ() ? nullptr
                                                          : without_organ(document, index);
}

template <OrganKind... Kinds>
const char* unless_one_of(const Document& document, int index) {
    const OrganKind kind = document.layers[index].organ.kind;
    return ((kind == Kinds) || ...) ? without_organ(document, index)
                                    : "This kind of organ has none.";
}

inline const char* unless_blade(const Document& document, int index) {
    const OrganKind kind = document.layers[index].organ.kind;
    return is_turned(kind) || is_fleshy(kind) ? "It is not a blade."
                                              : without_any_organ(document, index);
}

inline const char* if_fruit(const Document& document, int index) {
    return is_turned(document.layers[index].organ.kind) ? "It is not a blade."
                                                        : without_any_organ(document, index);
}

inline const char* unless_sized_here(const Document& document, int index) {
    return is_plain_leaf(document.layers, index) ? "The generator sizes it."
                                                 : without_organ(document, index);
}

inline const char* with_organ_mesh(const Document& document, int index) {
    return document.layers[index].look.mesh.empty() ? without_organ(document, index)
                                                    : "Your mesh is in use.";
}

inline const char* unless_widened_here(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    if (const char* reason = with_organ_mesh(document, index)) return reason;
    const bool is_fitted = layer.look.fit && !layer.look.image.empty() &&
                           !is_turned(layer.organ.kind) && !is_fleshy(layer.organ.kind);
    if (is_fitted) return "It is fitted to your image.";
    const bool is_drawn =
        layer.look.shape == LeafShape::drawn && layer.look.sprig == 1 && layer.look.image.empty() &&
        (layer.organ.kind == OrganKind::leaf || layer.organ.kind == OrganKind::petal);
    return is_drawn ? "Its outline is drawn." : unless_sized_here(document, index);
}

inline const char* with_own_image(const Document& document, int index) {
    const LeafLook& look = document.layers[index].look;
    return look.image.empty() || look.outline_only ? without_organ(document, index)
                                                   : "Your image is in use.";
}

inline const char* unless_painted_here(const Document& document, int index) {
    if (document.layers[index].look.form == LeafForm::berry)
        return "A berry has no outline or veins.";
    const char* reason = with_own_image(document, index);
    return reason != nullptr ? reason : with_organ_mesh(document, index);
}

template <OrganKind... Kinds>
const char* unless_painted(const Document& document, int index) {
    const char* reason = unless_one_of<Kinds...>(document, index);
    return reason != nullptr ? reason : unless_painted_here(document, index);
}

inline constexpr Condition<Document> kUnlessOutlined =
    unless_painted<OrganKind::leaf, OrganKind::petal>;

inline const char* unless_drawn_here(const Document& document, int index) {
    const char* reason = kUnlessOutlined(document, index);
    return reason != nullptr || document.layers[index].look.image.empty() ? reason
                                                                          : "Your image is in use.";
}

template <OrganKind... Kinds>
const char* unless_shaped(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    if (!layer.look.image.empty()) return "Your image is in use.";
    const bool is_drawn =
        layer.look.shape == LeafShape::drawn && kUnlessOutlined(document, index) == nullptr;
    return is_drawn ? "Its outline is drawn."
                    : unless_painted<OrganKind::leaf, OrganKind::petal, Kinds...>(document, index);
}

inline const char* without_margin(const Document& document, int index) {
    return document.layers[index].look.shape == LeafShape::drawn
               ? unless_drawn_here(document, index)
               : "Its shape is not Drawn.";
}

inline const char* without_relief(const Document& document, int index) {
    if (is_plain_leaf(document.layers, index)) return "The generator's own leaves have none.";
    const LeafLook& look = document.layers[index].look;
    return !look.mesh.empty() || look.form == LeafForm::berry
               ? "It is not a flat blade."
               : unless_one_of<OrganKind::leaf>(document, index);
}

inline const char* unless_veined(const Document& document, int index) {
    using enum OrganKind;
    if (is_fleshy(document.layers[index].organ.kind)) return unless_painted_here(document, index);
    return document.layers[index].look.veins > 0
               ? unless_painted<leaf, petal, needle, leaflet>(document, index)
               : "Its veins have no strength.";
}

inline const char* unless_stalked(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    const bool is_flat = layer.look.mesh.empty() && layer.look.form != LeafForm::berry;
    return is_flat ? unless_one_of<OrganKind::leaf, OrganKind::petal>(document, index)
                   : "It is not a flat blade.";
}

inline const char* unless_sprigs(const Document& document, int index) {
    if (is_plain_leaf(document.layers, index) &&
        descriptor_of(document.generator).leaves_a_card != nullptr)
        return "The generator has its own count.";
    return unless_painted<OrganKind::leaf>(document, index);
}

inline const char* without_second_colour(const Document& document, int index) {
    const OrganKind kind = document.layers[index].organ.kind;
    if (is_fleshy(kind)) return "It keeps its colour.";
    if (is_green(kind))
        return calendar_of(document.layers, index).lasts ? "It is evergreen."
                                                         : without_any_organ(document, index);
    return kind == OrganKind::petal ? "A petal has one colour." : with_own_image(document, index);
}

inline const char* without_form(const Document& document, int index) {
    if (document.layers[index].is_built_flower()) return "It has the form of its flower.";
    const char* reason = unless_blade(document, index);
    return reason != nullptr ? reason : with_organ_mesh(document, index);
}

inline const char* unless_bendable(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    const bool is_narrow =
        layer.organ.kind == OrganKind::needle || layer.organ.kind == OrganKind::leaflet;
    if (layer.organ.kind == OrganKind::fleshy) return with_organ_mesh(document, index);
    return is_narrow || layer.look.form == LeafForm::folded_card ||
                   layer.look.form == LeafForm::whole || layer.look.form == LeafForm::outline
               ? without_form(document, index)
               : "Only folded cards and outline meshes bend.";
}

inline const char* unless_wavy(const Document& document, int index) {
    const char* reason = without_relief(document, index);
    return reason != nullptr ? reason : unless_bendable(document, index);
}

inline const char* unless_rotated(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    if (!layer.is_on(Bearer::generator)) return "The generator does not place it.";
    return layer.look.form == LeafForm::camera_facing ||
                   descriptor_of(document.generator).reads_leaf_rotation
               ? nullptr
               : "The leaves do not face the camera.";
}

inline const char* without_mesh_to_replace(const Document& document, int index) {
    const Layer& layer = document.layers[index];
    return layer.on == kTheWood && layer.has_stalk() ? nullptr : without_organ(document, index);
}

inline const char* without_leaf_picture(const Document& document, int index) {
    return document.layers[index].look.image.empty() ? "There is no image."
                                                     : without_form(document, index);
}

inline const char* without_file(const Document& document, int index) {
    const LeafLook& look = document.layers[index].look;
    return look.image.empty() && look.mesh.empty() ? "There is no image or mesh."
                                                   : without_organ(document, index);
}

inline const char* unless_built_flower(const Document& document, int index) {
    return document.layers[index].is_built_flower() ? without_organ(document, index)
                                                    : "It is not a flower of Treewright's own.";
}

inline const char* if_pea(const Document& document, int index) {
    return document.layers[index].organ.flower == FlowerForm::pea
               ? "A pea flower has its own form."
               : unless_built_flower(document, index);
}

inline const char* unless_lobed(const Document& document, int index) {
    return document.layers[index].is_built_flower()
               ? if_pea(document, index)
               : unless_shaped<OrganKind::leaflet>(document, index);
}

inline const char* unless_rippled(const Document& document, int index) {
    if (document.layers[index].organ.kind == OrganKind::fleshy)
        return with_organ_mesh(document, index);
    return document.layers[index].is_built_flower() ? if_pea(document, index)
                                                    : unless_wavy(document, index);
}

inline const char* without_teeth(const Document& document, int index) {
    return document.layers[index].organ.kind == OrganKind::fleshy
               ? with_organ_mesh(document, index)
               : unless_drawn_here(document, index);
}

inline const char* unless_toothed(const Document& document, int index) {
    return document.layers[index].look.teeth > 0 ? without_teeth(document, index)
                                                 : "It has no teeth.";
}

inline const char* unless_big_leaf(const Document& document, int index) {
    return document.layers[index].is_big_leaf() ? without_organ(document, index)
                                                : "It is not a big leaf.";
}

inline const char* unless_torn_here(const Document& document, int index) {
    const char* reason = unless_big_leaf(document, index);
    return reason != nullptr ? reason : with_own_image(document, index);
}

template <OrganKind... Kinds>
const char* unless_meshed(const Document& document, int index) {
    const char* reason = unless_one_of<Kinds...>(document, index);
    return reason != nullptr ? reason : with_organ_mesh(document, index);
}

inline const char* unless_ribbed(const Document& document, int index) {
    return document.layers[index].organ.ribs > 0
               ? unless_meshed<OrganKind::fruit, OrganKind::column>(document, index)
               : "It has no ribs.";
}

inline const char* unless_spiny(const Document& document, int index) {
    return document.layers[index].organ.spines > 0
               ? unless_meshed<OrganKind::fleshy, OrganKind::column, OrganKind::fruit>(document,
                                                                                       index)
               : "It has no spines.";
}

inline const char* without_flush(const Document& document, int index) {
    using enum OrganKind;
    return unless_painted<leaf, petal, flower, fleshy, column>(document, index);
}

inline const char* unless_flushed(const Document& document, int index) {
    return document.layers[index].look.flush != 0 ? without_flush(document, index)
                                                  : "It has no flush.";
}

inline const char* unless_on_own_stalk(const Document& document, int index) {
    return document.layers[index].has_stalk() ? without_organ(document, index) : "It has no stalk.";
}

}  // namespace tw::organ_conditions
