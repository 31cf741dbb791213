#include "tests/support/desktop.h"

namespace tw::test {

Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               fmt::format("{:.0f}x{:.0f}x24", kSize.x, kSize.y)}) {
    wait_for("Xvfb", [&] { return server_.out().ends_with('\n'); });
    display_ = fmt::format("DISPLAY=:{}", std::stoi(server_.out()));
}

std::vector<std::string> Desktop::editor(const Scratch& home,
                                         const std::vector<std::string>& variables) const {
    std::vector<std::string> command{"env", "-C", home / "", display_, "HOME=" + home / ""};
    for (const char* kind : {"CONFIG", "DATA", "STATE", "CACHE"})
        command.push_back(fmt::format("XDG_{}_HOME=", kind));
    command.insert(command.end(), variables.begin(), variables.end());
    command.emplace_back(TREEWRIGHT_PROGRAM);
    return command;
}

std::string Desktop::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"env", display_, "xdotool"});
    return Process(arguments).wait().out;
}

void Desktop::point_at(Vec2 place) const {
    xdotool({"mousemove", fmt::format("{:.0f}", place.x), fmt::format("{:.0f}", place.y)});
}

void Desktop::click(Vec2 place) const {
    point_at(place);
    xdotool({"click", "1"});
}

void Desktop::wait_for_title(const std::string& pattern) const {
    wait_for(pattern, [&] { return !xdotool({"search", "--name", pattern}).empty(); });
}

void Desktop::write_file(const std::string& keys, const std::string& path) const {
    xdotool({"key", keys});
    xdotool({"type", path});
    xdotool({"key", "Return"});
    wait_for(path, [&] { return std::filesystem::exists(path); });
}

}  // namespace tw::test
