// Undo and redo. Each step is a whole document.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "ui/state/item_ids.h"

namespace tw {

// Where a document came from. Undoing past an "open" must also go back to the earlier file.
struct Origin {
    std::filesystem::path path;  // Empty until a built-in preset is saved.
    Document saved;              // As last opened or saved.
    std::size_t stamp = 0;       // Of the file's contents then.
    ItemIds ids;                 // Of `saved`. The session fills them in.
};

class History {
public:
    struct Step {
        Document document;
        std::shared_ptr<Origin> origin;
        std::string label;  // What was done to reach it.
        ItemIds ids;
    };

    explicit History(Step first) : steps_{std::move(first)} {}

    const Step& current() const { return steps_[position_]; }

    const std::vector<Step>& steps() const { return steps_; }
    std::size_t position() const { return position_; }
    void go_to(std::size_t position) { position_ = std::min(position, steps_.size() - 1); }

    // Drops whatever could have been redone.
    void record(Step step);

    // Null if there is nothing to undo, or redo.
    const Step* undoable() const { return position_ > 0 ? &steps_[position_] : nullptr; }
    const Step* redoable() const {
        return position_ + 1 < steps_.size() ? &steps_[position_ + 1] : nullptr;
    }
    void undo() { position_ -= undoable() != nullptr ? 1 : 0; }
    void redo() { position_ += redoable() != nullptr ? 1 : 0; }

private:
    std::vector<Step> steps_;
    std::size_t position_ = 0;
};

}  // namespace tw
