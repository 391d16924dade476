#include "tests/support/mail_rig.h"

#include <fmt/core.h>

#include <csignal>
#include <fstream>

namespace mwif::test {

MailRig::MailRig() : child_(python_script("mail_rig.py")) {
  wait_until([&] {
    REQUIRE_MESSAGE(!has_text(child_.messages_so_far(), "Traceback"), child_.messages_so_far());
    return child_.output_so_far().ends_with('\n');
  });
  const Json started = Json::parse(child_.output_so_far());
  ports_ = started.at("ports");
  folder_ = started.at("folder").string();
}

MailRig::~MailRig() { child_.stop(SIGTERM); }

int MailRig::port(const std::string& name) const { return from_json<int>(ports_.at(name)); }

std::string MailRig::server(const std::string& port) const {
  const char* secured = port.ends_with('s') ? "tls" : "starttls";
  return server(port.substr(0, 4), port, port.ends_with("-tap") ? "none" : secured);
}

std::string MailRig::server(const std::string& protocol, const std::string& port,
                            const std::string& security) const {
  return fmt::format("[{}]\nhost = localhost\nport = {}\nsecurity = {}\n", protocol,
                     this->port(port), security);
}

std::string MailRig::authority() const {
  return "ca_file = " + (folder_ / "ca.pem").string() + "\n";
}

std::string MailRig::login() const {
  return fmt::format("password = {}\n{}", password, authority());
}

void MailRig::set_up(const Player& player, const std::string& servers,
                     const std::string& mail) const {
  write_file(
      player.home() / "player.ini",
      fmt::format("[player]\nname = {}\nemail = {}@example.org\n[mail]\n{}\n{}", player.name(),
                  slug(player.name()), mail.empty() ? login() : mail, servers),
      Access::owner_only);
}

Path MailRig::maildir(const std::string& user, const std::string& folder) const {
  return folder_ / "home" / user / "Maildir" / (folder.empty() ? "" : "." + folder);
}

void MailRig::drop(const std::string& user, ByteView message, const std::string& folder) {
  const std::string name = fmt::format("{}.M{:06}.test", std::time(nullptr), ++dropped_);
  const Path staged = maildir(user, folder) / "tmp" / name;
  std::ofstream(staged, std::ios::binary) << message;
  std::filesystem::permissions(staged, std::filesystem::perms::others_read,
                               std::filesystem::perm_options::add);
  std::filesystem::rename(staged, maildir(user, folder) / "new" / name);
}

std::map<std::string, Path> MailRig::messages(const std::string& user) const {
  std::map<std::string, Path> found;
  for (const Path& file : files_in(maildir(user))) {
    // A name ends with ":2," and the message's flags, if it has any.
    if (const Path part = file.parent_path().filename(); part == "new" || part == "cur") {
      const std::string name = (file.parent_path().parent_path() / file.filename()).string();
      found[name.ends_with(":2,") ? name.substr(0, name.size() - 3) : name] = file;
    }
  }
  return found;
}

Path MailRig::arrival(const std::string& user, const std::string& words) const {
  Path found;
  wait_until([&] {
    for (const auto& [name, file] : messages(user)) {
      found = has_text(squeeze(contents(file)), words)
                  ? copies_.file(file.filename(), contents(file))
                  : found;
    }
    return !found.empty();
  });
  return found;
}

void MailRig::steer(const std::string& name, std::string_view text) const {
  write_file(folder_ / name, text);
}

Bytes MailRig::tapped(const std::string& direction) const {
  const Path file = folder_ / ("tap-" + direction);
  Bytes bytes = path_exists(file) ? contents(file) : "";
  std::filesystem::remove(file);
  return bytes;
}

Bytes mangled(const Path& file, const std::string& how) {
  Strings command = python_script("mangle.py");
  std::ranges::move(split_list(how, " "), std::back_inserter(command));
  const Run result = run(command, file);
  REQUIRE_MESSAGE(result.code == 0, result.err);
  return result.out;
}

Bytes other_mail(int number) {
  const std::string start =
      fmt::format("From: friend{0}@example.net\r\nSubject: Holiday {0}\r\n", number);
  if (number % 3 != 0) {
    return start + "\r\nPRIVATE news.\r\n";
  }
  return start +
         "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\nPRIVATE photo.\r\n--b\r\n"
         "Content-Type: image/jpeg; name=\"x) UID 1 BODY[] {9}.jpg\"\r\n\r\nPRIVATE\r\n--b--\r\n";
}

}  // namespace mwif::test
