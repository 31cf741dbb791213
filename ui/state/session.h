// The document being edited, and every change that can be made to it. Panels only call these.
#pragma once

#include "core/base/params/param.h"
#include "core/files/files.h"
#include "ui/state/history.h"

namespace tw {

class Session {
public:
    // `on_change` is told of each new state of the document.
    Session(const Origin& origin, std::function<void(const Document&)> on_change);

    const Document& document() const { return document_; }
    const Origin& origin() const { return *history_.current().origin; }
    // What the reset arrows go back to: the saved document, with the present one's list of layers,
    // drawn stems and shapes, each as it was saved.
    const Document& baseline() const { return baseline_; }
    const History& history() const { return history_; }
    bool has_unsaved_changes() const;

    // Takes effect at once, and becomes one undo step at the next end_gesture().
    void edit(const Param& param, const Value& value);
    void change(const Document& document, std::string label);
    void end_gesture();

    // A generator that has not been set up yet starts from one of its presets.
    void switch_generator(Generator generator);
    void new_seed();

    void undo();
    void redo();
    void go_to(std::size_t step);

    // `unsaved` is the document, if that differs from its file.
    void adopt(const Origin& origin, const std::optional<Document>& unsaved = std::nullopt);
    Result<> save(const Path& path);
    // For a tree that something other than a file of its own keeps safe.
    void count_as_saved();
    bool is_in_gesture() const { return !gesture_.empty(); }

    // It may add to each document that change() is given.
    std::function<void(Document& next)> before_change;

private:
    History::Step first_step(Origin origin, const Document& document, std::string label);
    void show(const Document& document, ItemIds ids);
    void show_current_step();

    int next_id_ = 0;
    History history_;
    Document document_;
    ItemIds ids_;
    Document baseline_;
    std::string gesture_;
    std::function<void(const Document&)> on_change_;
};

}  // namespace tw
