#include "app/platform/programs.h"

#include <windows.h>

#include <sstream>

#include "app/platform/windows/wide_text.h"

namespace tw {
namespace {

// A batch file is not one, as it would hand its arguments to a shell.
bool is_program(const Path& path) {
    std::error_code ignored;
    return extension_of(path) == ".exe" && std::filesystem::is_regular_file(path, ignored);
}

// As CommandLineToArgvW() reads it back: backslashes are doubled only before a quote.
std::wstring as_argument(std::wstring_view word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

Result<std::shared_ptr<void>> spawn(const Path& program, std::span<const std::string> arguments) {
    std::wstring line = as_argument(program.native());
    for (const std::string& word : arguments) line += L' ' + as_argument(widened(word));
    STARTUPINFOW start{.cb = sizeof start};
    PROCESS_INFORMATION child{};
    if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, FALSE, CREATE_NO_WINDOW,
                       nullptr, nullptr, &start, &child) == 0)
        return fail("cannot start {}: {}", program.string(),
                    std::system_category().message(static_cast<int>(GetLastError())));
    CloseHandle(child.hThread);
    return std::shared_ptr<void>(child.hProcess, CloseHandle);
}

}  // namespace

Path find_program(const Path& name) {
    const Path file = name.has_extension() ? name : Path(name).concat(".exe");
    if (file.has_parent_path()) return is_program(file) ? std::filesystem::absolute(file) : "";
    const wchar_t* search_path = _wgetenv(L"PATH");
    std::wistringstream folders(search_path == nullptr ? L"" : search_path);
    for (std::wstring folder; std::getline(folders, folder, L';');) {
        if (const Path path = folder / file; path.is_absolute() && is_program(path)) return path;
    }
    return {};
}

Result<> start_program(const Path& program, std::vector<std::string> arguments) {
    if (const auto child = spawn(program, arguments); !child) return child.error();
    return {};
}

Result<> run_program(const Path& program, std::vector<std::string> arguments) {
    const auto child = spawn(program, arguments);
    if (!child) return child.error();
    WaitForSingleObject(child->get(), INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child->get(), &status);
    if (status != 0) return fail("{} ended with an error", program.string());
    return {};
}

}  // namespace tw
