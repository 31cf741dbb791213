#include "ui/panels/file_dialogs.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "ui/widgets.h"

namespace tw::ui {
namespace {

using theme::em;

std::string suggested_name(const Workbench& bench, std::string_view extension) {
    const Path& path = bench.session.origin().path;
    return (path.empty() ? identifier(bench.session.document().name) : path.stem().string()) +
           std::string(extension);
}

void labelled_toggle(const char* name, std::string_view label, bool& value) {
    ImGui::SameLine(0, em(1.2F));
    ImGui::PushID(name);
    toggle(value);
    ImGui::PopID();
    mark(name);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(label);
}

void draw_export_options(Workbench& bench, std::string& name) {
    constexpr std::array<std::array<const char*, 3>, 2> kFormats{{
        {".obj", "OBJ", "With materials and textures. In Blender: File, Import, Wavefront."},
        {".ply", "PLY", "One file with outlined leaves and vertex colours, but no textures."},
    }};
    for (const auto& [extension, label, help] : kFormats) {
        if (extension_of(name) == extension) bench.export_extension = extension;
        if (button(fmt::format("export{}", extension), label,
                   bench.export_extension == extension ? Look::chosen : Look::plain, em(4))) {
            name = Path(name).replace_extension(extension).string();
        }
        tooltip(help);
        ImGui::SameLine();
    }
    ImGui::NewLine();
    labelled_toggle("export.leaves", "Leaves", bench.export_options.leaves);
    if (bench.export_extension == ".ply")
        labelled_toggle("export.ascii", "As text", bench.export_options.ascii);
}

glm::ivec2 screenshot_size(const Workbench& bench, int scale) {
    const Vec2 wanted = bench.view.size * scale;
    return glm::round(wanted * std::min(1.F, kMostImageSide / std::max(wanted.x, wanted.y)));
}

void draw_screenshot_options(Workbench& bench) {
    for (const int scale : {1, 2, 4, 8}) {
        const glm::ivec2 size = screenshot_size(bench, scale);
        if (scale > 1) ImGui::SameLine();
        if (button(fmt::format("screenshot.{}x", scale), fmt::format("{} × {}", size.x, size.y),
                   bench.screenshot_scale == scale ? Look::chosen : Look::plain)) {
            bench.screenshot_scale = scale;
        }
    }
    labelled_toggle("screenshot.transparent", "Tree alone, on alpha", bench.screenshot_transparent);
}

}  // namespace

void ask_to_open(Workbench& bench) {
    bench.browser.ask({.title = "Open a tree",
                       .verb = "Open",
                       .extensions = {".json"},
                       .accept = [&bench](const Path& path) { bench.session.open(path); }});
}

void ask_to_save(Workbench& bench, const std::function<void()>& then) {
    bench.browser.ask(
        {.title = "Save the tree as a preset",
         .verb = "Save",
         .extensions = {".json"},
         .start = bench.session.origin().path.parent_path() / suggested_name(bench, ".json"),
         .writing = true,
         .accept = [&bench, then](const Path& path) {
             if (bench.session.save(path) && then) then();
         }});
}

void save_then(Workbench& bench, const std::function<void()>& then) {
    const Path path = bench.session.origin().path;
    if (extension_of(path) != ".json") {
        ask_to_save(bench, then);
    } else if (bench.session.save(path) && then) {
        then();
    }
}

void ask_to_export(Workbench& bench) {
    bench.browser.ask(
        {.title = "Export a mesh",
         .verb = "Export",
         .extensions = {bench.export_extension, ".obj", ".ply"},
         .start = suggested_name(bench, bench.export_extension),
         .writing = true,
         .draw_options = [&bench](std::string& name) { draw_export_options(bench, name); },
         .accept =
             [&bench](const Path& path) {
                 bench.session.export_mesh(path, bench.export_options);
             }});
}

void ask_for_screenshot(Workbench& bench) {
    bench.browser.ask({.title = "Save a picture",
                       .verb = "Save",
                       .extensions = {".png"},
                       .start = suggested_name(bench, ".png"),
                       .writing = true,
                       .draw_options = [&bench](std::string&) { draw_screenshot_options(bench); },
                       .accept =
                           [&bench](const Path& path) {
                               bench.screenshot = {path,
                                                   screenshot_size(bench, bench.screenshot_scale),
                                                   bench.screenshot_transparent};
                           }});
}

void draw_quit_question(Workbench& bench) {
    if (!begin_dialog("quit", bench.asks_to_quit, em(25))) return;
    text("Save before quitting?", theme::kText, theme::large_font());
    wrapped_text(bench.session.document().name + " has changes that are not saved.", em(23));
    ImGui::Spacing();
    const float width =
        (ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    if (button("quit.discard", "Discard them", Look::plain, width)) bench.quits = true;
    ImGui::SameLine();
    if (button("quit.cancel", "Cancel", Look::plain, width)) bench.asks_to_quit = false;
    ImGui::SameLine();
    if (button("quit.save", "Save", Look::primary, width)) {
        bench.asks_to_quit = false;
        save_then(bench, [&bench] { bench.quits = true; });
    }
    ImGui::EndPopup();
}

}  // namespace tw::ui
