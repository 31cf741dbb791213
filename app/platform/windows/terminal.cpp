#include "app/platform/terminal.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <iostream>

#include "app/platform/windows/wide_text.h"

namespace tw {
namespace {

std::atomic<bool> is_interrupted = false;

bool is_redirected(DWORD stream) {
    const DWORD type = GetFileType(GetStdHandle(stream));
    return type == FILE_TYPE_DISK || type == FILE_TYPE_PIPE;
}

BOOL WINAPI hold_interrupt(DWORD /*event*/) {
    is_interrupted = true;
    return TRUE;
}

}  // namespace

// The program has no console of its own, so it joins that of whoever started it.
Terminal::Terminal(std::span<char*> /*given*/) {
    const std::array<std::pair<std::FILE*, bool>, 2> streams{
        {{stdout, is_redirected(STD_OUTPUT_HANDLE)}, {stderr, is_redirected(STD_ERROR_HANDLE)}}};
    const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    for (const auto& [stream, goes_elsewhere] : streams) {
        if (has_console && !goes_elsewhere) std::freopen("CONOUT$", "w", stream);
        _setmode(_fileno(stream), _O_BINARY);
    }
    restorer = {nullptr, [earlier = GetConsoleOutputCP()](void* /*nothing*/) {
                    std::cout.flush();
                    SetConsoleOutputCP(earlier);
                }};
    SetConsoleOutputCP(CP_UTF8);

    // Those of main() have lost any letter that the system's code page lacks.
    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 1; i < count; ++i) arguments.push_back(narrowed(words[i]));
    LocalFree(static_cast<void*>(words));
}

bool errors_go_to_terminal() {
    return _isatty(_fileno(stderr)) != 0 && GetConsoleOutputCP() != 0;
}

bool errors_are_kept() {
    return errors_go_to_terminal() || is_redirected(STD_ERROR_HANDLE);
}

DeferredInterrupts::DeferredInterrupts() {
    SetConsoleCtrlHandler(hold_interrupt, TRUE);
}

DeferredInterrupts::~DeferredInterrupts() {
    SetConsoleCtrlHandler(hold_interrupt, FALSE);
    if (is_interrupted.exchange(false)) std::raise(SIGINT);
}

bool DeferredInterrupts::pending() {
    return is_interrupted;
}

}  // namespace tw
