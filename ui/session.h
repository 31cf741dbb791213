// The document being edited, and every change that can be made to it. Panels only call these.
#pragma once

#include <future>
#include <list>

#include "core/base/progress.h"
#include "core/io/files.h"
#include "core/pipeline/chain_worker.h"
#include "core/pipeline/worker.h"
#include "core/scene/composition.h"
#include "ui/history.h"

namespace tw {

enum class Tone { done, warning, error };

struct Notice {
    std::string text;
    Tone tone = Tone::done;
};

class Session {
public:
    struct Task {
        std::string label;
        Progress progress;
        std::future<std::vector<Notice>> outcome;
    };

    // `wake` runs on another thread whenever a build finishes.
    Session(const Origin& origin, const std::function<void()>& wake);

    const Document& document() const { return document_; }
    const Origin& origin() const { return *history_.current().origin; }
    const History& history() const { return history_; }
    bool has_unsaved_changes() const;

    // The last tree that could be built; null only before the first.
    const TreePtr& tree() const { return tree_; }
    const std::string& build_error() const { return build_error_; }
    bool building() const { return worker_.busy(); }
    bool building_lods() const { return building() || lods_pending_; }
    bool writing() const { return !tasks_.empty(); }
    const std::list<Task>& tasks() const { return tasks_; }

    // Empty until it is asked for and its first tree has its levels.
    const std::vector<Planting>& forest() const { return forest_; }
    void show_forest(bool shown);

    // Takes effect at once, and becomes one undo step at the next end_gesture().
    void edit(const Param& param, const Value& value);
    void change(const Document& document, std::string label);
    void end_gesture();

    // A generator that has not been set up yet starts from one of its presets.
    void switch_generator(Generator generator);
    // Shows a grown tree at another age, with no change to the document. Any change ends it.
    void preview_age(std::optional<float> age);
    std::optional<float> previewed_age() const { return previewed_age_; }
    void new_seed();
    void undo();
    void redo();
    void go_to(std::size_t step);
    // `unsaved` is the document, if that differs from its file.
    void adopt(const Origin& origin, const std::optional<Document>& unsaved = std::nullopt);
    // For when files that the document names have changed.
    void reload(Stages stages);
    bool save(const Path& path);
    // The work says how it went.
    void run_in_background(std::string label,
                           std::function<std::vector<Notice>(const Progress&)> work);

    // Collects finished builds and writes.
    void poll();
    // For tests and benchmarks: the editor never waits.
    void wait_until_idle();
    void wait_for_lods();

    std::vector<Notice> notices;  // For the editor to take and show.

private:
    void show(const Document& document);
    void receive(const TreePtr& tree);
    void receive(std::vector<TreePtr> variants);
    void request_lods();
    void plant_forest();

    Document document_;
    History history_;
    std::string gesture_;
    std::optional<float> previewed_age_;
    TreePtr tree_;
    std::string build_error_;

    std::list<Task> tasks_;
    // The tree and its forest's others, as far as they have levels.
    std::vector<TreePtr> variants_;
    std::vector<Planting> forest_;
    bool wants_forest_ = false;
    bool lods_pending_ = false;
    Worker worker_;
    ChainWorker chains_;
};

}  // namespace tw
