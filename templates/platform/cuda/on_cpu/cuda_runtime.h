#include "templates/platform/cuda/cpu/all.hpp"
