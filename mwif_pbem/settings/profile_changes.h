#pragma once

#include <map>

#include "mwif_pbem/settings/home.h"

namespace mwif {

/// By section and key.
using IniChanges = std::map<std::string, std::map<std::string, std::string>>;

/// Sets those lines of player.ini, and keeps all its others. If the result would be refused, the
/// file stays as it is.
Profile change_profile(const Path& path, const IniChanges& changes);

/// Puts the mail password into the system's store, or where there is none into player.ini. It takes
/// the place of any other login under [mail]. An empty one leaves none.
Profile change_password(const Path& path, const std::string& password);

/// The same for the refresh token of a sign-in.
void change_refresh_token(const Path& path, const std::string& token);

/// Refuses settings that name no mail server to log in to.
void need_mail_server(const Profile& profile, const Path& path);

}  // namespace mwif
