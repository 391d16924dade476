#include "mwif_pbem/vassal/wrapping.h"

#include <lzma.h>

#include <memory>

#include "common/base/limits.h"

namespace mwif::vassal {
namespace {

constexpr ByteView hex_magic = "!VCSK";
constexpr ByteView masked_magic = "!VOBS";
constexpr ByteView xz_magic = "\xfd\x37zXZ";
/// VASSAL picks a key at random, and reads any.
constexpr char own_key = 0x5a;
/// Twice what the strongest of XZ's presets needs.
constexpr std::uint64_t xz_memory = 130 * limits::mib;

Source after(Bytes start, Source rest) {
  return [start = std::move(start), rest = std::move(rest)](std::span<char> room) mutable {
    const std::size_t count = start.copy(room.data(), room.size());
    start.erase(0, count);
    return count + rest(room.subspan(count));
  };
}

/// Returns whether all were hex digits. It has no branch, so it works on many at a time.
bool read_hex(const unsigned char* digits, std::span<char> bytes) {
  unsigned char wrong = 0;
  const auto value = [&](unsigned char digit) {
    const bool decimal = static_cast<unsigned char>(digit - '0') < 10;
    const bool letter = static_cast<unsigned char>((digit | 0x20U) - 'a') < 6;
    wrong |= static_cast<unsigned char>(decimal == letter);
    return static_cast<unsigned char>((digit & 0xFU) + (letter ? 9 : 0));
  };
  char* out = bytes.data();
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    out[at] = static_cast<char>((value(digits[2 * at]) << 4U) | value(digits[(2 * at) + 1]));
  }
  return wrong == 0;
}

Source from_hex_digits(Source source) {
  return [source = std::move(source), digits = Bytes()](std::span<char> room) mutable {
    digits.resize(2 * room.size());
    const std::size_t count = source(digits);
    if (count % 2 != 0 ||
        !read_hex(reinterpret_cast<const unsigned char*>(digits.data()), room.first(count / 2))) {
      refuse_file("its saved game is damaged");
    }
    return count / 2;
  };
}

void mask(std::span<char> bytes, char key) {
  for (char& byte : bytes) {
    byte = static_cast<char>(byte ^ key);
  }
}

/// The first byte is the key.
Source unmasked(Source source) {
  char key = 0;
  source({&key, 1});
  return [source = std::move(source), key](std::span<char> room) {
    const std::size_t count = source(room);
    mask(room.first(count), key);
    return count;
  };
}

class XzReader {
 public:
  explicit XzReader(Source source) : source_(std::move(source)) {
    if (lzma_stream_decoder(&stream_, xz_memory, LZMA_CONCATENATED) != LZMA_OK) {
      throw std::bad_alloc();
    }
  }

  std::size_t read(std::span<char> room) {
    stream_.next_out = reinterpret_cast<std::uint8_t*>(room.data());
    stream_.avail_out = room.size();
    while (stream_.avail_out > 0 && status_ == LZMA_OK) {
      if (stream_.avail_in == 0) {
        stream_.avail_in = source_(input_);
        stream_.next_in = reinterpret_cast<const std::uint8_t*>(input_.data());
      }
      status_ = lzma_code(&stream_, stream_.avail_in == 0 ? LZMA_FINISH : LZMA_RUN);
    }
    if (status_ == LZMA_MEM_ERROR) {
      throw std::bad_alloc();
    }
    if (status_ != LZMA_OK && status_ != LZMA_STREAM_END) {
      refuse_file(status_ == LZMA_MEMLIMIT_ERROR ? "it needs too much memory to unpack"
                                                 : "its saved game is damaged or cut short");
    }
    return room.size() - stream_.avail_out;
  }

 private:
  Source source_;
  Bytes input_ = Bytes(piece_bytes, '\0');
  lzma_stream stream_{};
  std::unique_ptr<lzma_stream, void (*)(lzma_stream*)> closer_{&stream_, lzma_end};
  lzma_ret status_ = LZMA_OK;
};

}  // namespace

bool is_wrapped(ByteView start) {
  return contains(std::array{hex_magic, masked_magic, xz_magic}, start.substr(0, hex_magic.size()));
}

Unwrapped unwrap(Source member) {
  Bytes magic(hex_magic.size(), '\0');
  magic.resize(member(magic));
  if (magic == hex_magic) {
    return {Wrapping::hex, unmasked(from_hex_digits(std::move(member)))};
  }
  if (magic == masked_magic) {
    return {Wrapping::masked, unmasked(std::move(member))};
  }
  Source whole = after(magic, std::move(member));
  if (magic != xz_magic) {
    return {Wrapping::plain, std::move(whole)};
  }
  return {Wrapping::xz, std::bind_front(&XzReader::read, std::make_shared<XzReader>(whole))};
}

Sink wrap(Wrapping wrapping, Sink member) {
  if (wrapping == Wrapping::plain) {
    return member;
  }
  member(wrapping == Wrapping::hex ? hex_magic : masked_magic);
  if (wrapping == Wrapping::hex) {
    member = [digits = std::move(member)](ByteView piece) { digits(to_hex(piece)); };
  }
  member({&own_key, 1});
  return [member = std::move(member)](ByteView piece) {
    Bytes masked(piece);
    mask(masked, own_key);
    member(masked);
  };
}

}  // namespace mwif::vassal
