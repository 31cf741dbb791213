#include "ui/panels/viewport/prompts.h"

#include "core/io/environment_files.h"
#include "core/io/obj_model.h"
#include "core/io/recipe.h"
#include "core/table/table.h"
#include "ui/widgets/areas.h"
#include "ui/widgets/controls.h"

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

void Prompts::draw_image_uses() {
    for (const auto& [key, label] :
         {std::pair{"outline.front", "Outline"}, {"outline.side", "Side outline"}}) {
        if (button(fmt::format("drop:{}", key), label)) {
            Document document = session_.document();
            param_at(key).set(document, std::exchange(dropped_, {}).string());
            const Result<Environment> read = EnvironmentReader().read(document);
            if (!read) {
                notices_.push_back({read.error().message, Tone::error});
                return;
            }
            session_.change(document, "Match a picture");
            commands_.run("tool:Outline");
        }
        ImGui::SameLine();
    }
    for (const auto& [key, label] : {std::pair{"bark.image", "Bark"},
                                     {"bark.bump_image", "Bark's bumps"},
                                     {"leaf.image", "Leaf"}}) {
        if (button(fmt::format("drop:{}", key), label))
            session_.edit(param_at(key), std::exchange(dropped_, {}).string());
        ImGui::SameLine();
    }
}

void Prompts::draw_mesh_uses() {
    for (const auto& [role, label] :
         {std::pair{ShapeRole::crown, "Crown"}, {ShapeRole::obstacle, "Obstacle"}}) {
        if (button(fmt::format("drop:{}", label), label)) {
            picking_.add_shape({.role = role, .mesh = std::exchange(dropped_, {}).string()});
            commands_.run("tool:Shapes");
        }
        ImGui::SameLine();
    }
    if (button("drop:leaf.mesh", "Leaf")) {
        const Path path = std::exchange(dropped_, {});
        const Result<Mesh> model = load_leaf_model(path);
        model ? session_.edit(param_at("leaf.mesh"), path.string())
              : notices_.push_back({model.error().message, Tone::error});
    }
    ImGui::SameLine();
}

void Prompts::draw_file_prompt() {
    wrapped_text(fmt::format("Use {} as", dropped_.filename().string()), em(22));
    takes("leaf.mesh", dropped_) ? draw_mesh_uses() : draw_image_uses();
    if (button("drop.cancel", "Cancel", Look::quiet)) dropped_.clear();
}

void Prompts::take_dropped_file(const Path& path) {
    if (takes("scene.sky_image", path)) {
        session_.edit(param_at("scene.sky_image"), path.string());
    } else if (takes("leaf.mesh", path) || (takes("bark.image", path) &&
                                            !(extension_of(path) == ".png" && load_recipe(path)))) {
        dropped_ = path;
    } else {
        files_.open(path);
    }
}

void Prompts::draw(Rect area) {
    const Recovery::Copy* copy = recovery_.left_behind();
    if (copy == nullptr && dropped_.empty()) return;
    begin_overlay("prompt", {area.centre().x, area.lower.y + em(4)}, {0.5F, 0},
                  Overlay::text_and_buttons);
    dropped_.empty() ? draw_recovery_prompt(*copy) : draw_file_prompt();
    ImGui::End();
}

}  // namespace tw::ui
