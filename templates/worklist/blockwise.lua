return { label = "worklist" }
