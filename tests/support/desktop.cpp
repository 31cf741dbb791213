#include "tests/support/desktop.h"

#include <fstream>

namespace tw::test {

Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", screen_ / "",
               "-screen", "0", fmt::format("{:.0f}x{:.0f}x24", kSize.x, kSize.y)}) {
    wait_for("Xvfb", [&] { return server_.out().ends_with('\n'); });
    display_ = fmt::format("DISPLAY=:{}", std::stoi(server_.out()));
}

std::vector<std::string> Desktop::editor(const Scratch& home,
                                         const std::vector<std::string>& variables) const {
    std::vector<std::string> command{"env", "-C", home / "", display_, "HOME=" + home / ""};
    command.push_back("XDG_CACHE_HOME=" + home / ".cache");  // The driver reads it too.
    for (const char* kind : {"CONFIG", "DATA", "STATE"})
        command.push_back(fmt::format("XDG_{}_HOME=", kind));
    command.insert(command.end(), variables.begin(), variables.end());
    command.emplace_back(TREEWRIGHT_PROGRAM);
    return command;
}

std::string Desktop::run(std::vector<std::string> command) const {
    command.insert(command.begin(), {"env", display_});
    return Process(command).wait().out;
}

std::string Desktop::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    return run(arguments);
}

std::vector<unsigned char> Desktop::row_of_pixels(int row, int first, int count) const {
    // The file ends with the rows, from the top down.
    std::vector<unsigned char> bytes(std::size_t{4} * count);
    std::ifstream file(screen_ / "Xvfb_screen0", std::ios::binary);
    const glm::i64vec2 size(kSize);
    file.seekg(4 * (first - (size.y - row) * size.x), std::ios::end);
    file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    return bytes;
}

bool Desktop::shows_leaves() const {
    constexpr int kRun = 200;
    const std::vector<unsigned char> bytes = row_of_pixels(330, 830, kRun);
    int green = 0;
    for (std::size_t i = 0; i < bytes.size(); i += 4) green += bytes[i + 1] > bytes[i] + 20 ? 1 : 0;
    return green > kRun / 3;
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
