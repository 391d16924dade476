#include "mwif_pbem/play/turn/draft_files.h"

#include <fmt/core.h>

#include <numeric>

#include "common/base/limits.h"
#include "mwif_pbem/folder/secret_keys.h"
#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/post/out/email_writer.h"

namespace mwif {
namespace {

/// Packing a smaller file would save too little to be worth an upgrade to its readers.
constexpr std::size_t least_packed_bytes = 64 * limits::kib;

FileToAttach file_with(const std::string& name, Bytes content, bool packed) {
  return {{.file = Attachment{safe_file_name(name), std::ssize(content), sha256(content), packed}},
          std::move(content)};
}

Bytes content_to_send(const Path& path, const Identity& owner, std::size_t most_bytes) {
  Bytes content = read_file(path, most_bytes);
  if (content.find(owner.decryption().text()) != Bytes::npos) {
    refuse("secret", path.string() + " holds your secret identity, and is never sent");
  }
  if (content.empty()) {
    refuse("empty-file", path.string() + " is empty", "Save the game again, and attach that.");
  }
  return content;
}

[[noreturn]] void refuse_large_file(const Path& path, const std::string& why_unpacked,
                                    Prose hint = {}) {
  refuse("too-large",
         fmt::format("{} is larger than {} MiB, and {}", path.string(),
                     limits::attachment_bytes / limits::mib, why_unpacked),
         std::move(hint));
}

/// Reads a file, and decodes it if it is VASSAL's. With `pack` it is packed where that shrinks it.
FileToAttach load_file(const Path& path, const Identity& owner, bool pack,
                       const vassal::Allowance& allowance, const Progress& progress) {
  const std::string name = path.filename().string();
  const bool large_zip =
      size_of_file(path) > limits::attachment_bytes && read_start(path, 2) == "PK";
  if (large_zip && !pack) {
    refuse_large_file(path, "cannot travel as it is",
                      prose("A VASSAL file fits without {}.", Act::with_as_is));
  }
  Bytes content = content_to_send(path, owner,
                                  large_zip ? limits::vassal_file_bytes : limits::attachment_bytes);
  if (!large_zip && !vassal::seems_vassal(name, content)) {
    return file_with(name, std::move(content), false);
  }
  const vassal::Meter meter = attachments::reading_meter(progress);
  auto [reading, packed] =
      pack && content.size() >= least_packed_bytes
          ? allowance.read_and_pack(content, std::min(content.size(), limits::attachment_bytes),
                                    meter)
          : std::pair(allowance.read(content, vassal::Form::zip, meter), std::optional<Bytes>());
  if (large_zip && !packed) {
    refuse_large_file(path, reading.problem.empty()
                                ? "packing does not bring it under that"
                                : "cannot be packed as a VASSAL file: " + reading.problem);
  }
  FileToAttach file = file_with(name, std::move(packed ? *packed : content), packed.has_value());
  file.reading = std::make_shared<vassal::Reading>(std::move(reading));
  return file;
}

std::size_t attached_bytes(const Items& items) {
  std::size_t bytes = 0;
  for (const Item& item : items) {
    bytes += item.file ? static_cast<std::size_t>(item.file->size) : 0;
  }
  return bytes;
}

std::string megabytes(std::size_t bytes) {
  return fmt::format("{:.1f} MB", std::max(static_cast<double>(bytes) / 1e6, 0.1));
}

/// Readers go through a phase's files in order, and never unpack one that is past their allowance.
void charge_as_readers_do(std::vector<FileToAttach>& files, vassal::Allowance allowance) {
  for (FileToAttach& file : files) {
    if (file.reading && (allowance.is_spent() || !allowance.covers(*file.reading))) {
      if (file.item.file.value().packed) {
        refuse("too-large",
               file.item.file->name + " comes after more VASSAL files than are read in one phase",
               "Attach fewer, or this one first.");
      }
      file.reading = std::make_shared<vassal::Reading>(
          allowance.read(file.content, vassal::Form::zip, attachments::reading_meter(unwatched)));
    }
    if (file.reading) {
      allowance.spend(*file.reading);
    }
  }
}

/// Packs the largest first, and no more of them than the email needs.
std::vector<FileToAttach> load_files(Session& session, const AttachWish& wish,
                                     const Items& drafted) {
  Folder& folder = session.folder();
  const Progress& progress = session.news().progress;
  vassal::Allowance allowance;
  for (const Item& item : drafted) {
    if (item.is_open_file()) {
      attachments::read(folder, *item.file, allowance, progress);
    }
  }
  std::vector<std::size_t> sizes;
  std::ranges::transform(wish.paths, std::back_inserter(sizes), size_of_file);
  std::size_t total = std::accumulate(sizes.begin(), sizes.end(),
                                      wish.amends ? 0
                                                  : attached_bytes(final_files(folder)) +
                                                        attached_bytes(draft::loose(folder).items));
  std::vector<std::size_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
    return std::pair(sizes[b], a) < std::pair(sizes[a], b);
  });
  std::vector<FileToAttach> files(order.size());
  for (const std::size_t index : order) {
    const bool pack = wish.packing == Packing::where_needed && total > outbox::mailable_bytes;
    const FileToAttach& file = files[index] =
        load_file(wish.paths[index], folder.identity(), pack, allowance, progress);
    if (file.item.file->packed) {
      total -= std::min(total, sizes[index] - std::min(sizes[index], file.content.size()));
      session.news().tell(
          "file-packed",
          prose("{file} has {size}, and travels packed, as {packed_size}. The others get a file "
                "with the same game in it. "
                "They need mwif-pbem 0.2 or later.",
                file.item.file->name, megabytes(sizes[index]), megabytes(file.content.size())));
    }
  }
  if (!wish.secret) {
    charge_as_readers_do(files, allowance);
  }
  return files;
}

