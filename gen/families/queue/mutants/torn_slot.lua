-- A slot counts as ready when only the word that is written first shows its turn.
return {
  backend = "batchq",
  edits = {
    {
      "templates/queue/slots/tagged.h",
      "(uint32_t)slot.low == turn && ",
      "",
    },
  },
}
