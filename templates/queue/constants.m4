m4_dnl The constants that a backend may use.
wmg_constant(«WQ_CAPACITY», «capacity»)
wmg_constant(«WQ_LOG_CAPACITY», «log_capacity»)
wmg_constant(«WQ_ITEMS», «items»)
wmg_optional(«WQ_BACKOFF_NS», «backoff»)
wmg_optional(«WQ_PATIENCE», «patience»)
m4_ifdef(«wmg_value_layout», «#define WQ_WIDE m4_ifelse(wmg_value(«layout»), «wide», 1, wmg_value(«layout»), «compact», 0, WM_HAS_PAIR)
»)m4_dnl
/* The orders of the accesses that hand a value over, and with it the producer's earlier writes. */
wmg_constant(«WQ_ACQUIRE», «acquire»)
wmg_constant(«WQ_RELEASE», «release»)
wmg_constant(«WQ_HAS_WAIT», «has_wait»)
wmg_constant(«WQ_HAS_BLOCK», «has_block»)
