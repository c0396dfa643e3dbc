-- A wary call reads its own gate after the other, and so may count calls that came between.
return {
  backend = "batchq",
  edits = {
    {
      "templates/queue/parts/batchq_gates.h",
      "wq_is_spent(side, own, other) && wq_is_spent(side, own, wq_read_other(gates, side));",
      "wq_is_spent(side, wm_load64(wq_gate(gates, side), WM_RELAXED), other);",
    },
  },
}
