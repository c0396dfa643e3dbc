return require("families.worklist.application").on_worklist("priority")
