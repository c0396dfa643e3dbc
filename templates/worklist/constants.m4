m4_dnl The constants that a backend may use.
wmg_constant(«WL_BLOCK_SIZE», «block_size»)
wmg_constant(«WL_BLOCKS_PER_UNIT», «blocks_per_unit»)
wmg_constant(«WL_MOST_BLOCKS», «most_blocks»)
wmg_constant(«WL_ORDER», «order_number»)
wmg_constant(«WL_KEEP», «keep»)
wmg_constant(«WL_PARCEL», «parcel»)
wmg_constant(«WL_LOCAL_BYTES», «local_bytes»)
wmg_constant(«WL_PAGE», «page»)
