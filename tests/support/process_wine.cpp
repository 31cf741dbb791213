// Wine can start a program of Linux's but cannot wait for it, so a shell writes down its status.
#include <algorithm>
#include "app/platform/programs.h"
#include "tests/support/process.h"
#include "tests/support/trees.h"

namespace tw::test {
namespace {

// Wine's drive Z is Linux's root.
std::string for_linux_shell(std::string word) {
    if (word.starts_with("Z:")) {
        word.erase(0, 2);
        std::ranges::replace(word, '\\', '/');
    }
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? "'\\''" : std::string(1, letter);
    return text + "' ";
}

}  // namespace

Process::Process(std::vector<std::string> arguments) {
    std::string script = "PATH=/usr/bin:/bin; ";
    for (const std::string& word : arguments)
        script += (word.ends_with(".exe") ? "wine " : "") + for_linux_shell(word);
    script += fmt::format(">{} 2>{}; echo $? >{}", for_linux_shell(files_.write("out", "")),
                          for_linux_shell(files_.write("err", "")),
                          for_linux_shell(files_.write("status", "")));
    std::string name = files_.write("script", script).substr(2);
    std::ranges::replace(name, '\\', '/');
    must(start_program("Z:\\bin\\sh", {name}));
}

Process::~Process() = default;

Outcome Process::wait() {
    wait_for("a program", [&] { return contents_of(files_ / "status").ends_with('\n'); });
    return {std::stoi(contents_of(files_ / "status")), out(), contents_of(files_ / "err")};
}

void Process::interrupt() const {
    throw std::runtime_error("Wine cannot send a signal to a program of Linux's");
}

}  // namespace tw::test
