#include "app/platform/file_dialog.h"

#include <fmt/ranges.h>
#include <shobjidl.h>
#include <windows.h>
#include <wrl/client.h>

#include "app/platform/windows/wide_text.h"

namespace tw {
namespace {

using Microsoft::WRL::ComPtr;

// A file is saved as one of the types, and opened as any of them.
void set_file_types(IFileDialog& dialog, const FileRequest& request) {
    if (request.extensions.empty()) return;
    std::vector<std::pair<std::wstring, std::wstring>> types;
    if (!request.writing)
        types.emplace_back(L"Usable files",
                           widened(fmt::format("*{}", fmt::join(request.extensions, ";*"))));
    for (const std::string& extension : request.extensions)
        types.emplace_back(widened(extension + " files"), widened('*' + extension));
    if (!request.writing) types.emplace_back(L"All files", L"*.*");
    std::vector<COMDLG_FILTERSPEC> filters;
    for (const auto& [name, pattern] : types) filters.push_back({name.c_str(), pattern.c_str()});
    dialog.SetFileTypes(filters.size(), filters.data());
    dialog.SetDefaultExtension(widened(request.extensions[0].substr(1)).c_str());
}

Path show_dialog(const FileRequest& request) {
    ComPtr<IFileDialog> dialog;
    if (FAILED(CoCreateInstance(request.writing ? CLSID_FileSaveDialog : CLSID_FileOpenDialog,
                                nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog))))
        return {};
    FILEOPENDIALOGOPTIONS usual = 0;
    dialog->GetOptions(&usual);
    dialog->SetOptions(usual | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR |
                       (request.writing ? FOS_OVERWRITEPROMPT : FOS_FILEMUSTEXIST));
    dialog->SetTitle(widened(request.title).c_str());
    dialog->SetFileName(widened(request.name).c_str());
    set_file_types(*dialog.Get(), request);
    ComPtr<IShellItem> item;
    if (SUCCEEDED(SHCreateItemFromParsingName(Path(request.folder).make_preferred().c_str(),
                                              nullptr, IID_PPV_ARGS(&item))))
        dialog->SetFolder(item.Get());

    wchar_t* name = nullptr;
    if (FAILED(dialog->Show(GetActiveWindow())) ||
        FAILED(dialog->GetResult(item.ReleaseAndGetAddressOf())) ||
        FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &name)))
        return {};
    const Path chosen = name;
    CoTaskMemFree(name);
    return chosen;
}

}  // namespace

FileDialog system_file_dialog() {
    CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
    return show_dialog;
}

}  // namespace tw
