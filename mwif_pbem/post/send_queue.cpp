#include "mwif_pbem/post/send_queue.h"

#include <fmt/core.h>

#include "common/base/limits.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/folder/mail_tables.h"

namespace mwif::tray {
namespace {

constexpr std::string_view unsent_folder = "outbox";
constexpr std::string_view sent_folder = "sent";
constexpr std::size_t providers_limit = 25'000'000;

Path message_path(const Folder& folder, std::string_view subfolder, const std::string& name) {
  return attachment_path(folder, subfolder, name).replace_extension(".eml");
}

WrittenEmail described_in(const Folder& folder, std::string_view subfolder, const Waiting& email) {
  WrittenEmail written{message_path(folder, subfolder, email.name),
                       attachment_path(folder, subfolder, email.name),
                       {},
                       email.subject,
                       email.problem};
  written.spare = email.kind == LetterKind::invitation && folder.terms().charter().server_delivery;
  for (const Seat seat : email.to) {
    written.to.push_back(folder.state().member(seat).email);
  }
  return written;
}

std::vector<Waiting> recorded(const Folder& folder) {
  std::vector<Waiting> emails;
  std::ranges::transform(mail_tables::queued(folder), std::back_inserter(emails), decode<Waiting>);
  return emails;
}

void move_to_sent(const Folder& folder, const std::string& name) {
  make_folder(folder.path() / sent_folder);
  // The message goes last: until it has, a crash leaves the email in the tray.
  for (const auto path_in : {attachment_path, message_path}) {
    if (path_exists(path_in(folder, unsent_folder, name))) {
      move_file(path_in(folder, unsent_folder, name), path_in(folder, sent_folder, name));
    }
  }
}

bool is_there(const Folder& folder, const Waiting& email) {
  return path_exists(message_path(folder, unsent_folder, email.name));
}

}  // namespace

Path attachment_path(const Folder& folder, std::string_view subfolder, const std::string& name) {
  return (folder.path() / subfolder / (name + ".mwif")).lexically_normal();
}

Path sent_attachment(const Folder& folder, const std::string& name) {
  return attachment_path(folder, sent_folder, name);
}

void put(Folder& folder, Waiting email, mail::Message message, ByteView payload, News& news) {
  email.subject = message.subject;
  email.written = folder.state().serial();
  email.kind = email.kind.value_or(message.kind);
  message.file_name = email.name + ".mwif";
  for (const Seat seat : email.to) {
    message.to.push_back({folder.name_of(seat), folder.state().member(seat).email});
  }
  const WrittenEmail& written = describe(folder, email);
  const Bytes bytes = mail::write(message, payload);
  make_folder(written.message.parent_path());
  write_file(written.attachment, payload);
  write_file(written.message, bytes);
  update(folder, email);
  news.emails.push_back(written);
  if (bytes.size() > providers_limit && !folder.terms().charter().server_delivery) {
    news.tell(
        "email-large",
        prose("This email is {megabytes} MB, and most providers stop at 25. If yours refuses it, "
              "share {file} in some other way.",
              (bytes.size() + 999'999) / 1'000'000, message.file_name));
  }
}

void update(Folder& folder, const Waiting& email) {
  mail_tables::set_queued(folder, email.name, encode(email));
}

std::vector<Waiting> waiting(const Folder& folder) {
  std::vector<Waiting> emails = recorded(folder);
  std::erase_if(emails, [&](const Waiting& email) { return !is_there(folder, email); });
  return emails;
}

WrittenEmail describe(const Folder& folder, const Waiting& email) {
  return described_in(folder, unsent_folder, email);
}

void follow(const WrittenEmail& email, News& news) {
  for (WrittenEmail& written : news.emails) {
    if (written.message.filename() == email.message.filename()) {
      written = email;
    }
  }
}

WrittenEmail file_as_sent(Folder& folder, const Waiting& email) {
  move_to_sent(folder, email.name);
  mail_tables::drop_queued(folder, email.name);
  WrittenEmail filed = described_in(folder, sent_folder, email);
  filed.problem.clear();
  filed.sent = true;
  return filed;
}

void file_delivered(const Folder& folder) {
  const std::vector<Waiting> emails = recorded(folder);
  for (const Path& path : list_folder(folder.path() / unsent_folder)) {
    const std::string name = path.stem().string();
    if (path.extension() == ".mwif" && std::ranges::count(emails, name, &Waiting::name) == 0) {
      move_to_sent(folder, name);
    }
  }
}

void destroy(Folder& folder, const std::string& name) {
  for (const std::string_view subfolder : {unsent_folder, sent_folder}) {
    remove_file(message_path(folder, subfolder, name));
    remove_file(attachment_path(folder, subfolder, name));
  }
  mail_tables::drop_queued(folder, name);
}

bool has_got(const Folder& folder, Seat seat, Serial done, Serial since) {
  const auto logged = done == 0 ? std::optional<Serial>(0) : journal::logged_by(folder, done);
  return logged && journal::has_acted_after(folder, seat, std::max(*logged, since));
}

namespace {

/// Returns how many recipients it has dropped.
std::size_t drop_served(const Folder& folder, Waiting& email) {
  const State& state = folder.state();
  const std::size_t before = email.to.size();
  const bool went_out = std::erase_if(email.to,
                                      [&](Seat seat) {
                                        return email.kind != LetterKind::message &&
                                               has_got(folder, seat, email.done, email.written);
                                      }) > 0 &&
                        email.problem.empty();
  std::erase_if(email.to, [&](Seat seat) {
    // A seat's later holder could not open it. For them, `resend` encrypts it anew. And those who
    // only watch never act to show that they have it.
    return state.member(seat).since > email.written || state.role_of(seat) == Role::removed ||
           (email.kind == LetterKind::question && state.phase.question(email.event) == nullptr) ||
           (went_out && state.role_of(seat) != Role::active);
  });
  return before - email.to.size();
}

}  // namespace

void prune(Folder& folder, News& news) {
  for (Waiting& email : recorded(folder)) {
    const std::size_t served = drop_served(folder, email);
    if (!email.to.empty() && !email.problem.empty() && !is_there(folder, email)) {
      news.tell(
          "email-gone",
          prose(
              "{name}.eml was not sent, and is no longer in the outbox. Unless you have sent it by "
              "hand, run {}.",
              email.name, Act::resend));
    }
    if (email.to.empty() || !is_there(folder, email)) {
      mail_tables::drop_queued(folder, email.name);
    } else if (served > 0) {
      update(folder, email);
    }
  }
}

}  // namespace mwif::tray
