#pragma once

#include <mutex>
#include <optional>

#include "common/base/streams.h"
#include "common/platform/files.h"

namespace mwif {

/// Bytes that are set aside to be read again. Past a few mebibytes they go to a file in the
/// system's temporary folder, which only this user can read.
class Spool {
 public:
  /// Where some bytes are.
  struct Place {
    std::size_t offset = 0;
    std::size_t size = 0;
  };

  Place add(ByteView bytes);
  /// Several threads can read at once, while none adds.
  [[nodiscard]] Bytes read(const Place& place) const;
  void copy_to(const ByteSink& sink) const;

 private:
  [[nodiscard]] Path path() const { return folder_.value().path() / "spool"; }

  std::optional<ScratchFolder> folder_;
  std::optional<Descriptor> reader_;
  mutable std::mutex reading_;
  std::size_t on_disk_ = 0;
  Bytes rest_;
};

}  // namespace mwif
