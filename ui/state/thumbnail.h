// A small picture of a tree. Panels ask for it, and the application draws it.
#pragma once

#include "core/document/document.h"
#include "ui/widgets/picture.h"

namespace tw::ui {

struct Thumbnail {
    Document document;
    bool is_lasting = false;    // Worth keeping on disk for the next run.
    std::string_view supplied;  // Its file, if the picture comes with the program.

    Picture picture;
    std::string fault;

    bool is_done() const { return picture.keeps_texture || !fault.empty(); }
};

using ThumbnailPtr = std::shared_ptr<Thumbnail>;

}  // namespace tw::ui
