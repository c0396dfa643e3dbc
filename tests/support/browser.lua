-- Opens a page from disk in headless Chromium.

local shell = require("core.shell")

-- Adds `probe`, the body of a JavaScript function, to a copy of the sandbox's report. It runs once
-- the page has loaded. Returns what it returns. The window is `width` pixels wide.
return function(box, probe, width)
  local script = [[<script>addEventListener("load", () => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const answer = (() => { %s })();
    document.body.textContent = "ANSWER " + encodeURIComponent(answer) + " END";
  });</script>]]
  local page = box:write("elsewhere/probe.html", box:read("plots/index.html") .. script:format(probe))
  local result = box:run(shell.join({
    "timeout", "120", "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" .. box.path .. "/elsewhere/profile",
    ("--window-size=%d,800"):format(width or 1280), "--dump-dom", "file://" .. page,
  }))
  local answer = assert(result.out:match("ANSWER (%S*) END"), "the page gave no answer: " .. result.err)
  return (answer:gsub("%%(%x%x)", function(code)
    return string.char(tonumber(code, 16))
  end))
end
