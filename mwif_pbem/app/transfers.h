#pragma once

// A browser knows no paths, and the API takes nothing else. So a file that the player drops or
// downloads passes through a folder of its own here.

#include "common/platform/files.h"

namespace mwif::app {

class Transfers {
 public:
  explicit Transfers(Path root) : root_(std::move(root)) {}

  /// A new folder. Those that are a week old are deleted.
  [[nodiscard]] Path open() const;

  /// `place` is a folder's name, a slash, and a file's name in hex. Refuses any other.
  [[nodiscard]] Path file_at(const std::string& place) const;

  /// A file comes in pieces, in their order.
  void add_piece(const std::string& place, std::size_t offset, ByteView piece) const;

 private:
  Path root_;
};

}  // namespace mwif::app
