// One executable: the editor, or a subcommand.
#include <iostream>

#include "app/cli/command_line.h"
#include "app/platform/terminal.h"

int main(int argc, char** argv) {
    const tw::Terminal terminal({argv, argv + argc});
    return tw::run_command_line(terminal.arguments, std::cout, std::cerr);
}
