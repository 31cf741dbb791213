#include "app/platform/programs.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sstream>
#include <thread>

#ifdef __APPLE__
extern char** environ;
#endif

namespace tw {
namespace {

bool is_program(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::string search_path() {
    const char* value = std::getenv("PATH");
    return value == nullptr ? "" : value;
}

std::vector<char*> null_terminated(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

Result<pid_t> spawn(const Path& program, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program.string());
    std::vector<std::string> variables{
        fmt::format("PATH={}:{}", program.parent_path().string(), search_path())};
    for (char** variable = environ; *variable != nullptr; ++variable) {
        if (!std::string_view(*variable).starts_with("PATH=")) variables.emplace_back(*variable);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Whoever reads our results must not get its chatter, or have to wait for it to end.
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t child = 0;
    const int fault =
        posix_spawn(&child, program.c_str(), &actions, &attributes,
                    null_terminated(arguments).data(), null_terminated(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (fault != 0)
        return fail("cannot start {}: {}", program.string(),
                    std::generic_category().message(fault));
    return child;
}

}  // namespace

Path find_program(const Path& name) {
    if (name.has_parent_path()) return is_program(name) ? std::filesystem::absolute(name) : "";
    std::istringstream folders(search_path());
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (const Path path = folder / name; path.is_absolute() && is_program(path)) return path;
    }
    return {};
}

Result<> start_program(const Path& program, std::vector<std::string> arguments) {
    const Result<pid_t> child = spawn(program, std::move(arguments));
    if (!child) return child.error();
    std::thread([id = *child] { waitpid(id, nullptr, 0); }).detach();
    return {};
}

Result<> run_program(const Path& program, std::vector<std::string> arguments) {
    const Result<pid_t> child = spawn(program, std::move(arguments));
    if (!child) return child.error();
    int status = -1;
    waitpid(*child, &status, 0);
    if (status != 0) return fail("{} ended with an error", program.string());
    return {};
}

}  // namespace tw
