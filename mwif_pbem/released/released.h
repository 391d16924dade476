#pragma once

// What an earlier release declared and the programs no longer use. Each forwarding header that the
// install writes includes this file, and so finds all that it declared, wherever that has gone.

#include "mwif_pbem/play/turn/draft_entries.h"
#include "mwif_pbem/play/turn/turn_requests.h"
#include "mwif_pbem/released/const_writers.h"
#include "mwif_pbem/released/interview.h"
#include "mwif_pbem/released/texts.h"
