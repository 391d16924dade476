#include "common/platform/programs.h"

#include <shlobj.h>
#include <shlwapi.h>

#include "common/base/error.h"
#include "common/platform/shell.h"
#include "common/platform/windows/win32.h"

namespace mwif {
namespace {

constexpr std::string_view cmd_signs = "\"%!^&|<>()\r\n";
constexpr DWORD longest_path = 32'768;

}  // namespace

std::string shell::as_text(std::string value) {
  std::ranges::replace_if(value, [](char c) { return contains(cmd_signs, c); }, ' ');
  return value;
}

namespace programs {
namespace {

/// A Process is its handle, of which Windows uses only 32 bits.
HANDLE handle_of(Process process) {
  return LongToHandle(static_cast<int>(process));  // NOLINT(performance-no-int-to-ptr)
}

/// A program gets one line, and splits it itself. A backslash is special only before a quote.
std::string quoted(const std::string& word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    text.append(c == '"' ? backslashes + 1 : 0, '\\') += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, '\\') += '"';
}

std::wstring environment_with(const std::map<std::string, std::string>& variables) {
  std::wstring block;
  for (const auto& [name, value] : variables) {
    block.append(win32::widen(name) + L'=' + win32::widen(value)) += L'\0';
  }
  const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                         FreeEnvironmentStringsW);
  for (const wchar_t* entry = own.get(); *entry != L'\0'; entry += std::wcslen(entry) + 1) {
    if (!variables.contains(split(win32::narrow(entry), "=").front())) {
      block.append(entry) += L'\0';
    }
  }
  return block;
}

win32::Handle inheritable(int given, std::FILE* otherwise) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), win32::handle_of(given >= 0 ? given : _fileno(otherwise)),
                  GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
  return win32::own(copy);
}

Process start(const std::string& program, const std::string& line,
              const Surroundings& surroundings) {
  const std::array streams = {inheritable(surroundings.input, stdin),
                              inheritable(surroundings.output, stdout),
                              inheritable(surroundings.errors, stderr)};
  // It inherits these alone. A browser that stays open must not keep the app's port.
  std::vector<HANDLE> handed;
  for (const win32::Handle& stream : streams) {
    handed.insert(handed.end(), stream ? 1 : 0, stream.get());
  }
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> room(size);
  STARTUPINFOEXW startup{};
  startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
  InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                            static_cast<void*>(handed.data()), handed.size() * sizeof(HANDLE),
                            nullptr, nullptr);
  startup.StartupInfo.cb = sizeof startup;
  startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  startup.StartupInfo.hStdInput = streams[0].get();
  startup.StartupInfo.hStdOutput = streams[1].get();
  startup.StartupInfo.hStdError = streams[2].get();

  const DWORD window = surroundings.apart || GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0;
  PROCESS_INFORMATION started{};
  const BOOL done = CreateProcessW(
      win32::widen(program).c_str(), win32::widen(line).data(), nullptr, nullptr,
      handed.empty() ? FALSE : TRUE,
      EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | window,
      environment_with(surroundings.variables).data(), nullptr, &startup.StartupInfo, &started);
  const std::error_code cause = win32::last_error();
  DeleteProcThreadAttributeList(startup.lpAttributeList);
  if (done == 0) {
    cannot_start(program, cause);
  }
  CloseHandle(started.hThread);
  return Process{HandleToLong(started.hProcess)};
}

}  // namespace

Process spawn(Strings words, const Surroundings& surroundings) {
  const std::string program = words.at(0);
  // Windows gives a batch file's line to cmd.exe, which reads these signs even within quotes.
  const std::string ending = lower(Path(win32::whole_path(program)).extension().string());
  if ((ending == ".bat" || ending == ".cmd") &&
      join(words, " ").find_first_of("\"%!\r\n") != std::string::npos) {
    refuse("command-failed",
           program + " is a batch file, which cannot safely be given a name with % or ! in it",
           "Choose the program that it starts.");
  }
  std::ranges::transform(words, words.begin(), quoted);
  return start(program, join(words, " "), surroundings);
}

Process spawn_shell(const std::string& command, const Surroundings& surroundings) {
  std::wstring folder(MAX_PATH, L'\0');
  folder.resize(GetSystemDirectoryW(folder.data(), MAX_PATH));
  return start(win32::narrow(folder) + "\\cmd.exe", "cmd.exe /d /s /c \"" + command + "\"",
               surroundings);
}

bool has_ended(Process process) {
  return WaitForSingleObject(handle_of(process), 0) != WAIT_TIMEOUT;
}

void kill(Process process) { TerminateProcess(handle_of(process), 1); }

Ending wait_for(Process process) {
  const win32::Handle handle = win32::own(handle_of(process));
  DWORD code = 1;
  WaitForSingleObject(handle.get(), INFINITE);
  GetExitCodeProcess(handle.get(), &code);
  return {static_cast<int>(code), 0};
}

std::array<int, 2> new_pipe() {
  HANDLE reading = nullptr;
  HANDLE writing = nullptr;
  if (CreatePipe(&reading, &writing, nullptr, 0) == 0) {
    cannot_start("it", win32::last_error());
  }
  return {win32::descriptor_for(reading), win32::descriptor_for(writing)};
}

Path beside_this(const std::string& name) {
  std::wstring own(longest_path, L'\0');
  own.resize(GetModuleFileNameW(nullptr, own.data(), longest_path));
  return Path(own).parent_path() / (name + ".exe");
}

// No program can take another's place, so this one stays, and ends with it either way round.
void become(Strings words) {
  const Process other = spawn(std::move(words), {});
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
  HANDLE job = CreateJobObjectW(nullptr, nullptr);
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  AssignProcessToJobObject(job, handle_of(other));
  // Ctrl-C reaches both, and is the other's to act on.
  SetConsoleCtrlHandler(nullptr, TRUE);
  std::exit(wait_for(other).code);
}

std::string command_that_opens(const std::string& extension) {
  std::wstring command(longest_path, L'\0');
  DWORD size = longest_path;
  return AssocQueryStringW(0, ASSOCSTR_COMMAND, win32::widen(extension).c_str(), L"open",
                           command.data(), &size) == S_OK
             ? win32::narrow(command.substr(0, command.find(L'\0')))
             : "";
}

bool has_desktop() { return true; }

void show_on_desktop(const std::string& place) {
  const std::wstring wide = win32::widen(place);
  SHELLEXECUTEINFOW request{};
  request.cbSize = sizeof request;
  request.fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI;
  // Asked to open a folder, Windows would run a program that has its name.
  request.lpVerb = is_folder(place) ? L"explore" : L"open";
  request.lpFile = wide.c_str();
  request.nShow = SW_SHOWNORMAL;
  CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
  const BOOL shown = ShellExecuteExW(&request);
  const std::error_code cause = win32::last_error();
  CoUninitialize();
  if (shown == 0) {
    cannot_start("the program for it", cause);
  }
}

}  // namespace programs
}  // namespace mwif
