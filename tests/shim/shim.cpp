// Loaded into either program with LD_PRELOAD, to make one call fail.
//
// MWIF_FAULT_TRACE names a file, and the shim acts only while that exists. It appends a line
// "CALL TARGET" for each call that changes the disk, for each request to the dice server, for
// each commit to PostgreSQL, and for each step of SMTP in clear. MWIF_FAULT is "HOW CALL N". It
// strikes the Nth such call, which the line "struck" records:
//
//   before, after   SIGKILL on that side of the call.
//   torn            SIGKILL when half of the write is made.
//   full            Half of the write is made. From then on, whatever needs space gets ENOSPC.
//   lost, cut       The server answers, but from then on none or just half of a reply arrives.
//   severed         The commit is sent, and its connection ends before the answer.

// Fortified headers define some of these functions inline.
#undef _FORTIFY_SOURCE

#include <dlfcn.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace {

struct Fault {
  Fault() {
    if (const char* text = std::getenv("MWIF_FAULT")) {
      const std::string_view words = text;
      const std::size_t first = words.find(' ');
      const std::size_t last = words.rfind(' ');
      how = words.substr(0, first);
      call = words.substr(first + 1, last - first - 1);
      calls_left = std::strtol(text + last + 1, nullptr, 10);
    }
  }

  const char* trace = std::getenv("MWIF_FAULT_TRACE");
  std::string_view how;
  std::string_view call;
  std::atomic<long> calls_left = 0;
  std::atomic<bool> struck = false;
  std::atomic<int> connection = -1;  ///< Of the latest request.
  std::atomic<int> mail_port = 0;
  std::atomic<bool> cut = false;  ///< Half of its reply has been handed over.
};

Fault& fault() {
  static Fault one;
  return one;
}