Notices warnings_about(const Folder& folder, const AttachWish& wish, Items drafted,
                       const std::vector<FileToAttach>& files) {
  attachments::Unlogged packet{folder.seat(), std::move(drafted), wish.amends};
  Notices warnings;
  bool has_vassal = false;
  for (const FileToAttach& file : files) {
    packet.items.push_back(file.item);
    packet.unstored[file.item.file->hash] = file.reading;
    has_vassal = has_vassal || file.reading;
    if (file.reading && !file.reading->problem.empty()) {
      warnings.push_back({"file-unread", prose("Warning: {file} is not read as a VASSAL file: "
                                               "{cause}. It travels as it is, unchecked.",
                                               file.item.file->name, file.reading->problem)});
    }
  }
  if (wish.secret || !has_vassal) {
    return warnings;
  }
  const attachments::Notes notes = attachments::preview(folder, packet);
  for (std::size_t index = notes.size() - files.size(); index < notes.size(); ++index) {
    for (const Flag& flag : notes[index] ? notes[index]->flags : Flags()) {
      warnings.push_back(
          {name_of(flag.kind), prose("Warning: {file}: {cause}. The others will see it flagged.",
                                     packet.items[index].file->name, flag.message)});
    }
  }
  if (folder.terms().charter().spectators > 0) {
    warnings.push_back({"spectators-get-files", spectators_get_files});
  }
  return warnings;
}

/// A final attachment whose content the folder lacks.
struct Lost {
  Attachment file;  ///< As its owner knows it.
  std::optional<Secret> secret;
};

std::vector<Lost> lost_files(const Folder& folder) {
  std::vector<Lost> lost;
  for (const Item& item : final_files(folder)) {
    if (item.file && !record::has_file(folder, item.file->hash)) {
      const auto secret =
          item.hidden ? uncover(*item.hidden, keys::held_for(folder, 0)) : std::nullopt;
      lost.push_back({(secret ? secret->item : item).file.value(), secret});
    }
  }
  return lost;
}

