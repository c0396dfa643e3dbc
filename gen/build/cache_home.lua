-- The folder of the user's cache; false if there is no home. Whatever is in it is deleted when it gets old.
-- Each compile for cpu loads this, so it does without core.settings, which starts a shell.

local cache, home = os.getenv("XDG_CACHE_HOME") or "", os.getenv("HOME") or ""
if cache == "" and home ~= "" then
  cache = home .. "/.cache"
end
return cache ~= "" and cache .. "/wavemill/compiled"
