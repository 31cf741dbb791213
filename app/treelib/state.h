// The library's own state: the global configuration, and the trees by their handles.
#pragma once

#include <map>

#include "app/treelib/boundary.h"
#include "app/treelib/plant.h"
#include "core/base/jobs.h"
#include "core/files/files.h"

namespace tw::lib {

using SharedConfiguration = std::shared_ptr<const Configuration>;

struct State {
    std::mutex mutex;
    Path folder;
    SharedConfiguration global;  // Null until tw_init(). It is replaced, never changed.
    std::vector<SharedConfiguration> stack;
    std::map<int, SharedConfiguration> slots;
    int last_slot = 0;
    std::map<tw_tree*, std::shared_ptr<Plant>> plants;
    std::uintptr_t last_handle = 0;
    std::unique_ptr<ThreadLimit> thread_limit;
};

State& state();

// This, and each of the next four, refuses until tw_init() has run.
template <class Work>
auto with_state(Work work) {
    const std::scoped_lock lock(state().mutex);
    if (!state().global) refuse("the library has not been initialised: call tw_init() first");
    return work(state());
}

std::shared_ptr<Plant> plant_of(tw_tree* tree);
std::shared_ptr<const Configuration> global_configuration();
void change_global(const std::function<void(Configuration&)>& apply);
// `name` is relative to the folder that tw_init() was given.
Path texture_path(const std::string& name);

// The faults of textures, which stop nothing but still make a call fail.
void refuse_if_any(const Warnings& faults);

}  // namespace tw::lib
