#pragma once
#include "templates/platform/cuda/cpu/async_copies.hpp"
#include "templates/platform/cuda/cpu/group_algorithms.hpp"

namespace cooperative_groups = wk_groups;
