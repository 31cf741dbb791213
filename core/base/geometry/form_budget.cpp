#include "core/base/geometry/form_budget.h"

#include <map>

namespace tw {

bool fit_forms(std::span<Part> parts, std::size_t budget, Forms::Index last) {
    using Group = std::pair<MaterialIndex, PartKind>;
    const auto can_lighten = [&](const Part& part) { return part.forms && part.form < last; };
    while (true) {
        std::size_t total = 0;
        std::map<Group, std::size_t> groups;
        for (const Part& part : parts) {
            total += part.triangle_count();
            if (can_lighten(part)) groups[{part.material, part.kind}] += part.triangle_count();
        }
        if (total <= budget || groups.empty()) return total <= budget;
        const Group heaviest = std::ranges::max_element(groups, {}, [](const auto& group) {
                                   return group.second;
                               })->first;
        for (Part& part : parts) {
            if (can_lighten(part) && Group(part.material, part.kind) == heaviest)
                part = part.in_form(part.form + 1);
        }
    }
}

Buffer<Placement> evenly_chosen(std::span<const Placement> all, std::size_t count) {
    Buffer<Placement> kept(count);
    for (std::size_t i = 0; i < count; ++i) kept[i] = all[i * all.size() / count];
    return kept;
}

void thin_to_budget(std::span<Part> parts, std::size_t budget) {
    // A tree whose wood and foliage leave them less than this share still keeps some.
    constexpr std::size_t kLeastShare = 10;
    constexpr std::size_t kTrianglesAnyway = 200'000;
    const auto can_thin = [](const Part& part) {
        return part.forms && !part.forms->is_foliage_layer && part.form == Forms::kLastResort;
    };
    std::size_t own = 0;
    std::size_t others = 0;
    for (const Part& part : parts) (can_thin(part) ? own : others) += part.triangle_count();
    const std::size_t room =
        others + budget / kLeastShare <= budget ? budget - others : kTrianglesAnyway;
    if (own <= room) return;
    for (Part& part : parts) {
        if (!can_thin(part)) continue;
        part.placements = std::make_shared<Buffer<Placement>>(
            evenly_chosen(*part.placements, part.copies() * room / own));
    }
}

void spend_on_forms(std::vector<Part>& parts, std::size_t budget) {
    std::size_t total = 0;
    for (const Part& part : parts) total += part.triangle_count();
    for (const int from : {Forms::kLightest, Forms::kPlain}) {
        for (Part& part : parts) {
            if (!part.forms || part.form != from) continue;
            const Part finer = part.in_form(from - 1);
            const std::size_t after = total - part.triangle_count() + finer.triangle_count();
            if (after > budget) continue;
            total = after;
            part = finer;
        }
    }
    const auto coarse = std::ranges::find_if(parts, [&](const Part& part) {
        return part.forms && part.form > 0 &&
               total + part.in_form(part.form - 1).mesh->triangle_count() <= budget &&
               part.in_form(part.form - 1).mesh->triangle_count() > part.mesh->triangle_count();
    });
    if (coarse == parts.end()) return;
    Part finer = coarse->in_form(coarse->form - 1);
    const std::shared_ptr<const Buffer<Placement>> all = coarse->placements;
    const auto count = static_cast<std::ptrdiff_t>(
        (budget - total) / (finer.mesh->triangle_count() - coarse->mesh->triangle_count()));
    if (count >= std::ssize(*all)) return;
    finer.placements = std::make_shared<Buffer<Placement>>(all->begin(), all->begin() + count);
    coarse->placements = std::make_shared<Buffer<Placement>>(all->begin() + count, all->end());
    parts.push_back(finer);
}

}  // namespace tw
