// The calls that start the library, and that make, keep and discard trees and configurations.
#include <fmt/ranges.h>
#include <climits>
#include <random>

#include "app/treelib/composition.h"
#include "app/treelib/state.h"
#include "core/files/trees/library.h"

namespace tw::lib {
namespace {

constexpr std::size_t kStackDepth = 256;

// TreeLib's trees have leaves in batches that face the camera, and only the host's fog.
SharedConfiguration first_configuration() {
    Configuration configuration{find_preset("grown_tree")->document};
    configuration.document.layers[0].look.form = LeafForm::camera_facing;
    configuration.document.scene.shadow = Shadow::conical_blob;
    configuration.document.scene.fog = 0;
    return std::make_shared<Configuration>(configuration);
}

// A handle is a number that is never used again, so a stale one is always known.
tw_tree* add_plant(const Configuration& configuration, float scale) {
    const auto plant = std::make_shared<Plant>(configuration, scale);
    return with_state([&](State& all) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
        auto* const handle = reinterpret_cast<tw_tree*>(++all.last_handle);
        all.plants[handle] = plant;
        return handle;
    });
}

SharedConfiguration& slot_at(State& all, int slot) {
    if (!all.slots.contains(slot)) refuse("slot {} holds no configuration", slot);
    return all.slots[slot];
}

}  // namespace

}  // namespace tw::lib

using namespace tw;
using namespace tw::lib;

bool tw_init(const char* path) {
    return guarded([&] {
        const Path given = std::filesystem::absolute(path == nullptr || *path == 0 ? "." : path);
        const std::scoped_lock lock(state().mutex);
        state().folder = std::filesystem::is_directory(given) ? given : given.parent_path();
        if (!state().global) state().global = first_configuration();
    });
}

const char* tw_error() {
    return last_error().data();
}

const char* tw_warnings() {
    return last_warnings().c_str();
}

bool tw_set_threads(int count) {
    return guarded([&] {
        if (count < 0) refuse("the count of threads cannot be {}: it must be 0 or more", count);
        with_state([&](State& all) {
            all.thread_limit.reset();
            if (count > 0) all.thread_limit = std::make_unique<ThreadLimit>(count);
        });
    });
}

tw_tree* tw_create_tree() {
    return guarded(
        [] { return tw_create_tree_from_seed(static_cast<int>(std::random_device()() >> 8U)); });
}

tw_tree* tw_create_tree_from_seed(int seed) {
    return guarded([&] {
        Configuration configuration = *global_configuration();
        configuration.document.seed = seed;
        return add_plant(configuration, configuration.scale);
    });
}

tw_tree* tw_load_tree(const char* name) {
    return guarded([&] {
        const SharedConfiguration global = global_configuration();
        last_warnings().clear();
        Warnings warnings;
        Document document = or_refuse(open_tree(required(name, "the name"), warnings));
        document.scene = global->document.scene;
        tw_tree* tree = add_plant({document,
                                   {{{document.bark.image},
                                     {document.bark.bump_image},
                                     {leaf_of(document.layers).look.image}}}},
                                  global->scale);
        add_new(warnings, warnings_of(*plant_of(tree)->shape()->tree));
        last_warnings() = fmt::format("{}", fmt::join(warnings, "\n"));
        return tree;
    });
}

bool tw_rebuild_tree(tw_tree* tree) {
    return guarded([&] { plant_of(tree)->rebuild(global_configuration()->scale); });
}

bool tw_prepare_tree(tw_tree* tree) {
    return guarded([&] {
        Warnings faults;
        plant_of(tree)->textured(true, {}, faults);
        refuse_if_any(faults);
    });
}

bool tw_discard_tree(tw_tree* tree) {
    return guarded([&] {
        if (tree == nullptr) return;
        const std::shared_ptr<Plant> plant = plant_of(tree);
        with_state([&](State& all) { all.plants.erase(tree); });
        withdraw(tree);
    });
}

const char* tw_preset_name(int index) {
    return guarded([&] {
        static const std::vector<std::string> names = [] {
            std::vector<std::string> ids;
            for (const Preset& preset : built_in_presets()) ids.emplace_back(preset.id);
            return ids;
        }();
        return index >= 0 && index < std::ssize(names) ? names[index].c_str() : nullptr;
    });
}

bool tw_push_attributes() {
    return guarded([] {
        with_state([](State& all) {
            if (all.stack.size() == kStackDepth) refuse("the stack is full, at {}", kStackDepth);
            all.stack.push_back(all.global);
        });
    });
}

bool tw_pop_attributes() {
    return guarded([] {
        with_state([](State& all) {
            if (all.stack.empty()) refuse("the stack is empty");
            all.global = all.stack.back();
            all.stack.pop_back();
        });
    });
}

int tw_save_attributes() {
    return guarded([] {
        return with_state([](State& all) {
            if (all.last_slot == INT_MAX) refuse("every slot's number has been used");
            all.slots[++all.last_slot] = all.global;
            return all.last_slot;
        });
    });
}

bool tw_load_attributes(tw_tree* tree, int slot) {
    return guarded([&] {
        if (slot == 0) return;
        const SharedConfiguration saved =
            with_state([&](State& all) { return slot_at(all, slot); });
        const auto load = [&](Configuration& target) {
            const int seed = target.document.seed;
            target = *saved;
            target.document.seed = seed;
        };
        tree == nullptr ? change_global(load) : plant_of(tree)->change(load, false);
    });
}

bool tw_free_attributes(int slot) {
    return guarded([&] {
        if (slot == 0) return;
        with_state([&](State& all) {
            slot_at(all, slot);
            all.slots.erase(slot);
        });
    });
}
