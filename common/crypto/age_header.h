#pragma once

// The text header of an age file. Used by age.cpp only.

#include <string>
#include <vector>

#include "common/base/bytes.h"

namespace mwif::age {

struct Stanza {
  std::vector<std::string> arguments;  ///< The first is the stanza's type.
  Bytes body;
};

struct Header {
  std::vector<Stanza> stanzas;
  ByteView authenticated;  ///< All up to and including "---".
  Bytes mac;
  ByteView rest;  ///< The nonce and the payload.
};

inline constexpr ByteView format_name = "age-encryption.org/";

[[noreturn]] void bad_header(const std::string& cause);

/// The result points into `file`.
[[nodiscard]] Header parse_header(ByteView file);

/// All up to and including "---".
[[nodiscard]] std::string write_stanzas(const std::vector<Stanza>& stanzas);

}  // namespace mwif::age
