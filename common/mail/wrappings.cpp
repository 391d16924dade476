#include "common/mail/wrappings.h"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/objects.h>
#include <openssl/pkcs7.h>

#include <array>
#include <memory>
#include <utility>

#include "common/base/gzip.h"
#include "common/base/unicode.h"
#include "common/journal/container.h"
#include "common/mail/mime.h"
#include "common/mail/pasted_source.h"
#include "common/mail/tnef.h"
#include "common/platform/zip.h"

namespace mwif::mail {
namespace {

constexpr int deepest_wrapping = 4;
constexpr std::size_t most_wrapped_files = 250;
constexpr const char* unpack_it =
    "Unpack it yourself, and try again with the email (.eml) or its attachment (.mwif).";
constexpr const char* save_the_attachment =
    "Open the email in your mail program, save its attachment (.mwif), and try again with that.";

enum class Wrapping : std::uint8_t { unpacked, zip, gzip, tnef, compound, smime, locked, archive };

struct Signature {
  Wrapping wrapping;
  const char* called;
  ByteView magic;
  std::size_t offset = 0;
  std::size_t slack = 0;  ///< How much later it can stand.
};

constexpr std::array<Signature, 14> signatures = {{
    // A browser unpacks a download that a web server has sent with "Content-Encoding: gzip", and
    // Safari any that it takes for an archive.
    {Wrapping::unpacked, "the attachment", container_magic},
    // Outlook.com's and Gmail's "Download all", and gateways that zip what they do not know.
    {Wrapping::zip, "the zip", "PK\x03\x04"},
    {Wrapping::gzip, "the gzip file", "\x1F\x8B\x08"},
    {Wrapping::tnef, "Outlook's winmail.dat", tnef_signature},
    {Wrapping::compound, "Outlook's .msg", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"},
    // After a length of any size come the ids of SignedData, EnvelopedData or AuthEnvelopedData.
    // Outlook signs so unless "Send clear text signed message" is on, and all is then in smime.p7m.
    {Wrapping::smime, "its S/MIME wrapping", "\x06\x09\x2A\x86\x48\x86\xF7\x0D\x01\x07\x02", 2, 4},
    {Wrapping::locked, "S/MIME", "\x06\x09\x2A\x86\x48\x86\xF7\x0D\x01\x07\x03", 2, 4},
    {Wrapping::locked, "S/MIME", "\x06\x0B\x2A\x86\x48\x86\xF7\x0D\x01\x09\x10\x01\x17", 2, 4},
    {Wrapping::archive, "7z", "7z\xBC\xAF\x27\x1C"},
    {Wrapping::archive, "RAR", "Rar!\x1A\x07"},
    {Wrapping::archive, "XZ", "\xFD\x37zXZ"},
    {Wrapping::archive, "bzip2", "1AY&SY", 4},
    {Wrapping::archive, "Zstandard", "\x28\xB5\x2F\xFD"},
    {Wrapping::archive, "tar", {"\0ustar", 6}, 256},
}};

const Signature* signature_of(ByteView bytes) {
  const auto* found = std::ranges::find_if(signatures, [&](const Signature& each) {
    return each.offset < bytes.size() &&
           has_text(bytes.substr(each.offset, each.magic.size() + each.slack), each.magic);
  });
  return found == signatures.end() ? nullptr : found;
}

/// Outlook's files have their names and most of their text in UTF-16.
bool has_wide_text(ByteView bytes, std::string_view ascii) {
  Bytes wide;
  for (const char c : ascii) {
    wide += {c, '\0'};
  }
  return has_text(bytes, wide);
}

/// What macOS's "Compress" adds for each file.
bool is_finder_data(ByteView head) { return head.starts_with(ByteView("\0\x05\x16\x07", 4)); }

/// Only its first message would be read.
bool is_mbox(ByteView file) { return file.starts_with("From ") && has_text(file, "\nFrom "); }

/// A browser sends what is pasted into a form with CRLF, and Notepad saves it so.
Bytes repacked(ByteView bundle) {
  const bool crlf = bundle.substr(0, bundle.find('\n')).ends_with('\r');
  return crlf ? gzip(replace_all(bundle, "\r\n", "\n")) : gzip(bundle);
}

}  // namespace

bool is_wrapping(ByteView bytes) { return signature_of(bytes) != nullptr && !is_payload(bytes); }

std::string other_part(const std::string& name) {
  return "(a part that is no text: " + in_quotes(lower(name)) + ")";
}

Error encrypted_by(const std::string& scheme) {
  return {Fault::refused, unopened_code,
          "the email is encrypted with " + scheme + ", which only your mail program can open",
          save_the_attachment};
}

Unwrapped Unwrapper::open(const std::string& name, ByteView wrapping) {
  open_at(1, name, wrapping);
  return std::exchange(found_, {});
}

void Unwrapper::open_at(int depth, const std::string& name, ByteView wrapping) {
  const Signature& signature = *signature_of(wrapping);
  const std::size_t known = found_.files.size() + found_.other_parts.size();
  try {
    if (depth > deepest_wrapping) {
      refuse(unopened_code, fmt::format("it is inside {} other wrappings", deepest_wrapping));
    }
    switch (signature.wrapping) {
      case Wrapping::unpacked:
        spend(wrapping.size());
        found_.files.push_back(repacked(wrapping));
        break;
      case Wrapping::zip:
        open_zip(depth, wrapping);
        break;
      case Wrapping::gzip:
        open_gzip(depth, name, wrapping);
        break;
      case Wrapping::tnef:
        open_tnef(depth, wrapping);
        break;
      case Wrapping::smime:
        open_smime(wrapping);
        break;
      case Wrapping::compound:
        // Word's and Excel's older files start alike. Outlook makes this one of a dragged email.
        if (has_wide_text(wrapping, "__substg1.0_")) {
          found_.promises_payload = found_.promises_payload || has_wide_text(wrapping, ".mwif");
          note({Fault::refused, unopened_code,
                "the email is saved in Outlook's own format (.msg), which is not read here",
                save_the_attachment});
        }
        break;
      case Wrapping::locked:
        note(encrypted_by(signature.called));
        break;
      case Wrapping::archive:
        note({Fault::refused, unopened_code,
              fmt::format("it is packed with {}, and only zip and gzip are opened here",
                          signature.called),
              unpack_it});
        break;
    }
  } catch (const Error& error) {
    const bool in_email =
        signature.wrapping == Wrapping::tnef || signature.wrapping == Wrapping::smime;
    note({Fault::refused, unopened_code,
          fmt::format("{} cannot be opened: {}", signature.called, error.what()),
          in_email ? save_the_attachment : unpack_it});
    found_.other_parts.push_back(other_part(name));
  }
  if (found_.files.size() + found_.other_parts.size() == known) {
    found_.other_parts.push_back(other_part(name));
  }
}

void Unwrapper::open_zip(int depth, ByteView zip) {
  ZipReader reader(zip, most_wrapped_files, unopened_code);
  for (const ZipReader::Member& member : reader.members()) {
    found_.promises_payload = found_.promises_payload || lower(member.name).ends_with(".mwif");
    if (member.encrypted) {
      refuse(unopened_code, "it has a password");
    }
    // A saved game beside the email is a zip too, and its start shows that the rest is of no use.
    const ZipReader::Source source = reader.open(member);
    Bytes file(std::min(member.size, source_head_bytes), '\0');
    spend(file.size());
    source(file);
    if (const std::size_t head = file.size(); wants(member.name, file)) {
      spend(member.size - head);
      file.resize(member.size);
      source(std::span(file).subspan(head));
      take(depth, member.name, std::move(file));
    }
  }
}

void Unwrapper::open_gzip(int depth, const std::string& name, ByteView packed) {
  const Bytes head = gunzip_start(packed, source_head_bytes);
  spend(head.size());
  if (wants(name, head)) {
    // A failure leaves nothing for the next one, since it can have cost all of that.
    const std::size_t spent = std::exchange(bytes_, most_bytes_) - head.size();
    Bytes file = gunzip(packed, most_bytes_ - spent);
    bytes_ = spent + file.size();
    take(depth, name, std::move(file));
  }
}

void Unwrapper::open_tnef(int depth, ByteView file) {
  // Outlook shows that text in place of the email's.
  found_.other_parts.emplace_back("(Outlook's winmail.dat, whose own text is not compared)");
  const bool whole = visit_tnef(file, [&](ByteView title, ByteView content) {
    if (const std::string name(title.substr(0, limits::label_bytes)); wants(name, content)) {
      spend(content.size());
      take(depth, name, Bytes(content));
    }
  });
  if (!whole) {
    refuse(unopened_code, "it is damaged or cut short");
  }
}

/// Its signature is not checked: only the game's own signatures count here.
void Unwrapper::open_smime(ByteView file) {
  spend(file.size());
  const auto* next = reinterpret_cast<const unsigned char*>(file.data());
  const std::unique_ptr<PKCS7, void (*)(PKCS7*)> parsed(
      d2i_PKCS7(nullptr, &next, static_cast<long>(file.size())), PKCS7_free);
  ERR_clear_error();
  if (parsed == nullptr || !PKCS7_type_is_signed(parsed) || parsed->d.sign == nullptr) {
    refuse(unopened_code, "it is damaged, or of a kind that is not read here");
  }
  // smime.p7s, the signature beside a readable email, has no content.
  if (const ASN1_OCTET_STRING* content = PKCS7_get_octet_string(parsed->d.sign->contents)) {
    const ByteView entity(reinterpret_cast<const char*>(ASN1_STRING_get0_data(content)),
                          static_cast<std::size_t>(ASN1_STRING_length(content)));
    found_.files.emplace_back(entity);
  }
}

bool Unwrapper::wants(const std::string& name, ByteView head) {
  if (++files_ > most_wrapped_files) {
    refuse(unopened_code, fmt::format("there are more than {} files in all", most_wrapped_files));
  }
  const bool wanted = is_payload(head) || is_wrapping(head) || holds_source(head);
  if (!wanted && !head.empty() && !is_finder_data(head)) {
    found_.other_parts.push_back(other_part(name));
  }
  return wanted;
}

void Unwrapper::take(int depth, const std::string& name, Bytes file) {
  if (is_wrapping(file)) {
    open_at(depth + 1, name, file);
  } else if (is_mbox(file)) {
    refuse(unopened_code, "it holds an mbox of several emails");
  } else {
    found_.files.push_back(std::move(file));
  }
}

void Unwrapper::spend(std::size_t bytes) {
  if (bytes > most_bytes_ - bytes_) {
    refuse(unopened_code, fmt::format("it unpacks to more than {} MiB", most_bytes_ / limits::mib));
  }
  bytes_ += bytes;
}

void Unwrapper::note(const Error& trouble) {
  if (!found_.unopened) {
    found_.unopened = trouble;
  }
}

}  // namespace mwif::mail
