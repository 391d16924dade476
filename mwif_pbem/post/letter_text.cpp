#include "mwif_pbem/post/letter_text.h"

#include <fmt/core.h>

#include <set>

#include "common/journal/enact.h"
#include "common/journal/inspect.h"
#include "common/mail/caption.h"
#include "common/platform/system.h"
#include "mwif_pbem/folder/game_changes.h"
#include "mwif_pbem/folder/journal.h"
#include "mwif_pbem/post/turn_archive.h"

namespace mwif {
namespace {

// Older emails have only the paragraphs for the command line, so each way is a paragraph by itself.
constexpr const char* how_to_receive_in_app =
    "In the mwif-pbem app, open the game. If this email does not come in by itself, save it,\nand "
    "drop it on the game's screen \"Emails\". Or use the command line:";
constexpr const char* how_to_receive =
    "In the game's folder, run\n  mwif-pbem fetch\nif it reads your mailbox. If not, save this "
    "email or its attachment, and run\n  mwif-pbem receive FILE";

/// This player's name and address, which the roster no longer has once they have left their seat.
Substitute own_details(const Folder& folder) {
  if (!folder.is_retired() || folder.is_seated()) {
    return {folder.seat(), folder.me().name, folder.me().email, {}};
  }
  const SeatTerms& first = folder.terms().charter().seats[folder.seat().index()];
  Substitute own{folder.seat(), first.name, first.email, {}};
  if (first.open) {
    const Enrolment joined = journal::own_events_after(folder, 0).at(0).body().enrolment.value();
    own = {folder.seat(), joined.name, joined.email, {}};
  }
  for (const Serial serial : changes::after(folder, 0)) {
    const Event event = journal::event(folder, serial);
    const auto& proposal = event.body().proposal;
    if (proposal && proposal->substitute &&
        proposal->substitute->keys == folder.identity().keys()) {
      own = *proposal->substitute;
    } else if (event.kind() == Kind::address && journal::is_own(folder, event)) {
      own.email = event.body().email;
    }
  }
  return own;
}

/// What an email says between the game's name and the sign-off.
struct LetterWording {
  std::string title;
  Strings paragraphs;
};

mail::Message message_from(const Folder& folder, const Bundle& bundle,
                           const LetterWording& wording) {
  const std::string& game = folder.terms().charter().name;
  mail::Message message;
  const Substitute own = own_details(folder);
  message.from = {own.name, own.email};
  message.subject = fmt::format("[{}] {}", game, wording.title);
  message.date = now();
  message.game = folder.terms().id();
  message.kind = bundle.letter.kind;
  message.text = fmt::format("{}\n{}\n\n{}\n\n{}\n", game, wording.title,
                             join(wording.paragraphs, "\n\n"), sign_off(bundle));
  return message;
}

const Standing& standing_after(const Bundle& bundle) {
  return bundle.events.back().receipt.document.position;
}

std::string moment_after(const Folder& folder, const Bundle& bundle) {
  return moment_name(folder.now().table(), standing_after(bundle).turn,
                     standing_after(bundle).impulse);
}

/// Of the votes that their players have signed.
std::string ballot_text(const Folder& folder, const Ballot& ballot) {
  const Motion& motion = ballot.motion;
  const auto holder = [&](Seat seat) { return folder.state().member_or_nobody(seat); };
  Strings lines = {
      fmt::format("{} proposes to {}.", holder(motion.seat).name,
                  proposal_text(folder.now(), motion.seat,
                                {.cure = Cure::move, .server = motion.proposal.server}))};
  for (const Signed<Vote>& vote : ballot.votes) {
    if (const Member voter = holder(vote.document.seat);
        voter.keys && vote.is_by(voter.keys->signing) && vote.document.motion == hash_of(motion)) {
      lines.push_back(voter.name + (vote.document.declines ? " says no." : " consents."));
    }
  }
  return join(lines, "\n");
}

struct WhoIsNext {
  std::string in_title;  ///< ", Boris to move".
  std::string sentence;  ///< "Boris is due for M1 March".
};

/// It goes by a receipt, so that every reader can work out the same.
WhoIsNext who_is_next(const Folder& folder, const Bundle& bundle) {
  if (const auto& answers = bundle.events.back().outcome().answers;
      bundle.draft && !answers.empty()) {
    return {", " + answers.front().player + " to answer",
            answers.front().player + " or a teammate owes the answer"};
  }
  const Standing& at = standing_after(bundle);
  const Phase* phase = folder.terms().charter().ruleset->phase_labelled(at.phase);
  if (at.status == Status::finished) {
    return {", the game is over", folder.state().status == Status::finished
                                      ? folder.now().who_is_due()
                                      : "the game is over"};
  }
  if (at.due.empty() || phase == nullptr) {
    return {", the game is paused", "the game is paused"};
  }
  Strings names;
  for (const Seat seat : at.due) {
    names.push_back(folder.state().member_or_nobody(seat).name);
  }
  const bool each = phase->owed.value_or(Owed()).each;
  const std::string who = in_words(names, each ? "and" : "or");
  // A list gets a semicolon, to keep it apart from the sender's name.
  return {each && names.size() == folder.now().table().names.size()
              ? ", everyone to move"
              : fmt::format("{} {} to move", names.size() == 1 ? "," : ";", who),
          fmt::format("{} {} due for {}", who, each && names.size() > 1 ? "are" : "is",
                      phase->title())};
}

std::string turn_title(const Folder& folder, const Bundle& bundle, const std::string& what,
                       const std::string& sender, const std::string& forwarder) {
  return fmt::format("{} from {}{}{}", what, sender,
                     forwarder.empty() ? "" : " (forwarded by " + forwarder + ")",
                     bundle.ballot ? "" : who_is_next(folder, bundle).in_title);
}

/// Those after the lines that it quotes.
Strings turn_paragraphs(const Folder& folder, const Bundle& bundle) {
  Strings paragraphs;
  if (!bundle.sealed.empty()) {
    paragraphs.emplace_back("These moves stay sealed until every player has finished the phase.");
  }
  paragraphs.push_back(bundle.ballot
                           ? ballot_text(folder, *bundle.ballot)
                           : fmt::format("After this, {}.", who_is_next(folder, bundle).sentence));
  paragraphs.insert(paragraphs.end(), {how_to_receive_in_app, how_to_receive});
  return paragraphs;
}

LetterWording message_wording(const std::string& sender) {
  return {"A message from " + sender,
          {"It is in the attachment, which only its readers can open.", how_to_receive_in_app,
           how_to_receive}};
}

LetterWording briefing_wording(const Folder& folder, const Bundle& bundle,
                               const std::string& sender, const Member& reader,
                               std::pair<std::size_t, std::size_t> place) {
  const auto [number, count] = place;
  std::string command = "receive FILE";
  if (number == 1 && reader.arriving) {
    command = "join FILE NEW-FOLDER";
  } else if (number == 1 && !reader.is_spectator()) {
    command = "rebuild NEW-FOLDER FILE\nor in a folder that you still have\n  mwif-pbem " + command;
  }
  std::string screen = reader.arriving ? R"("Join a game")" : R"(the game's screen "Emails")";
  if (!reader.arriving && !reader.is_spectator()) {
    screen += ",\nor on \"Add a game, or get one back\" if you have lost the game";
  }
  const bool alone = count == 1;
  return {
      fmt::format("{} briefs {} on the game so far{}", sender, reader.name,
                  alone ? "" : fmt::format(" ({} of {})", number, count)),
      {fmt::format("{} the whole log up to {}, and the newest attachments.\nYou {}.",
                   alone ? "It holds" : fmt::format("These {} emails hold", count),
                   moment_after(folder, bundle),
                   reader.is_spectator() ? "are watching" : "play " + in_words(reader.powers)),
       fmt::format("For the mwif-pbem app, save {} on {}.\nOr use the command line:",
                   alone ? "this email, and drop it" : "them all, and drop them together", screen),
       fmt::format("{} this email or its attachment, and run\n  mwif-pbem {}",
                   number == 1 ? "Save" : "Start with the first. Then save", command)}};
}

LetterWording invitation_wording(const Bundle& bundle) {
  const Charter& charter = bundle.charter.value().document;
  Strings players;
  for (const SeatTerms& seat : charter.seats) {
    players.push_back(fmt::format(
        "  {}: {}", seat.name, charter.setup.lots.empty() ? join(seat.powers) : "bids for powers"));
  }
  return {
      fmt::format("{} invites {} to play", charter.seats.at(charter.founder.index()).name,
                  charter.seats.at(bundle.ticket.value().seat.index()).name),
      {fmt::format("{}: {} from {}.\n{}\nDice server: {}", game_title(charter),
                   counted(static_cast<std::size_t>(charter.setup.turns), "turn"),
                   turn_name(charter.ruleset, charter.setup, 1), join(players, "\n"),
                   charter.server.url),
       "Look on that web page for the mwif-pbem app. Save this email, and drop it on the\n"
       "app's screen \"Join a game\". Or use the command line:",
       "To take your seat, save this email or its attachment, and run\n"
       "  mwif-pbem init --name \"YOUR NAME\" --email YOUR@ADDRESS     (once, for all your games)\n"
       "  mwif-pbem join FILE NEW-FOLDER\n"
       "Once mwif-pbem reads your mailbox, you can leave FILE out.",
       "Whoever holds this email can take the seat, so do not pass it on.\nKeep it: if you ever "
       "lose the game's folder, you can join with it again."}};
}

/// Each `what` that a tool could have given `turn_message`. Release 0.1.0 gave a phase's label
/// alone.
std::set<std::string> topics_of(const Folder& folder, const ExaminedEmail& email) {
  const Bundle& bundle = email.bundle();
  const Table table = folder.now().table();
  std::set<std::string> topics;
  const auto add = [&](int turn, int impulse, const std::string& label, const char* ending) {
    for (const std::string& phase : {label, table.ruleset->phase_title(label)}) {
      topics.insert(fmt::format("{}: {}{}", moment_name(table, turn, impulse), phase, ending));
    }
  };
  const Serial before = archive::entry_for(bundle).number - 1;
  if (const Event* carried = email.findings().event(before);
      carried != nullptr || (before > 0 && before <= folder.state().serial())) {
    const Standing at =
        (carried != nullptr ? *carried : journal::event(folder, before)).receipt.document.position;
    add(at.turn, at.impulse, at.phase, "");
  }
  if (bundle.draft) {
    topics.insert(question_topic(folder, bundle));
  }
  if (bundle.letter.kind == LetterKind::change) {
    topics.insert(change_topic(folder, bundle));
  }
  for (const Event& event : bundle.events) {
    if (bundle.letter.kind == LetterKind::announcement && event.seat() == bundle.letter.from) {
      add(event.receipt.document.position.turn, 0,
          split(bundle.letter.announcements.back(), ":").front(), " announcement");
    }
  }
  return topics;
}

/// The "(2 of 3)" at the end of a briefing's subject, on its own word.
std::pair<std::size_t, std::size_t> place_in_briefing(const Strings& subjects) {
  const std::string subject = subjects.empty() ? "" : subjects.back();
  const Strings words = split_list(subject.substr(subject.rfind('(') + 1), " )");
  const auto number = [&](std::size_t index) {
    return static_cast<std::size_t>(
        std::max(1, words.size() == 3 ? parse_int(words[index]).value_or(1) : 1));
  };
  return {number(0), number(2)};
}

/// All that a tool could have written for this email.
std::vector<LetterWording> wordings_of(const Folder& folder, const ExaminedEmail& email,
                                       const Strings& subjects) {
  const Bundle& bundle = email.bundle();
  if (bundle.message) {
    return {message_wording(email.sender())};
  }
  std::vector<LetterWording> all;
  if (bundle.letter.kind == LetterKind::briefing) {
    for (Member reader : folder.state().roster) {
      for (const bool arriving : {false, true}) {
        reader.arriving = arriving;
        all.push_back(
            briefing_wording(folder, bundle, email.sender(), reader, place_in_briefing(subjects)));
      }
    }
    return all;
  }
  for (const std::string& what : topics_of(folder, email)) {
    all.push_back({turn_title(folder, bundle, what, email.sender(), ""), {}});
    for (const Member& forwarder : folder.state().roster) {
      all.push_back({turn_title(folder, bundle, what, email.sender(), forwarder.name), {}});
    }
  }
  all.push_back({{}, turn_paragraphs(folder, bundle)});
  // As release 0.1.0 put it.
  all.back().paragraphs.push_back(
      fmt::format("Now {}.", folder.state().serial() == bundle.events.back().serial()
                                 ? folder.now().who_is_due()
                                 : who_is_next(folder, bundle).sentence));
  return all;
}

}  // namespace

std::string change_topic(const Folder& folder, const Bundle& bundle) {
  const Event& event = bundle.events.back();
  std::map<Kind, std::string> words = {
      {Kind::dispute, "a dispute"},     {Kind::propose, "a proposal"},
      {Kind::consent, "consent"},       {Kind::decline, "a no"},
      {Kind::withdraw, "a withdrawal"}, {Kind::address, "a new address"},
      {Kind::join, "greetings"},        {Kind::leave, "farewell"},
      {Kind::answer, "an answer"},      {Kind::reopen, "a reopened phase"}};
  std::string word = words[event.kind()];
  if (bundle.ballot) {
    const Vote* vote = bundle.ballot->vote_of(bundle.letter.from.value());
    word = vote != nullptr && vote->declines ? "a no to a new dice server"
                                             : "a vote for a new dice server";
  } else if (event.outcome().enacts != 0) {
    word = event.kind() == Kind::move ? "a new dice server" : "the last consent";
  }
  return moment_after(folder, bundle) + ": " + word;
}

std::string question_topic(const Folder& folder, const Bundle& bundle) {
  return moment_after(folder, bundle) + ": a question";
}

mail::Message message_cover(const Folder& folder, const Bundle& bundle) {
  return message_from(folder, bundle, message_wording(own_details(folder).name));
}

mail::Message turn_message(const Folder& folder, const Bundle& bundle, const std::string& what) {
  Strings paragraphs = turn_paragraphs(folder, bundle);
  if (const Strings lines = quoted_lines(bundle); !lines.empty()) {
    paragraphs.insert(paragraphs.begin(), join(lines, "\n"));
  }
  const bool own =
      bundle.letter.key == PublicKey() || bundle.letter.key == folder.identity().keys().signing;
  const std::string writer = own_details(folder).name;
  const std::string sender =
      own ? writer : sender_of(bundle, claimed_server_key(bundle)).value_or("");
  return message_from(
      folder, bundle,
      {turn_title(folder, bundle, what, sender, own ? "" : writer), std::move(paragraphs)});
}

mail::Message briefing_message(const Folder& folder, const Bundle& bundle, Seat to,
                               std::size_t number, std::size_t count) {
  return message_from(folder, bundle,
                      briefing_wording(folder, bundle, own_details(folder).name,
                                       folder.state().member(to), {number, count}));
}

mail::Message invitation_message(const Folder& folder, const Bundle& bundle) {
  return message_from(folder, bundle, invitation_wording(bundle));
}

TextVerdict judge_wording(const Folder* folder, const ExaminedEmail& email,
                          const mail::Delivery& delivery) {
  const Bundle& bundle = email.bundle();
  if (bundle.letter.from) {
    if (auto carried = mail::judge_carried(
            delivery, folder != nullptr ? folder->server_key() : claimed_server_key(bundle))) {
      return std::move(*carried);
    }
  }
  std::vector<LetterWording> wordings;
  if (bundle.ticket) {
    wordings = {invitation_wording(bundle)};
  } else if (folder != nullptr && bundle.letter.from &&
             !(delivery.texts.empty() && delivery.subjects.empty())) {
    wordings = wordings_of(*folder, email, delivery.subjects);
  }
  Strings allowed;
  for (LetterWording& wording : wordings) {
    if (!wording.title.empty()) {
      allowed.push_back(fmt::format("[{}] {}", bundle.letter.game_name, wording.title));
      allowed.push_back(std::move(wording.title));
    }
    std::ranges::move(wording.paragraphs, std::back_inserter(allowed));
  }
  return mail::judge_wording(delivery, bundle, allowed);
}

}  // namespace mwif
