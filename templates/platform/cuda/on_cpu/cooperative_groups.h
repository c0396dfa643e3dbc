#pragma once
#include "templates/platform/cuda/cpu/groups.hpp"

namespace cooperative_groups = wk_groups;
