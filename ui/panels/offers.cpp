#include "ui/panels/offers.h"

#include "core/io/leaf_model.h"
#include "core/io/recipe.h"
#include "core/params/table.h"

namespace tw::ui {
namespace {

using theme::em;

bool takes(std::string_view key, const Path& path) {
    const std::vector<std::string>& extensions = param_at(key).extensions;
    return std::ranges::find(extensions, extension_of(path)) != extensions.end();
}

void draw_recovery_offer(Workbench& bench, const Recovery::Copy& copy) {
    text("Treewright closed with unsaved work", theme::kWarning, theme::heading_font());
    wrapped_text(
        fmt::format("There is a copy of {}{}.", copy.document.name,
                    copy.origin.empty() ? "" : " (" + copy.origin.filename().string() + ")"),
        em(22));
    const bool restores = button("recovery.restore", "Restore it", Look::primary);
    ImGui::SameLine();
    if (button("recovery.discard", "Discard it")) bench.recovery.discard();
    if (restores) bench.once_saved("restoring the copy", [&bench] { bench.recovery.restore(); });
}

void draw_image_offer(Workbench& bench) {
    wrapped_text(fmt::format("Use {} as", bench.dropped_image.filename().string()), em(22));
    for (const auto& [key, label] : {std::pair{"bark.image", "Bark"},
                                     {"bark.bump_image", "Bark's bumps"},
                                     {"leaf.image", "Leaf"}}) {
        if (button(fmt::format("drop:{}", key), label))
            bench.session.edit(param_at(key), std::exchange(bench.dropped_image, {}).string());
        ImGui::SameLine();
    }
    if (button("drop.cancel", "Cancel", Look::quiet)) bench.dropped_image.clear();
}

}  // namespace

void take_dropped_file(Workbench& bench, const Path& path) {
    if (takes("leaf.mesh", path)) {
        const Result<Mesh> model = load_leaf_model(path);
        if (model) bench.session.edit(param_at("leaf.mesh"), path.string());
        bench.session.notices.push_back(model
                                            ? Notice{path.filename().string() + " is now the leaf"}
                                            : Notice{model.error().message, Tone::error});
    } else if (takes("bark.image", path) && !(extension_of(path) == ".png" && load_recipe(path))) {
        bench.dropped_image = path;
    } else {
        bench.open(path);
    }
}

void draw_offers(Workbench& bench, Rect area) {
    const Recovery::Copy* copy = bench.recovery.offer();
    if (copy == nullptr && bench.dropped_image.empty()) return;
    begin_overlay("offer", {area.centre().x, area.lower.y + em(4)}, {0.5F, 0},
                  Overlay::text_and_buttons);
    bench.dropped_image.empty() ? draw_recovery_offer(bench, *copy) : draw_image_offer(bench);
    ImGui::End();
}

}  // namespace tw::ui
