#include "ui/panels/viewport/prompts.h"

#include "core/io/obj_model.h"
#include "core/io/recipe.h"
#include "core/table/table.h"

namespace tw::ui {
namespace {

using theme::em;

bool takes(std::string_view key, const Path& path) {
    const std::vector<std::string>& extensions = param_at(key).extensions;
    return std::ranges::find(extensions, extension_of(path)) != extensions.end();
}

}  // namespace

void Prompts::draw_recovery_prompt(const Recovery::Copy& copy) {
    text("Treewright closed with unsaved work", theme::kWarning, theme::heading_font());
    wrapped_text(
        fmt::format("There is a copy of {}{}.", copy.document.name,
                    copy.origin.empty() ? "" : " (" + copy.origin.filename().string() + ")"),
        em(22));
    const bool restores = button("recovery.restore", "Restore it", Look::primary);
    ImGui::SameLine();
    if (button("recovery.discard", "Discard it")) recovery_.discard();
    if (restores) files_.once_saved("restoring the copy", [this] { recovery_.restore(); });
}

void Prompts::draw_image_prompt() {
    wrapped_text(fmt::format("Use {} as", dropped_image_.filename().string()), em(22));
    for (const auto& [key, label] : {std::pair{"bark.image", "Bark"},
                                     {"bark.bump_image", "Bark's bumps"},
                                     {"leaf.image", "Leaf"}}) {
        if (button(fmt::format("drop:{}", key), label))
            session_.edit(param_at(key), std::exchange(dropped_image_, {}).string());
        ImGui::SameLine();
    }
    if (button("drop.cancel", "Cancel", Look::quiet)) dropped_image_.clear();
}

void Prompts::take_dropped_file(const Path& path) {
    if (takes("leaf.mesh", path)) {
        const Result<Mesh> model = load_leaf_model(path);
        if (model) session_.edit(param_at("leaf.mesh"), path.string());
        notices_.push_back(model ? Notice{path.filename().string() + " is now the leaf"}
                                 : Notice{model.error().message, Tone::error});
    } else if (takes("bark.image", path) && !(extension_of(path) == ".png" && load_recipe(path))) {
        dropped_image_ = path;
    } else {
        files_.open(path);
    }
}

void Prompts::draw(Rect area) {
    const Recovery::Copy* copy = recovery_.left_behind();
    if (copy == nullptr && dropped_image_.empty()) return;
    begin_overlay("prompt", {area.centre().x, area.lower.y + em(4)}, {0.5F, 0},
                  Overlay::text_and_buttons);
    dropped_image_.empty() ? draw_recovery_prompt(*copy) : draw_image_prompt();
    ImGui::End();
}

}  // namespace tw::ui
