#include "templates/platform/cuda/cpu/async_copies.hpp"
