return require("families.worklist.application").by_levels()
