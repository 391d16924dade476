#pragma once

// ZIP files, through minizip.

#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "common/platform/files.h"

namespace mwif {

/// What minizip takes for a file: bytes to read, or somewhere to write.
struct ZipMedium {
  ByteView content{};
  WriteAt write{};
  std::uint64_t offset = 0;
  std::exception_ptr failure{};  ///< Of `write`. It must not pass through C code.
};

class ZipReader {
 public:
  struct Member {
    std::string name;      ///< Cut short after 100 bytes.
    std::size_t size = 0;  ///< Unpacked. No more than this is ever read.
    bool encrypted = false;
    std::uint64_t offset = 0;  ///< Of its entry in the directory.
    std::uint64_t number = 0;
  };

  /// Fills `room` and returns its size, or less at the end of the member.
  using Source = std::function<std::size_t(std::span<char> room)>;

  /// It refers to `content`, which must outlive it. Any fault in that is an Error with `code`.
  ZipReader(ByteView content, std::size_t most_members, const char* code);

  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

  /// The source refuses a wrong checksum. It lasts until the next call.
  [[nodiscard]] Source open(const Member& member);

 private:
  std::unique_ptr<ZipMedium> medium_;
  std::unique_ptr<void, int (*)(void*)> file_;
  std::vector<Member> members_;
  const char* code_;
};

class ZipWriter {
 public:
  using Sink = std::function<void(ByteView)>;

  explicit ZipWriter(WriteAt write);

  /// `fill` is given the sink for the member's content, which must stay under 4 GiB.
  void add(const std::string& name, const std::function<void(const Sink&)>& fill);
  void finish();

 private:
  void check(int status) const;

  std::unique_ptr<ZipMedium> medium_;
  std::unique_ptr<void, int (*)(void*)> file_;
};

}  // namespace mwif
