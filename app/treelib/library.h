// The library's own state: the global configuration, and the trees by their handles.
#pragma once

#include "app/treelib/boundary.h"
#include "app/treelib/plant.h"
#include "core/io/files.h"

namespace tw::lib {

// Each of these refuses until tw_init() has run.
std::shared_ptr<Plant> plant_of(tw_tree* tree);
std::shared_ptr<const Configuration> global_configuration();
void change_global(const std::function<void(Configuration&)>& apply);
// `name` is relative to the folder that tw_init() was given.
Path texture_path(const std::string& name);

// The faults of textures, which stop nothing but still make a call fail.
void refuse_if_any(const Warnings& faults);

}  // namespace tw::lib
