#include "common/platform/system.h"

// This one must come before windows.h.
#include <winsock2.h>
// The rest.
#include <fcntl.h>
#include <io.h>
#include <shlobj.h>

#include <iostream>
#include <thread>

#include "common/base/error.h"
#include "common/platform/native.h"
#include "common/platform/parallel.h"
#include "common/platform/programs.h"
#include "common/platform/sockets.h"
#include "common/platform/windows/win32.h"

namespace mwif {
namespace {

/// Whether the program was started with somewhere for its messages to go.
bool is_heard = true;
UINT former_code_page = 0;

Path known_folder(REFKNOWNFOLDERID id) {
  wchar_t* found = nullptr;
  const HRESULT result = SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &found);
  const std::unique_ptr<void, decltype(&CoTaskMemFree)> kept(found, CoTaskMemFree);
  return result == S_OK ? Path(found) : Path();
}

Path user_folder(REFKNOWNFOLDERID id) {
  Path folder = known_folder(id);
  if (folder.empty()) {
    refuse("no-home", "Windows names no AppData folder for this user",
           prose("Name a folder with {}, or for emwif with --data.", Act::with_home));
  }
  return folder;
}

/// A program without a console of its own starts with no streams. Returns whether it has this one.
bool open_stream(std::FILE* stream, const char* console, const char* mode) {
  const bool given =
      _fileno(stream) >= 0 && GetFileType(win32::handle_of(_fileno(stream))) != FILE_TYPE_UNKNOWN;
  const bool has_console = GetConsoleCP() != 0;
  if (given || std::freopen(has_console ? console : "NUL", mode, stream) != nullptr) {
    _setmode(_fileno(stream), O_BINARY);
  }
  return given || has_console;
}

HANDLE stop_request() {
  static HANDLE event = CreateEventW(nullptr, TRUE, FALSE, nullptr);
  return event;
}

BOOL WINAPI on_console_event(DWORD event) {
  programs::ask_to_stop();
  // Once this returns, Windows ends a program whose console was closed.
  Sleep(event == CTRL_CLOSE_EVENT ? INFINITE : 0);
  return TRUE;
}

}  // namespace

std::vector<std::string> start_program(int /*argc*/, char** /*argv*/) {
  // The app has no console, but writes to that of a user who has typed its name.
  AttachConsole(ATTACH_PARENT_PROCESS);
  open_stream(stdin, "CONIN$", "r+");
  open_stream(stdout, "CONOUT$", "w+");
  is_heard = open_stream(stderr, "CONOUT$", "w+");
  static_cast<void>(std::setvbuf(stderr, nullptr, _IONBF, 0));
  former_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  static_cast<void>(std::atexit([] {
    static_cast<void>(std::fflush(stdout));
    SetConsoleOutputCP(former_code_page);
  }));

  // Poco does this by itself only as a DLL.
  WSADATA sockets{};
  WSAStartup(MAKEWORD(2, 2), &sockets);

  int count = 0;
  wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
  const win32::LocalMemory kept(static_cast<void*>(words), LocalFree);
  std::vector<std::string> arguments;
  for (int index = 1; index < count; ++index) {
    arguments.push_back(win32::narrow(words[index]));
  }
  return arguments;
}

std::string variable_named(const char* name) {
  const wchar_t* value = _wgetenv(win32::widen(name).c_str());
  return value == nullptr ? "" : win32::narrow(value);
}

Path home_folder() { return known_folder(FOLDERID_Profile); }

Path config_folder() { return user_folder(FOLDERID_RoamingAppData); }

Path data_folder() { return user_folder(FOLDERID_LocalAppData); }

std::vector<Path> programs::usual_folders() {
  return {known_folder(FOLDERID_ProgramFiles), known_folder(FOLDERID_ProgramFilesX86),
          known_folder(FOLDERID_UserProgramFiles)};
}

std::size_t usable_cores() { return std::max(std::thread::hardware_concurrency(), 1U); }

bool listener_must_reuse_address() { return false; }

void end_waits_on_socket(std::intptr_t socket) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a socket is a handle
  CancelIoEx(reinterpret_cast<HANDLE>(socket), nullptr);
}

// Sockets count against no limit.
int allow_open_files(int wanted) { return wanted; }

// Windows' heap gives them back by itself.
void keep_no_large_blocks() {}

bool is_watched() { return win32::is_console(win32::handle_of(_fileno(stderr))); }

bool can_ask() { return win32::is_console(win32::handle_of(_fileno(stdin))) && is_watched(); }

void tell_failure(const std::string& line) {
  if (is_heard) {
    tell(line);
  } else {
    MessageBoxW(nullptr, win32::widen(line).c_str(), L"mwif-pbem", MB_ICONERROR);
  }
}

std::optional<std::string> typed_line() {
  static std::string unread;
  std::array<char, 1024> piece{};
  for (std::size_t count = 0; unread.find('\n') == std::string::npos &&
                              !native::read(_fileno(stdin), piece, count) && count > 0;) {
    unread.append(piece.data(), count);
  }
  if (unread.empty()) {
    return std::nullopt;
  }
  std::string line = unread.substr(0, unread.find('\n'));
  unread.erase(0, line.size() + 1);
  return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

namespace {

/// The program then ends as it would have.
BOOL WINAPI echo_again(DWORD /*event*/) {
  HANDLE console = win32::handle_of(_fileno(stdin));
  DWORD mode = 0;
  GetConsoleMode(console, &mode);
  SetConsoleMode(console, mode | DWORD{ENABLE_ECHO_INPUT});
  return FALSE;
}

}  // namespace

std::optional<std::string> ask_unseen(const std::string& prompt) {
  HANDLE console = win32::handle_of(_fileno(stdin));
  DWORD shown = 0;
  GetConsoleMode(console, &shown);
  SetConsoleCtrlHandler(echo_again, TRUE);
  SetConsoleMode(console, shown & ~DWORD{ENABLE_ECHO_INPUT});
  std::cerr << prompt << std::flush;
  std::optional<std::string> answer = typed_line();
  SetConsoleMode(console, shown);
  SetConsoleCtrlHandler(echo_again, FALSE);
  std::cerr << '\n';
  return answer;
}

void programs::ask_to_stop() { SetEvent(stop_request()); }

void programs::stop_for_installer() {
  // packaging/windows/installer.nsi sets it.
  if (HANDLE request = CreateEventW(nullptr, TRUE, FALSE, L"mwif-pbem-app-must-stop")) {
    std::thread([request] {
      WaitForSingleObject(request, INFINITE);
      ask_to_stop();
    }).detach();
  }
}

std::function<void()> catch_stop_signals() {
  SetConsoleCtrlHandler(on_console_event, TRUE);
  return [] { WaitForSingleObject(stop_request(), INFINITE); };
}

}  // namespace mwif