/// Stores the file if it is what a final attachment has lost, and returns whether it was.
bool make_good(Session& session, const Path& path) {
  Folder& folder = session.folder();
  const std::vector<Lost> lost = lost_files(folder);
  for (const bool packed : {false, true}) {
    if (std::ranges::none_of(lost, [&](const Lost& each) { return each.file.packed == packed; }) ||
        (!packed && size_of_file(path) > limits::attachment_bytes)) {
      continue;
    }
    const FileToAttach given =
        packed ? load_file(path, folder.identity(), true, {}, session.news().progress)
               : FileToAttach::read(path, folder.identity());
    const auto found = std::ranges::find(lost, given.item.file.value().hash,
                                         [](const Lost& each) { return each.file.hash; });
    if (found != lost.end()) {
      record::store_file(folder,
                         found->secret ? found->secret->encrypted(given.content) : given.content);
      attachments::note_late_file(folder);
      return true;
    }
  }
  return false;
}

}  // namespace

FileToAttach FileToAttach::read(const Path& path, const Identity& owner) {
  return file_with(path.filename().string(), content_to_send(path, owner, limits::attachment_bytes),
                   false);
}

FileToAttach FileToAttach::hidden(const Folder& folder, Audience audience) const {
  const Secret secret = Secret::of(item);
  Bytes encrypted = secret.encrypted(content);
  return {secret.hidden(audience, secret_readers(folder, audience), encrypted),
          std::move(encrypted)};
}

void FileToAttach::store(Folder& folder) const {
  record::store_file(folder, content);
  if (reading) {
    attachments::store_reading(folder, item.file.value(), *reading);
  }
}

Items ReadyFiles::items() const {
  Items all;
  std::ranges::transform(files, std::back_inserter(all), &FileToAttach::item);
  return all;
}

void ReadyFiles::store(Folder& folder) const {
  for (const FileToAttach& file : files) {
    file.store(folder);
  }
}

ReadyFiles prepare_files(Session& session, const AttachWish& wish) {
  Folder& folder = session.folder();
  ReadyFiles ready;
  if (wish.paths.empty()) {
    return ready;
  }
  attachments::catch_up(folder, session.news().progress);
  Items drafted = wish.amends ? Items() : draft::whole(folder).items;
  ready.files = load_files(session, wish, drafted);
  ready.in_clear = ready.items();
  ready.warnings = warnings_about(folder, wish, std::move(drafted), ready.files);
  if (wish.secret) {
    for (FileToAttach& file : ready.files) {
      file = file.hidden(folder, *wish.secret);
    }
  }
  return ready;
}

Items attach(Session& session, const std::vector<Path>& paths, std::optional<Audience> secret,
             Packing packing) {
  Folder& folder = session.folder();
  check_settled(folder);
  ReadyFiles ready;
  folder.atomically([&] {
    AttachWish wish{{}, secret, packing};
    std::ranges::copy_if(paths, std::back_inserter(wish.paths),
                         [&](const Path& path) { return !make_good(session, path); });
    if (!wish.paths.empty()) {
      check_can_draft(session);
      ready = prepare_files(session, wish);
      draft::set_loose(folder, extended_draft(folder, ready.items()));
      ready.store(folder);
    }
  });
  ready.files.clear();
  if (!ready.warnings.empty()) {
    session.news().tell(ready.warnings);
    session.news().tell(
        "can-undo",
        prose("Until you roll or finish the phase, {} takes an attachment back.", Act::undo));
  }
  session.tidy();
  return ready.in_clear;
}

std::vector<Attachment> lost_attachments(const Folder& folder) {
  std::vector<Attachment> lost;
  std::ranges::transform(lost_files(folder), std::back_inserter(lost), &Lost::file);
  return lost;
}

vassal::Reading read_vassal_file(const Path& path, const Progress& progress) {
  vassal::Reading reading =
      vassal::Allowance().read(read_file(path, limits::vassal_file_bytes), vassal::Form::zip,
                               attachments::reading_meter(progress));
  if (!reading.problem.empty()) {
    refuse(vassal::unreadable,
           fmt::format("{} cannot be read as a VASSAL file: {}", path.string(), reading.problem),
           "It takes a .vlog or .vsav as VASSAL saves it.");
  }
  return reading;
}

Prose how_to_supply_again() {
  return prose("Supply that very file again with {}, or {} an email of yours that carries it.",
               Act::attach, in_short(Act::receive));
}

}  // namespace mwif
