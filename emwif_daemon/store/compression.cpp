#include "emwif_daemon/store/compression.h"

#include <new>

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/base/zlib_stream.h"

namespace mwif::server {
namespace {

/// What most events and shown rolls have in common. No stored row can be read without it, so it is
/// never changed.
constexpr ByteView usual_text =
    R"("enrolment":{"claim":"keys":{"encryption":"age1","signing":"register"join"orders"take"as)"
    R"(k""draw","pool":"count":"secret":"me","cover":"stated":{"choices":["facts":{"answer":["b)"
    R"(inds":[],"packet":"kind":"done","first":"initiative":"","last":"P2","owed":[")"
    R"([{"dice":[1,2],"faces":10,"label":"Land combat, ","moment":"Jan/Feb Mar/Apr May/Jun Jul/)"
    R"(Aug Nov/Dec Sep/Oct 194 impulse 1, L1","player":"","result":"1 + 2 = ","serial":1,"sides)"
    R"(":[""]}],"sides":[""]}])"
    R"({"receipt":{"document":{"format":1,"game":"","outcome":{"hash":"","next":"","result":{"d)"
    R"(ice":[1,2],"title":"Land combat","value":""}},"player":"","player_key":"ssh-ed25519 AAAA)"
    R"(C3NzaC1lZDI1NTE5AAAAI","position":{"due":["P1"],"impulse":1,"phase":"L1","phasing":")"
    R"(","status":"playing","turn":1},"previous":"","request":"","serial":1,"server_key":"ssh-e)"
    R"(d25519 AAAAC3NzaC1lZDI1NTE5AAAAI","time":"202Z"},"signature":"U1NIU0lHAAAAAQAAADMAAAALc3)"
    R"(NoLWVkMjU1MTkAAAAgAAAARcmVjZWlwdEBtd2lmLXBiZW0AAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1M)"
    R"(TkAAABA=="},"request":{"document":{"body":{"lodged":"","log":"","purpose":{"chain":"","d)"
    R"(ice":"2d10","round":1,"step":"11.7.9.2","subject":""},"reveal":{"hash":"","next":"","num)"
    R"(ber":1,"value":""}},"format":1,"game":"","kind":"roll","phase":"","seat":"P1","seen":{"r)"
    R"(eceipt":"","serial":1}},"signature":"U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgAAAARcm)"
    R"(VxdWVzdEBtd2lmLXBiZW0AAAAAAAAABnNoYTUxMgAAAFMAAAALc3NoLWVkMjU1MTkAAABA)";

/// A short text gets a small window and small tables, which are quicker to set up.
constexpr std::size_t short_text = 4 * limits::kib;
constexpr int small_window_bits = 13;
constexpr int small_memory_level = 5;
constexpr int memory_level = 7;

int set_dictionary(z_stream& stream, int (*set)(z_stream*, const Bytef*, uInt), ByteView context) {
  const Bytes dictionary = Bytes(usual_text).append(context);
  return set(&stream, reinterpret_cast<const Bytef*>(dictionary.data()),
             static_cast<uInt>(dictionary.size()));
}

}  // namespace

Bytes deflated(ByteView text, ByteView context) {
  Bytes out;
  if (text.empty()) {
    return out;
  }
  z_stream stream = zlib::reading(text);
  const bool is_short = text.size() <= short_text;
  // Short matches in hex digits cost more than they save, and this strategy passes them over.
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                   is_short ? small_window_bits : MAX_WBITS,
                   is_short ? small_memory_level : memory_level, Z_FILTERED) != Z_OK) {
    throw std::bad_alloc();
  }
  const zlib::Closer closer(&stream, deflateEnd);
  if (set_dictionary(stream, deflateSetDictionary, context) != Z_OK ||
      zlib::pump(stream, deflate, Z_FINISH, out,
                 deflateBound(&stream, static_cast<uLong>(text.size()))) != Z_STREAM_END) {
    throw std::logic_error("zlib could not compress a row");
  }
  return out;
}

Bytes inflated(ByteView stored, ByteView context) {
  Bytes out;
  if (stored.empty()) {
    return out;
  }
  z_stream stream = zlib::reading(stored);
  if (inflateInit(&stream) != Z_OK) {
    throw std::bad_alloc();
  }
  const zlib::Closer closer(&stream, inflateEnd);
  int status = Z_OK;
  while (status == Z_OK && out.size() <= limits::reply_bytes) {
    status = zlib::pump(stream, inflate, Z_NO_FLUSH, out, out.size() + (4 * limits::kib));
    if (status == Z_NEED_DICT) {
      status = set_dictionary(stream, inflateSetDictionary, context);
    }
  }
  if (status != Z_STREAM_END || stream.avail_in != 0) {
    refuse("storage", "a compressed row of the store is damaged");
  }
  return out;
}

}  // namespace mwif::server
