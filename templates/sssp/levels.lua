return require("families.worklist.application").by_levels(2)
