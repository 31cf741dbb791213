// Tells a shell what may follow on a command line. The scripts in packaging/completion ask.
#pragma once

#include <CLI/App.hpp>
#include <span>

namespace tw::cli {

// What the last of `words` may become, one a line. The line ":files" asks for file names too.
std::string completions(const CLI::App& root, std::span<const std::string> words);

}  // namespace tw::cli
