-- The folder of the user's cache; false if there is no home. Whatever is in it is deleted when it gets old.

local home = os.getenv("XDG_CACHE_HOME") or ""
home = home ~= "" and home or (os.getenv("HOME") or "") ~= "" and os.getenv("HOME") .. "/.cache" or ""
return home ~= "" and home .. "/wavemill/compiled"
