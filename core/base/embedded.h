// Files compiled into the program by packaging/cmake/Embed.cmake.
#pragma once

#include <span>
#include <string_view>

namespace tw {

struct EmbeddedFile {
    std::string_view name;  // Without folder or extension.
    std::string_view bytes;
};

// Each is defined by the layer that uses it: core for three, render, ui for three, and app.
std::span<const EmbeddedFile> embedded_presets();
std::span<const EmbeddedFile> embedded_layers();
std::span<const EmbeddedFile> embedded_engine_files();
std::span<const EmbeddedFile> embedded_shaders();
std::span<const EmbeddedFile> embedded_fonts();
std::span<const EmbeddedFile> embedded_thumbnails();
std::span<const EmbeddedFile> embedded_controls();
std::span<const EmbeddedFile> embedded_scripts();
std::span<const EmbeddedFile> embedded_addon();
std::span<const EmbeddedFile> embedded_icons();

// Empty if there is no such file.
inline std::string_view find_embedded(std::span<const EmbeddedFile> files, std::string_view name) {
    for (const EmbeddedFile& file : files) {
        if (file.name == name) return file.bytes;
    }
    return {};
}

}  // namespace tw
