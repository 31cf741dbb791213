// The folders that a person is likely to want.
#pragma once

#include <vector>

#include "ui/file_browser.h"

namespace tw {

// The working folder comes first.
std::vector<ui::Place> user_places();

}  // namespace tw
