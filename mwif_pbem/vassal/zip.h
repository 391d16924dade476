#pragma once

// ZIP files, through minizip.

#include <exception>
#include <memory>
#include <vector>

#include "common/platform/files.h"
#include "mwif_pbem/vassal/stream.h"

namespace mwif::vassal {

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
    std::string name;
    std::size_t size = 0;  ///< Unpacked. No more than this is ever read.
  };

  /// It refers to `content`, which must outlive it.
  explicit ZipReader(ByteView content);

  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

  /// The source refuses a wrong checksum. It lasts until the next call.
  [[nodiscard]] Source open(const Member& member);

 private:
  std::unique_ptr<ZipMedium> medium_;
  std::unique_ptr<void, int (*)(void*)> file_;
  std::vector<Member> members_;
};

class ZipWriter {
 public:
  explicit ZipWriter(WriteAt write);

  /// `fill` is given the sink for the member's content, which must stay under 4 GiB.
  void add(const std::string& name, const std::function<void(const Sink&)>& fill);
  void finish();

 private:
  void check(int status) const;

  std::unique_ptr<ZipMedium> medium_;
  std::unique_ptr<void, int (*)(void*)> file_;
};

}  // namespace mwif::vassal
