// treewright.com, which a console prefers to treewright.exe. A console does not wait for a program
// that has windows, so this one starts it, waits, and returns its status.
#include <windows.h>

#include <cstdio>
#include <string>

int main() {
    constexpr DWORD kLongestPath = 32768;
    std::wstring program(kLongestPath, 0);
    program.resize(GetModuleFileNameW(nullptr, program.data(), kLongestPath));
    program.replace(program.size() - 3, 3, L"exe");

    // It ends if this is killed. What it starts, such as Blender, does not.
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    // Ctrl+C reaches it too, and it may have files to tidy first.
    SetConsoleCtrlHandler([](DWORD /*event*/) -> BOOL { return TRUE; }, TRUE);

    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child{};
    if (CreateProcessW(program.c_str(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr,
                       nullptr, &start, &child) == 0) {
        std::fputs("treewright: cannot start treewright.exe, which must be beside this file\n",
                   stderr);
        return 1;
    }
    AssignProcessToJobObject(job, child.hProcess);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    return static_cast<int>(status);
}
