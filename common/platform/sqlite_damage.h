#pragma once

// A database that is not whole. Such an error has the code "storage", like any of the disk's.

#include "common/base/error.h"

namespace mwif::sql {

[[noreturn]] void refuse_damaged(std::string_view file, std::string_view cause);
[[nodiscard]] bool is_damage(const Error& error);

}  // namespace mwif::sql
