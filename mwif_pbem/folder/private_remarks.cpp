#include "mwif_pbem/folder/private_remarks.h"

#include <fmt/core.h>

#include "common/journal/consult.h"
#include "common/rules/quantity.h"
#include "common/rules/rule_text.h"
#include "mwif_pbem/folder/order_checks.h"
#include "mwif_pbem/folder/secret_keys.h"
#include "mwif_pbem/record_log/wording.h"

namespace mwif {
namespace {

std::string secret_in_words(const Folder& folder, const Section& section, const Secret& secret) {
  if (const auto& file = secret.item.file) {
    return fmt::format("{} ({} bytes)", file->name, file->size);
  }
  try {
    const Vocabulary words = folder.words();
    return plain_words(words, read_stored(words, secret.item.entry), {},
                       folder.name_of(section.author.value()));
  } catch (const Error&) {
    return secret.item.entry;
  }
}

/// The attributes that the rule goes by, and that not every option has.
Strings undescribed(const Rule& rule, const Purpose& purpose) {
  Strings attributes;
  std::ranges::transform(rule.by, std::back_inserter(attributes), &Sort::attribute);
  if (!rule.spare.empty()) {
    attributes.emplace_back("type");
  }
  std::erase_if(attributes, [&](const std::string& attribute) {
    return purpose.from.size() < 2 || std::ranges::none_of(
                                          purpose.from,
                                          [&](const std::string& option) {
                                            const std::string value =
                                                Option::parse(option).attribute(attribute);
                                            return value.empty() || fold(value) == "none";
                                          });
  });
  return attributes;
}

class OrdersWatch {
 public:
  OrdersWatch(const Folder& folder, const Section& section)
      : folder_(&folder), table_(folder.now().table()), section_(&section) {}

  [[nodiscard]] Strings asides_on(const Throw& thrown) {
    Strings asides;
    for (const Answer& answer : thrown.answers) {
      if (answer.seat == folder_->seat() && answer.orders != 0) {
        explain(answer, thrown.purpose.value(), asides);
      }
    }
    if (thrown.kind == Kind::roll &&
        table_.side_of(thrown.seat) != table_.side_of(folder_->seat())) {
      note_skipped(thrown, asides);
    }
    return asides;
  }

 private:
  /// Null where there are none, or the folder lacks them.
  const Orders* orders(Serial serial) {
    if (serial != 0 && !loaded_.contains(serial)) {
      loaded_[serial] = own_orders::lodged_by(*folder_, serial);
    }
    return serial == 0 || !loaded_[serial] ? nullptr : &*loaded_[serial];
  }

  void explain(const Answer& answer, const Purpose& purpose, Strings& asides) {
    const Question& question = table_.ruleset->step(answer.step).question.value();
    const Orders* own = orders(answer.orders);
    if (own == nullptr) {
      asides.emplace_back("the next fetch brings back your orders, to check this by");
      return;
    }
    const Ruling ruling =
        ruling_of(*table_.ruleset, *own, answer, purpose, folder_->terms().charter().semantics);
    if (ruling.live != answer.live || (!answer.live && ruling.answer != answer.items)) {
      asides.push_back("THE SERVER'S ANSWER IS FALSE. Your orders give " +
                       (ruling.live ? "ask me" : answer_text(ruling.answer)));
    } else if (ruling.rule == 0) {
      asides.push_back(
          fmt::format("no rule of yours for {} held, so the default answered", answer.title));
    } else {
      const Rules& rules = own->rules.at(answer.step);
      asides.push_back(fmt::format("your {} {}, {}", rule_name(rules, ruling.rule),
                                   answer.live ? "held" : "answered",
                                   rule_text(question, rules[ruling.rule - 1])));
    }
    if (const Strings missing = unstated(*own, answer, purpose); !missing.empty()) {
      asides.push_back("your rules test what was not stated: " + join(missing));
    }
    if (question.kind == AnswerKind::choice && !purpose.from.empty() &&
        purpose.from.size() < question.choices.size()) {
      asides.push_back("you were offered only " + in_words(purpose.from));
    }
    if (const Strings lacked =
            ruling.rule == 0 ? Strings()
                             : undescribed(own->rules.at(answer.step)[ruling.rule - 1], purpose);
        !lacked.empty()) {
      asides.push_back("that rule goes by what some options lack: " + join(lacked));
    }
  }

  static Strings unstated(const Orders& own, const Answer& answer, const Purpose& purpose) {
    Strings missing;
    for (const Rule& rule : own.for_step(answer.step)) {
      for (const auto* tests : {&rule.when, &rule.unless}) {
        for (const Test& test : *tests) {
          if (!answer.facts.contains(test.fact) && (test.fact != "unit" || purpose.from.empty()) &&
              !contains(missing, test.fact)) {
            missing.push_back(test.fact);
          }
        }
      }
    }
    return missing;
  }

  [[nodiscard]] bool was_asked(const std::string& step, const std::string& subject) const {
    return std::ranges::any_of(section_->transactions, [&](const Transaction& transaction) {
      const auto& thrown = transaction.lines.front().thrown;
      return thrown && thrown->kind == Kind::ask && thrown->purpose->step == step &&
             same_value(thrown->purpose->subject, subject);
    });
  }

  /// Orders that were lodged in the middle of the phase were not yet in force.
  Serial in_force(const Throw& thrown) {
    if (!in_force_) {
      in_force_ = own_orders::last_before(*folder_, thrown.serial);
    }
    return *in_force_;
  }

  void note_skipped(const Throw& thrown, Strings& asides) {
    const Purpose& purpose = thrown.purpose.value();
    const Orders* own = orders(in_force(thrown));
    const std::size_t inner = purpose.step.find('/') + 1;
    const Step* step = table_.ruleset->thrown_step(purpose.step);
    if (own == nullptr || step == nullptr || purpose.round > 1) {
      return;
    }
    Strings skipped;
    for (const std::string& id : step->asks) {
      const Step& question = table_.ruleset->step(id);
      if (own->rules.contains(id) && holds(table_, {}, question.when) &&
          !was_asked(purpose.step.substr(0, inner) + id, purpose.subject)) {
        skipped.push_back(question.name);
      }
    }
    if (!skipped.empty()) {
      asides.push_back("not asked here, which is right only if it did not arise: " +
                       join(skipped, "; "));
    }
  }

  const Folder* folder_;
  Table table_;
  const Section* section_;
  std::map<Serial, std::optional<Orders>> loaded_;
  std::optional<Serial> in_force_;
};

}  // namespace

void add_insights(const Folder& folder, const Items& items, Section& section) {
  OrdersWatch watch(folder, section);
  std::vector<age::Identity> keys;
  auto item = items.begin();
  for (Transaction& transaction : section.transactions) {
    for (ProcessedLine& line : transaction.lines) {
      if (const auto& thrown = line.thrown) {
        line.asides = watch.asides_on(*thrown);
        line.secret_words = thrown->is_secret() && thrown->result ? result_of(*thrown) : "";
      } else if (item->hidden) {
        keys = keys.empty() ? keys::held_for(folder, section.serial) : keys;
        line.secret = uncover(*item->hidden, keys);
        line.secret_words = line.secret ? secret_in_words(folder, section, *line.secret) : "";
        line.stored = item->file ? std::optional(item->file->hash) : std::nullopt;
      }
      ++item;
    }
  }
}

}  // namespace mwif
