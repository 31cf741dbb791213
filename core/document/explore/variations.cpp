#include "core/document/explore/variations.h"

#include "core/base/params/values.h"
#include "core/document/generators/registry.h"
#include "core/document/table/table.h"

namespace tw {
namespace {

Value between(const Param& param, const Value& from, const Value& to, float amount) {
    const Value& nearer = amount < 0.5F ? from : to;
    if (param.type == Type::colour)
        return to_srgb(
            mix(to_linear(std::get<Colour>(from)), to_linear(std::get<Colour>(to)), amount));
    if (param.type != Type::number && param.type != Type::integer) return nearer;
    const float start = as_number(from);
    const float end = as_number(to);
    const bool has_modes = param.type == Type::integer || param.has(trait::kSignPicksMethod);
    if (start == end || (has_modes && start * end < 0) || param.has(trait::kHasNoBetween))
        return nearer;
    // Counts and sizes multiply one another, so they take even ratios rather than even steps.
    const bool by_ratio = start > 0 && end > 0 && param.unit != Unit::degrees;
    return nearest_allowed(
        param, by_ratio ? start * std::pow(end / start, amount) : mix(start, end, amount));
}

// Layers at the same place on the wood, with the same kind of organ, move together, and so do those
// organs. Any others come from the nearer tree.
void blend_layers(const Document& from, const Document& to, float amount, Document& out) {
    const bool is_nearer_start = amount < 0.5F;
    out.layers = is_nearer_start ? from.layers : to.layers;
    const auto blend = [&](int start, int end) {
        for (const Param& row : document_table().list("layers").item_rows) {
            if (!row.has(trait::kIsName))
                row.write(out, is_nearer_start ? start : end,
                          between(row, row.read(from, start), row.read(to, end), amount));
        }
    };
    const auto shared = static_cast<int>(std::min(from.layers.size(), to.layers.size()));
    for (int layer = 0; amount > 0 && amount < 1 && layer < shared; ++layer) {
        const int start = first_organ_of(from.layers, layer);
        const int end = first_organ_of(to.layers, layer);
        if (from.layers[layer].on != kTheWood || to.layers[layer].on != kTheWood ||
            (start == layer) != (end == layer) ||
            from.layers[start].organ.kind != to.layers[end].organ.kind)
            continue;
        blend(layer, layer);
        blend(start, end);
    }
}

}  // namespace

Document mutated(Document document, float strength, std::uint32_t number) {
    Key draws = derive(0, 1, number);
    const auto factor = [&](float most) {
        draws = derive(draws, 1);
        return std::exp(most * strength * signed_field(draws, 0));
    };
    for (const Param& param : all_params()) {
        const Value value = param.get(document);
        if (!param.has(trait::kMutates) || param.why_idle(document) != nullptr ||
            std::holds_alternative<Inherit>(value))
            continue;
        param.set(document, nearest_allowed(param, as_number(value) * factor(0.5F)));
    }
    if (const auto mutate = descriptor_of(document.generator).mutate) mutate(document, factor);
    return document;
}

bool can_blend(Generator generator) {
    return std::ranges::any_of(all_params(), [&](const Param& param) {
        return param.generator == generator && param.has(trait::kBlends);
    });
}

Document blended(const Document& from, const Document& to, float amount) {
    Document document = from;
    blend_layers(from, to, amount, document);
    for (const Param& param : all_params()) {
        if (amount <= 0 || !param.has(trait::kBlends)) continue;
        // A value that one tree does not use says nothing about it.
        const bool idle_at_start = param.why_idle(from) != nullptr;
        const bool idle_at_end = param.why_idle(to) != nullptr;
        param.set(document, amount >= 1 || (idle_at_start && !idle_at_end) ? param.get(to)
                            : idle_at_end && !idle_at_start
                                ? param.get(from)
                                : between(param, param.get(from), param.get(to), amount));
    }
    return document;
}

}  // namespace tw
