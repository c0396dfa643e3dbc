m4_dnl A queue as a part of another family's source.
#include "templates/abi/results.h"

m4_include(«templates/queue/constants.m4»)m4_dnl

wmg_backend
