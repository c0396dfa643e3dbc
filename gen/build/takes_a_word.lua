-- The preprocessor's flags that take the next word as their operand.

---@type table<string, boolean>
return { ["-D"] = true, ["-U"] = true, ["-I"] = true, ["-include"] = true, ["-isystem"] = true }