template <class Function>
Function* real(Function* /*own*/, const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

bool is_armed() { return fault().trace != nullptr && ::access(fault().trace, F_OK) == 0; }

bool suffers(std::string_view how) { return fault().struck && fault().how == how && is_armed(); }

void trace(std::string_view call, std::string_view target) {
  std::array<char, 4200> line{};
  const int size =
      std::snprintf(line.data(), line.size(), "%.*s %.*s\n", static_cast<int>(call.size()),
                    call.begin(), static_cast<int>(target.size()), target.begin());
  const long file = ::syscall(SYS_openat, AT_FDCWD, fault().trace, O_WRONLY | O_APPEND);
  ::syscall(SYS_write, file, line.data(), static_cast<long>(size));
  ::syscall(SYS_close, file);
}

/// Counts a call. Returns how it is to fail, or "".
std::string_view note(std::string_view call, std::string_view target) {
  if (!is_armed()) {
    return {};
  }
  trace(call, target);
  if (call != fault().call || --fault().calls_left != 0) {
    return {};
  }
  trace("struck", "");
  fault().struck = true;
  return fault().how;
}

void die_if(bool now) {
  if (now) {
    ::kill(::getpid(), SIGKILL);
    ::pause();
  }
}

int no_space() {
  errno = ENOSPC;
  return -1;
}

/// The path of a descriptor, or "" for a socket, a pipe or a standard stream.
class PathOf {
 public:
  explicit PathOf(int descriptor) {
    if (descriptor > STDERR_FILENO) {
      std::array<char, 32> link{};
      static_cast<void>(std::snprintf(link.data(), link.size(), "/proc/self/fd/%d", descriptor));
      if (::readlink(link.data(), text_.data(), text_.size() - 1) < 0 || text_[0] != '/') {
        text_[0] = '\0';
      }
    }
  }

  [[nodiscard]] std::string_view text() const { return text_.data(); }

 private:
  std::array<char, 4096> text_{};
};

/// Of its other end. IPv4 and IPv6 keep it in the same place.
int port_of(int connection) {
  sockaddr_in6 peer{};
  socklen_t size = sizeof peer;
  return ::getpeername(connection, reinterpret_cast<sockaddr*>(&peer), &size) == 0 ? peer.sin6_port
                                                                                   : 0;
}

/// The command that `text` starts with, "message" at the end of one, or "".
std::string_view smtp_step_in(std::string_view text) {
  for (const std::string_view command :
       {"EHLO ", "MAIL FROM:", "RCPT TO:", "DATA\r\n", "QUIT\r\n"}) {
    if (text.starts_with(command)) {
      return command.substr(0, 4);
    }
  }
  return text.ends_with("\r\n.\r\n") || text == ".\r\n" ? "message" : "";
}

template <class Call>
int change(std::string_view name, std::string_view target, const Call& call) {
  const std::string_view how = note(name, target);
  die_if(how == "before");
  const int result = call();
  die_if(how == "after");
  return result;
}

template <class Call>
ssize_t put(int descriptor, std::size_t size, const Call& call) {
  const PathOf path(descriptor);
  if (path.text().empty()) {
    return call(size);
  }
  if (suffers("full")) {
    return no_space();
  }
  const std::string_view how = note("write", path.text());
  if (how.empty()) {
    return call(size);
  }
  const ssize_t written = size > 1 ? call(size / 2) : no_space();
  die_if(how == "torn");
  return written;
}

int open_file(const char* path, int flags, std::va_list rest) {
  const bool takes_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): both callers start it
  const mode_t mode = takes_mode ? va_arg(rest, mode_t) : 0;
  if ((flags & O_CREAT) != 0 && suffers("full") && ::access(path, F_OK) != 0) {
    return no_space();
  }
  return real(open64, "open64")(path, flags, mode);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved
extern "C" {

int fsync(int file) {
  return change("sync", PathOf(file).text(), [&] { return real(fsync, "fsync")(file); });
}

int fdatasync(int file) {
  return change("sync", PathOf(file).text(), [&] { return real(fdatasync, "fdatasync")(file); });
}

int rename(const char* from, const char* to) noexcept {
  return change("rename", to, [&] { return real(rename, "rename")(from, to); });
}

int renameat2(int from_folder, const char* from, int to_folder, const char* to,
              unsigned flags) noexcept {
  return change("rename", to, [&] {
    return real(renameat2, "renameat2")(from_folder, from, to_folder, to, flags);
  });
}

int link(const char* from, const char* to) noexcept {
  return change("link", to, [&] { return real(link, "link")(from, to); });
}

int unlink(const char* path) noexcept {
  return change("unlink", path, [&] { return real(unlink, "unlink")(path); });
}

int unlinkat(int folder, const char* path, int flags) noexcept {
  return change("unlink", path, [&] { return real(unlinkat, "unlinkat")(folder, path, flags); });
}

int remove(const char* path) noexcept {
  return change("unlink", path, [&] { return real(remove, "remove")(path); });
}

int mkdir(const char* path, mode_t mode) noexcept {
  if (suffers("full") && ::access(path, F_OK) != 0) {
    return no_space();
  }
  return change("mkdir", path, [&] { return real(mkdir, "mkdir")(path, mode); });
}

int open(const char* path, int flags, ...) {
  std::va_list rest;
  va_start(rest, flags);
  const int file = open_file(path, flags, rest);
  va_end(rest);
  return file;
}

int open64(const char* path, int flags, ...) {
  std::va_list rest;
  va_start(rest, flags);
  const int file = open_file(path, flags, rest);
  va_end(rest);
  return file;
}

ssize_t write(int file, const void* data, size_t size) {
  return put(file, size, [&](size_t part) { return real(write, "write")(file, data, part); });
}

ssize_t pwrite64(int file, const void* data, size_t size, off64_t offset) {
  return put(file, size,
             [&](size_t part) { return real(pwrite64, "pwrite64")(file, data, part, offset); });
}

ssize_t sendfile(int file, int source, off_t* offset, size_t size) noexcept {
  return put(file, size,
             [&](size_t part) { return real(sendfile, "sendfile")(file, source, offset, part); });
}

ssize_t send(int connection, const void* data, size_t size, int flags) {
  const std::string_view text(static_cast<const char*>(data), size);
  if (text.starts_with("GET /") || text.starts_with("POST /")) {
    const std::string_view rest = text.substr(text.find('/'));
    note("request", rest.substr(0, rest.find(' ')));
    fault().connection = connection;
    fault().cut = false;
  }
  using std::literals::operator""sv;
  // With the zero that ends a statement.
  const bool commits = text.find("COMMIT\0"sv) != std::string_view::npos;
  std::string_view how = commits ? note("commit", "PostgreSQL") : "";
  if (const std::string_view step = smtp_step_in(text); !step.empty()) {
    fault().mail_port = port_of(connection);
    how = note("smtp", step);
    fault().connection = connection;
    fault().cut = false;
  }
  die_if(how == "before");
  const ssize_t sent = real(send, "send")(connection, data, size, flags);
  die_if(how == "after");
  if (how == "severed") {
    ::shutdown(connection, SHUT_RDWR);
  }
  return sent;
}

ssize_t recv(int connection, void* data, size_t size, int flags) {
  const bool lost = suffers("lost");
  // A daemon can give the number of a connection that has ended to a player's.
  const bool spoilt = (lost || suffers("cut")) && connection == fault().connection &&
                      (fault().call != "smtp" || port_of(connection) == fault().mail_port);
  if (spoilt && fault().cut) {
    return 0;
  }
  const ssize_t count = real(recv, "recv")(connection, data, size, flags);
  if (!spoilt || count <= 0) {
    return count;
  }
  ::shutdown(connection, SHUT_RDWR);
  if (lost) {
    errno = ECONNRESET;
    return -1;
  }
  fault().cut = true;
  return count / 2;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
