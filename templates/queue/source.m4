wmg_banner
#include "templates/abi/results.h"
#include "templates/platform/device.h"

m4_include(«templates/queue/constants.m4»)m4_dnl
wmg_constant(«WQ_BLOCK_SIZE», «block_size»)
wmg_constant(«WQ_CHUNK_OPS», «chunk_ops»)
wmg_constant(«WQ_LATENCY», «clocked»)
wmg_optional(«WQ_CHOSEN_RESIDENT_THREADS», «resident_threads»)

wmg_backend

wmg_insert(«templates/queue/harness/calls.h»)
wmg_insert(«templates/queue/harness/tally.h»)
wmg_insert(«templates/queue/harness/workloads.h»)
wmg_insert(«templates/queue/harness/pattern.h»)
wmg_insert(«templates/queue/harness/fifo.h»)
wmg_insert(«templates/queue/harness/service.h»)
wmg_insert(«templates/queue/harness/trial.h»)
wmg_insert(«templates/queue/harness/module.h»)
