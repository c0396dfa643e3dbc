m4_dnl The constants that templates/types/item.h needs.
wmg_constant(«WT_BITS_TYPE», «type_bits»)
wmg_constant(«WT_BYTES», «type_bytes»)
wmg_constant(«WT_SIGNED», «type_signed»)
wmg_constant(«WT_FLOAT», «type_float»)
wmg_optional(«WT_BFLOAT», «type_bfloat»)
