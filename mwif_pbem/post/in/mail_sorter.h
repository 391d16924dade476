#pragma once

// Picks a game's emails out of a pile, and tells a bad one from someone else's.

#include "mwif_pbem/folder/news.h"
#include "mwif_pbem/mailbox/mailbox.h"

namespace mwif {

class Sorter {
 public:
  /// Does something with one payload, and throws where it cannot.
  using Handler = std::function<void(const mail::Delivery& delivery, const std::string& source)>;

  /// Without a `game`, any game's emails are wanted. What is wrong with a wanted one goes to
  /// `news`, which must outlive the sorter.
  Sorter(const std::optional<GameId>& game, News& news, Handler handler);

  /// It refers to the sorter. It throws only where this machine is at fault.
  [[nodiscard]] mailbox::Reader reader();

  /// A message whose headers `is_expected` picks is not passed over without a notice.
  void expect(std::function<bool(const mail::Headers&)> is_expected);

  /// Sorts saved mail of every form. It is a problem if there is nothing wanted in all of it.
  void sort_files(const std::vector<Path>& paths);

  /// For a payload that is known to be meant for this player. Returns the code of what is wrong
  /// with it, or "".
  std::string sort_payload(const std::string& source, Bytes payload);
  /// For the handler: its payload may yet prove of no use, and so counts as wasted work.
  void doubt(const mail::Delivery& delivery);

  /// How many messages were someone else's.
  [[nodiscard]] std::size_t passed_over() const { return passed_over_; }

 private:
  void sort(const std::string& source, Bytes message);
  void judge(const Error& error, const mail::Reading& reading, const std::string& source);

  std::string game_;  ///< As emails name it, or "".
  News* news_;
  Handler handler_;
  std::function<bool(const mail::Headers&)> is_expected_;
  std::size_t wanted_ = 0;
  std::size_t wasted_ = 0;  ///< The bytes of the present message's useless payloads.
  std::size_t passed_over_ = 0;
  std::optional<Error> last_reason_;  ///< For passing one over.
};

}  // namespace mwif
