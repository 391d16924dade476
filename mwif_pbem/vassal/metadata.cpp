#include "mwif_pbem/vassal/metadata.h"

#include <glib.h>

#include "common/base/limits.h"
#include "common/base/unicode.h"

namespace mwif::vassal {
namespace {

/// The text of each element just below the root, by its name.
using Elements = std::map<std::string, std::string>;

void note_text(GMarkupParseContext* context, const gchar* text, gsize size, gpointer elements,
               GError** /*error*/) {
  const GSList* open = g_markup_parse_context_get_element_stack(context);
  if (open != nullptr && open->next != nullptr && open->next->next == nullptr) {
    static_cast<Elements*>(elements)->emplace(
        static_cast<const char*>(open->data),
        printable(squeeze(valid_utf8({text, std::min(size, limits::label_bytes)}))));
  }
}

Elements elements_in(const Envelope& envelope, const std::string& member) {
  Elements elements;
  if (const auto found = envelope.members.find(member); found != envelope.members.end()) {
    const Bytes& xml = found->second.bytes;
    const GMarkupParser parser{nullptr, nullptr, note_text, nullptr, nullptr};
    const std::unique_ptr<GMarkupParseContext, void (*)(GMarkupParseContext*)> context(
        g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, &elements, nullptr),
        g_markup_parse_context_free);
    g_markup_parse_context_parse(context.get(), xml.data(), std::ssize(xml), nullptr);
  }
  return elements;
}

}  // namespace

ModuleInfo module_of(const Envelope& envelope) {
  Elements module = elements_in(envelope, "moduledata");
  // The module's own VassalVersion is that of its designer's VASSAL.
  Elements save = elements_in(envelope, "savedata");
  return {module["name"], module["version"].empty() ? save["version"] : module["version"],
          save["VassalVersion"]};
}

}  // namespace mwif::vassal
