#include "app/cli/manual_page.h"

#include <fmt/format.h>

#include "core/files/trees/library.h"

namespace tw::cli {
namespace {

constexpr const char* kManualTemplate =
    R"(.TH TREEWRIGHT 1 "" "Treewright {version}" "User Commands"
.nh
.ad l
.SH NAME
treewright \- design trees for games and films
.SH SYNOPSIS
.B treewright
.RI [ COMMAND ]
.RI [ TREE ]
.RI [ OPTION ]...
.SH DESCRIPTION
With no command, Treewright opens its editor, which alone needs a display.
.I TREE
is the id of a built\-in preset, or a file that ends in one of {extensions}.
A mesh or a picture opens only if Treewright wrote it.
.SH OPTIONS
{options}.SH COMMANDS
{commands}.SH EXIT STATUS
0 when done, 1 for bad input or a failed write, and 2 for wrong usage.
Results go to standard output; causes and warnings go to standard error.
.SH EXAMPLES
.EX
treewright export black_oak \-\-lod all \-\-wind bones \-o oak.glb
treewright render sugar_maple \-\-set season=0.75 \-o maple.png
.EE
.SH FILES
Settings, your own presets, recovery copies and thumbnails are in folders named
.I treewright
under the XDG base folders.
.SH SEE ALSO
The whole manual starts at
.IR share/doc/treewright/README.md ,
under the prefix that Treewright is installed in.
)";

std::string as_roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text)
        escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    return escaped;
}

// Leaves out those that every command has.
std::string options_of(const CLI::App& command) {
    std::string text;
    for (const CLI::Option* option : command.get_options()) {
        const CLI::App* root = command.get_parent();
        if (option->get_positional() ||
            (root != nullptr && root->get_option_no_throw(option->get_name()) != nullptr))
            continue;
        std::string name = option->get_name();
        for (const std::string& letter : option->get_snames()) name.insert(0, '-' + letter + ", ");
        const std::string type =
            option->get_items_expected_max() > 0 ? option->get_type_name() : "";
        const std::string& help = option->get_description();
        text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}{}\n", as_roff(name),
                            as_roff(type.substr(0, type.find(':'))), as_roff(help),
                            help.ends_with('.') ? "" : ".");
    }
    return text;
}

}  // namespace

std::string manual_page(const CLI::App& root) {
    std::string commands;
    for (const CLI::App* command : root.get_subcommands({})) {
        commands += fmt::format(".SS {}{}\n{}.\n{}", command->get_name(),
                                command->get_option_no_throw("tree") != nullptr ? " TREE" : "",
                                as_roff(command->get_description()), options_of(*command));
    }
    return fmt::format(fmt::runtime(kManualTemplate), fmt::arg("version", TREEWRIGHT_VERSION),
                       fmt::arg("extensions", fmt::join(tree_extensions(), ", ")),
                       fmt::arg("options", options_of(root)), fmt::arg("commands", commands));
}

}  // namespace tw::cli
