// The page that `man treewright` shows, written from the command line's own description.
#pragma once

#include <CLI/App.hpp>

namespace tw::cli {

// In roff.
std::string manual_page(const CLI::App& root);

}  // namespace tw::cli
