#include "mwif_pbem/vassal/save_file.h"

#include <fmt/core.h>

#include "common/base/unicode.h"

namespace mwif::vassal {
namespace {

constexpr const char* game_member = "savedGame";

void check_member_name(const std::string& name) {
  if (name.empty() || name.size() >= limits::label_bytes || name == game_member ||
      name != printable(name)) {
    refuse_file("it has a member called " + in_quotes(name));
  }
}

void check_extras(std::size_t size) {
  if (size > limits::vassal_extras_bytes) {
    refuse_file(fmt::format("it holds more than {} MiB besides its saved game",
                            limits::vassal_extras_bytes / limits::mib));
  }
}

}  // namespace

bool is_named_as_log(std::string_view name) { return lower(name).ends_with(".vlog"); }

bool seems_vassal(std::string_view name, ByteView content) {
  return is_named_as_log(name) || lower(name).ends_with(".vsav") ||
         (content.starts_with("PK") && has_text(content, game_member));
}

SaveFile::SaveFile(ByteView content, Form form, std::size_t most_text_bytes)
    : content_(content), most_text_bytes_(most_text_bytes) {
  form == Form::zip ? open_zip() : open_packed();
}

void SaveFile::open_zip() {
  if (!content_.starts_with("PK")) {
    refuse_file("it is not a ZIP file, as VASSAL's saves and logs are");
  }
  const std::vector<ZipReader::Member>& members =
      zip_.emplace(content_, limits::vassal_members, unreadable).members();
  const auto game = std::ranges::find(members, game_member, &ZipReader::Member::name);
  if (game == members.end()) {
    refuse_file("it is a ZIP file with no saved game in it");
  }
  std::size_t extras = 0;
  for (const ZipReader::Member& member : members) {
    if (std::ranges::count(members, member.name, &ZipReader::Member::name) > 1) {
      refuse_file("it has two members called " + in_quotes(member.name));
    }
    if (member.name != game_member) {
      check_member_name(member.name);
      check_extras(member.size);
      check_extras(extras += member.size);
      Bytes& content = envelope_.members[member.name].bytes;
      content.resize(member.size);
      zip_->open(member)(content);
    }
  }
  all_bytes_ = game->size;
  Unwrapped unwrapped = unwrap([this, member = zip_->open(*game)](std::span<char> room) {
    const std::size_t count = member(room);
    zip_bytes_read_ += count;
    return count;
  });
  envelope_.wrapping = unwrapped.wrapping;
  text_ = std::move(unwrapped.text);
  // The ZIP's directory tells of most that are too large, before any time is spent on them.
  if (envelope_.wrapping == Wrapping::xz) {
    check_count(all_bytes_, limits::vassal_xz_bytes, "bytes of XZ");
  } else {
    check_text_size((all_bytes_ - zip_bytes_read_) / (envelope_.wrapping == Wrapping::hex ? 2 : 1));
  }
}

void SaveFile::open_packed() {
  all_bytes_ = content_.size();
  text_ = decompressed(content_);
  std::string line;
  for (char letter = 0; text_({&letter, 1}) == 1 && letter != '\n';) {
    check_extras((line += letter).size() / 2);
  }
  try {
    envelope_ = decode<Envelope>(line);
  } catch (const Error& error) {
    refuse_file(std::string("its packed form is wrong: ") + error.what());
  }
  if (envelope_.wrapping == Wrapping::xz) {
    refuse_file("its packed form is wrong: a file with XZ is never packed");
  }
  check_count(envelope_.members.size() + 1, limits::vassal_members, "members");
  for (const auto& [name, content] : envelope_.members) {
    check_member_name(name);
  }
}

void SaveFile::check_text_size(std::size_t size) const {
  if (size > most_text_bytes_) {
    refuse_file(
        most_text_bytes_ < limits::vassal_text_bytes
            ? fmt::format("one phase's VASSAL files unpack to at most {} MiB",
                          limits::vassal_phase_text_bytes / limits::mib)
            : fmt::format("it unpacks to more than {} MiB", most_text_bytes_ / limits::mib));
  }
}

void SaveFile::read_text(const Sink& sink, const Meter& meter) {
  std::size_t size = 0;
  pour(text_, [&](ByteView piece) {
    // Written out plain, such a text would be taken for another wrapping, and so for another game.
    if (size == 0 && envelope_.wrapping == Wrapping::plain && is_wrapped(piece)) {
      refuse_file("what it holds is no saved game");
    }
    check_text_size(size += piece.size());
    sink(piece);
    // The last of the input can still hold much text.
    meter(std::min(zip_ ? zip_bytes_read_ : all_bytes_ - content_.size(), all_bytes_ - 1),
          all_bytes_);
  });
  meter(1, 1);
}

void SaveFile::write_zip(const WriteAt& write, const Meter& meter) {
  ZipWriter zip(write);
  zip.add(game_member,
          [&](const Sink& member) { read_text(wrap(envelope_.wrapping, member), meter); });
  for (const auto& [name, content] : envelope_.members) {
    zip.add(name, [&, &bytes = content.bytes](const Sink& member) { member(bytes); });
  }
  zip.finish();
}

Compressor SaveFile::start_packing() const {
  Compressor compressor;
  compressor.add(encode(envelope_) + "\n");
  return compressor;
}

}  // namespace mwif::vassal
