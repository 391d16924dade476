#pragma once

// What an earlier release declared and the programs no longer use. Each forwarding header that the
// install writes includes this file.

#include "mwif_pbem/released/interview.h"
