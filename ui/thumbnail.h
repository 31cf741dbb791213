// A small picture of a tree. Panels ask for it, and the application draws it.
#pragma once

#include <imgui.h>

#include <memory>

#include "core/document/document.h"

namespace tw::ui {

struct Thumbnail {
    Document document;
    bool is_lasting = false;  // Worth keeping on disk for the next run.

    ImTextureID texture{};
    std::shared_ptr<void> keeps_texture;
    std::string fault;

    bool is_done() const { return keeps_texture || !fault.empty(); }
};

using ThumbnailPtr = std::shared_ptr<Thumbnail>;

}  // namespace tw::ui
