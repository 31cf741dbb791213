// The table as the command line and the manual show it.
#pragma once

#include <string>

namespace tw {

std::string params_as_text();
std::string params_as_json();
std::string params_as_markdown();

}  // namespace tw
