#pragma once

#include <cxxabi.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the ABI's
extern "C" void* __dso_handle;

namespace mwif {

/// What a `thread_local T*` is set to: a new T that ends with this thread. A `thread_local T` will
/// not do, since MinGW frees its memory before it runs its destructor.
template <class T>
[[nodiscard]] T* new_for_thread() {
  T* made = new T();
  abi::__cxa_thread_atexit([](void* ended) { delete static_cast<T*>(ended); }, made,
                           static_cast<void*>(&__dso_handle));
  return made;
}

}  // namespace mwif
