return setmetatable({}, {__index=function() return "?" end})
