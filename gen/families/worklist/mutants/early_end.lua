-- Ends when one parcel is still open.
return {
  backend = "blockwise",
  edits = {
    {
      "templates/worklist/parts/exchange.h",
      "if (open == 0)\n",
      "if (open <= 1)\n",
    },
  },
}
