/* The programs of the Windows build. FACE is "window", "commands" or "engine".
 *
 * Built for 64 bits, it runs Python inside this process, so that a match manager measures and ends
 * the real engine, and the task bar and the firewall show our name. start.py does the rest.
 * Built for 32 bits, it starts on any Windows, and either says what is needed or runs the former.
 */
#include <stdio.h>
#include <windows.h>

#define LONGEST_PATH 32768
#define OWN_ARGUMENTS 6
#define IS_WINDOW (wcscmp(FACE, L"window") == 0)

static int complain(const wchar_t *chinese, const wchar_t *english)
{
    static wchar_t both[1024];
    if (IS_WINDOW)
        MessageBoxW(NULL, wcscat(wcscat(wcscpy(both, chinese), L"\n\n"), english), L"Gomoku Tutor",
                    MB_ICONERROR);
    else
        fprintf(stderr, "gomoku-tutor: %ls\n", english);
    return 2;
}

static int ask_to_unpack(void)
{
    return complain(L"程序的文件不全。请先把整个压缩包解压到一个文件夹，再从那里打开。",
                    L"Some files are missing. Unpack the whole zip into a folder, "
                    L"and start the program from there.");
}

/* A file of the runtime folder, which is where the 64-bit window's own file lies. */
static wchar_t *in_runtime(const wchar_t *name)
{
    wchar_t *path = calloc(LONGEST_PATH, sizeof *path);
    GetModuleFileNameW(NULL, path, LONGEST_PATH - 64);
    wcscpy(wcsrchr(path, L'\\'), IS_WINDOW && sizeof(void *) == 8 ? L"\\" : L"\\runtime\\");
    return wcscat(path, name);
}

#ifdef _WIN64

static int is_64_bit_windows(void) { return 1; }

static int start(int count, wchar_t **given)
{
    HMODULE python = LoadLibraryExW(in_runtime(L"python312.dll"), NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!python)
        return ask_to_unpack();
    if (!__builtin_cpu_supports("x86-64-v2"))
        return complain(L"这台电脑的处理器太旧了。五子棋教练需要 2009 年以后的处理器。",
                        L"Gomoku Tutor needs a processor from about 2009 on.");

    /* -I keeps out any other Python on this computer. */
    wchar_t *processor = __builtin_cpu_supports("x86-64-v3") ? L"x86-64-v3" : L"x86-64-v2";
    wchar_t *own[OWN_ARGUMENTS] = {given[0], L"-I", L"-B", in_runtime(L"start.py"), FACE, processor};
    wchar_t **arguments = calloc(OWN_ARGUMENTS + count, sizeof *arguments);
    memcpy(arguments, own, sizeof own);
    memcpy(arguments + OWN_ARGUMENTS, given + 1, (count - 1) * sizeof *given);
    int (*run)(int, wchar_t **) = (void *)GetProcAddress(python, "Py_Main");
    return run(OWN_ARGUMENTS + count - 1, arguments);
}

#else

/* Only 64-bit Windows has a separate folder for the 32-bit system. */
static int is_64_bit_windows(void)
{
    wchar_t folder[MAX_PATH];
    return GetSystemWow64DirectoryW(folder, MAX_PATH) != 0;
}

static int start(int count, wchar_t **given)
{
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION window;
    DWORD status;
    if (!CreateProcessW(in_runtime(L"GomokuTutor.exe"), GetCommandLineW(), NULL, NULL, FALSE, 0,
                        NULL, NULL, &startup, &window)) {
        if (GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND)
            return ask_to_unpack();
        return complain(L"Windows 或杀毒软件不允许程序运行。请让管理员允许 runtime 文件夹里的 GomokuTutor.exe。",
                        L"Windows or an antivirus program refused to run the program. "
                        L"Ask an administrator to allow GomokuTutor.exe in the runtime folder.");
    }
    WaitForSingleObject(window.hProcess, INFINITE);
    GetExitCodeProcess(window.hProcess, &status);
    return status;
}

#endif

int wmain(int count, wchar_t **given)
{
    /* The manifest names Windows 10, so the version is the true one. */
    OSVERSIONINFOW version = {.dwOSVersionInfoSize = sizeof version};
    GetVersionExW(&version);
    if (version.dwMajorVersion < 10)
        return complain(L"这台电脑的 Windows 版本太旧了。五子棋教练需要 64 位的 Windows 10 或 Windows 11。",
                        L"This Windows is too old. Gomoku Tutor needs 64-bit Windows 10 or 11.");
    if (!is_64_bit_windows())
        return complain(L"这台电脑装的是 32 位 Windows。五子棋教练需要 64 位的 Windows 10 或 Windows 11。",
                        L"This Windows is 32-bit. Gomoku Tutor needs 64-bit Windows 10 or 11.");
    return start(count, given);
}
