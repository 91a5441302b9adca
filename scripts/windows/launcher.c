/* The three programs of the Windows build. FACE is "window", "commands" or "engine".
 *
 * Python runs inside this process, so that a match manager measures and ends the real engine,
 * and the task bar and the firewall show our name. portable.py does the rest.
 */
#include <stdio.h>
#include <windows.h>

#define LONGEST_PATH 32768
#define OWN_ARGUMENTS 6

static int complain(void)
{
    const wchar_t *advice =
        L"请先把整个压缩包解压到一个文件夹，再从那里打开。需要 64 位 Windows 10 或更新的系统。\n\n"
        L"Unpack the whole zip into a folder, and start the program from there. "
        L"It needs 64-bit Windows 10 or later.";
    if (wcscmp(FACE, L"window") == 0)
        MessageBoxW(NULL, advice, L"Gomoku Tutor", MB_ICONERROR);
    else
        fputs("gomoku-tutor: Python cannot be loaded from the runtime folder beside this program\n",
              stderr);
    return 2;
}

int wmain(int count, wchar_t **given)
{
    static wchar_t folder[LONGEST_PATH], library[LONGEST_PATH], script[LONGEST_PATH];
    GetModuleFileNameW(NULL, folder, LONGEST_PATH - 64);
    *wcsrchr(folder, L'\\') = 0;
    wcscat(wcscpy(library, folder), L"\\runtime\\python312.dll");
    wcscat(wcscpy(script, folder), L"\\runtime\\portable.py");

    HMODULE python = LoadLibraryExW(library, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    wchar_t **arguments = calloc(OWN_ARGUMENTS + count, sizeof *arguments);
    if (!python || !arguments)
        return complain();

    /* -I keeps out any other Python on this computer. */
    wchar_t *processor = __builtin_cpu_supports("x86-64-v3") ? L"x86-64-v3" : L"x86-64-v2";
    wchar_t *own[OWN_ARGUMENTS] = {given[0], L"-I", L"-B", script, FACE, processor};
    memcpy(arguments, own, sizeof own);
    memcpy(arguments + OWN_ARGUMENTS, given + 1, (count - 1) * sizeof *given);
    int (*run)(int, wchar_t **) = (void *)GetProcAddress(python, "Py_Main");
    return run(OWN_ARGUMENTS + count - 1, arguments);
}
