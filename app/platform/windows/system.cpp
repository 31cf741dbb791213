#include "app/platform/system.h"

#include <shlobj.h>
#include <windows.h>

#include <regex>

namespace tw {
namespace {

constexpr DWORD kLongestPath = 32768;

Path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* name = nullptr;
    const Path folder = SUCCEEDED(SHGetKnownFolderPath(id, 0, nullptr, &name)) ? name : L"";
    CoTaskMemFree(name);
    return folder;
}

// Blender's installer makes a folder for each version, such as "Blender 4.3".
std::vector<Path> installed_blenders() {
    std::vector<std::pair<std::pair<int, int>, Path>> versions;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(
             known_folder(FOLDERID_ProgramFiles) / "Blender Foundation", ignored)) {
        const std::string name = entry.path().filename().string();
        std::smatch parts;
        const bool is_numbered = std::regex_search(name, parts, std::regex(R"((\d\d?)\.(\d\d?))"));
        versions.emplace_back(
            is_numbered ? std::pair(std::stoi(parts[1]), std::stoi(parts[2])) : std::pair(0, 0),
            entry.path() / "blender.exe");
    }
    std::ranges::sort(versions, std::greater());
    std::vector<Path> programs;
    for (const auto& [version, program] : versions) programs.push_back(program);
    return programs;
}

// Steam's own folder, and those that it lists on other drives.
std::vector<Path> steam_libraries() {
    std::wstring named(kLongestPath, 0);
    DWORD bytes = kLongestPath;
    RegGetValueW(HKEY_CURRENT_USER, L"Software\\Valve\\Steam", L"SteamPath", RRF_RT_REG_SZ, nullptr,
                 named.data(), &bytes);
    std::vector<Path> libraries{named[0] != 0 ? Path(named.c_str())
                                              : known_folder(FOLDERID_ProgramFilesX86) / "Steam"};
    const Result<std::string> list =
        read_file(libraries[0] / "steamapps/libraryfolders.vdf", std::size_t{1} << 20U);
    if (!list) return libraries;
    const std::regex path(R"re("path"\s*"([^"]+)")re");
    for (std::sregex_iterator found(list->begin(), list->end(), path), end; found != end; ++found)
        libraries.emplace_back(found->str(1));
    return libraries;
}

}  // namespace

OwnFolders own_folders() {
    const Path roaming = known_folder(FOLDERID_RoamingAppData) / "Treewright";
    const Path local = known_folder(FOLDERID_LocalAppData) / "Treewright";
    return {roaming, roaming, local, local / "cache"};
}

Path home_folder() {
    return known_folder(FOLDERID_Profile);
}

Path own_program() {
    std::wstring name(kLongestPath, 0);
    name.resize(GetModuleFileNameW(nullptr, name.data(), kLongestPath));
    return name;
}

std::vector<Path> usual_blenders() {
    std::vector<Path> programs = installed_blenders();
    for (const Path& library : steam_libraries())
        programs.push_back((library / "steamapps/common/Blender/blender.exe").lexically_normal());
    return programs;
}

const char* drivers_for_window() {
    return nullptr;
}

// A window that is never shown holds the context.
const char* drivers_for_no_window() {
    return nullptr;
}

}  // namespace tw
