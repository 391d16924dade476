#pragma once

// Shared by this folder's source files only.

#include <gmime/gmime.h>

#include <memory>
#include <mutex>

#include "common/base/bytes.h"

namespace mwif::mail::gmime {

template <class Object>
using Ref = std::unique_ptr<Object, void (*)(gpointer)>;

template <class Object>
Ref<Object> own(Object* object) {
  return {object, g_object_unref};
}

/// GObject's upcast, without its macros.
template <class Base>
Base* as(void* object) {
  return static_cast<Base*>(object);
}

inline bool is_a(void* object, GType type) {
  return g_type_check_instance_is_a(as<GTypeInstance>(object), type) != 0;
}

inline void start() {
  static std::once_flag once;
  std::call_once(once, g_mime_init);
}

inline Ref<GMimeStream> stream_of(ByteView bytes) {
  // GMime's own copy would round the size up to a power of two.
  return own(g_mime_stream_mem_new_with_byte_array(
      g_byte_array_new_take(as<guint8>(g_memdup2(bytes.data(), bytes.size())), bytes.size())));
}

inline Bytes contents(GMimeStream* memory) {
  const GByteArray* array = g_mime_stream_mem_get_byte_array(as<GMimeStreamMem>(memory));
  return array->len == 0 ? Bytes() : Bytes(reinterpret_cast<const char*>(array->data), array->len);
}

}  // namespace mwif::mail::gmime
