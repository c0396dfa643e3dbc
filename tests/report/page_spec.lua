local browse = require("support.browser")
local Sandbox = require("support.sandbox")
local sheets = require("support.sheets")

local in_chromium = require("support.needs")({ "chromium" }, it, pending)

describe("the report", function()
  in_chromium("leads with the winner, shows its charts alone, and sorts and filters its rows", function()
    local box = Sandbox.new()
    box:write("results/queue.csv", sheets.queue({
      { backend = "sfq", succ_mops = 9 },
      { backend = "sfq", succ_mops = 100, threads = 1024 },
      { backend = "batchq", succ_mops = 250, threads = 1024 },
      { backend = "batchq", status = "timeout", reason = "no result after 35 s" },
      { backend = "batchq", status = "skipped", reason = "too many threads", threads = 4096 },
    }))
    box:must("plots")
    local answer = browse(box, [[
      const texts = (selector) => all(selector).map((node) => node.textContent).join("|");
      const heading = all(".rows th button").findIndex((button) => button.textContent === "succ_mops");
      const figures = () => texts(`.rows tbody td:nth-child(${heading + 1})`);
      const seen = [texts(".verdict"), texts(".winners td"), all("img").every((image) => image.naturalWidth > 0)];
      for (const _ of [1, 2]) {
        all(".rows th button")[heading].click();
        seen.push(figures());
      }
      for (const query of ["SFQ", "threads=1024 batch"]) {
        all("input")[0].value = query;
        all("input")[0].dispatchEvent(new Event("input"));
        seen.push(figures() + " " + texts("output"));
      }
      const outside = all("[src], [href]").filter((node) => !/^(data:|#)/.test(node.src || node.getAttribute("href")));
      return [...seen, texts("#problems td"), texts("#setup td"), outside.length].join("\n");
    ]])
    assert.equal(table.concat({
      "BatchQ is fastest at 250 Mops/s, which is 2.50× as fast as SFQ.",
      "balanced|BatchQ|250|2.50× SFQ|threads=1024 (it failed at 1 point)",
      "true",
      "9|100|250||",
      "250|100|9||",
      "100|9 2 of 5 rows",
      "250 1 of 5 rows",
      "timeout|backend=batchq threads=512|no result after 35 s|skipped|backend=batchq threads=4096|too many threads",
      "Card A|queue|5|nvidia|unknown|13000|nvcc 13.0|unknown|abc1234",
      "0",
    }, "\n"), answer)
  end)

  in_chromium("has the answer and its chart on the first screen, wide or narrow, and says things once", function()
    local box = Sandbox.new()
    local axes = { backend = { "sfq", "batchq", "bq" }, threads = { 512, 1024 }, prefill = { 0, 10, 20, 30 } }
    local saved = box:write("saved/queue.csv", sheets.queue(sheets.grid(axes, function(row)
      row.succ_mops, row.template_key = #row.backend * row.threads + row.prefill, "0123456789abcdef"
      if row.backend == "bq" then
        row.status, row.reason = "skipped", "it has no room"
      end
    end)))
    box:must("plots CHARTS=3 RESULTS=" .. saved)
    local probe = [[
      const chart = all("article img")[0], place = chart.getBoundingClientRect();
      const count = (phrase) => all("section").map((node) => node.textContent).join().split(phrase).length - 1;
      return [
        all(".verdict")[0].textContent, place.top < innerHeight * 0.7 && place.height > 100,
        document.documentElement.scrollWidth <= innerWidth, chart.currentSrc === chart.src,
        count("have changed"), count("it has no room"), all("#problems td")[1].textContent,
      ].join("|");
    ]]
    local expected = "BatchQ is fastest in all 4 workloads.|true|true|%s|1|1|8 points with backend=bq"
    assert.equal(expected:format(true), browse(box, probe, 1280))
    assert.equal(expected:format(false), browse(box, probe, 500))
  end)
end)
