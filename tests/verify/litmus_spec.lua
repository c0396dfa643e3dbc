local Sandbox = require("support.sandbox")

-- Whether weak memory shows each test's odd outcome; or which weak memory alone does.
local SHOWS = {
  message_relaxed = true, message_release_only = true, message_acquire_only = true,
  message_ordered = false, message_fenced = false,
  payload_release_only = true, payload_ordered = false,
  store_buffer_ordered = true,
  store_buffer_full_fence = false, store_buffer_seq_cst = false, store_buffer_after_update = false,
  store_buffer_after_store = "card", store_buffer_seq_cst_stores = false, store_buffer_seq_cst_loads = "strict",
  half_fenced_seq_cst = false, half_fenced_relaxed = "strict",
  overtaking_store = true, overtaking_add = true, overtaking_ordered = false,
  atomicity_relaxed = false,
  second_store_relaxed = true, second_store_released = false,
  unseen_flag_relaxed = true, unseen_flag_fenced = false, unseen_flag_narrower = false,
  scopes_block_then_device = false, scopes_device_then_block = false,
  scopes_shared_block_then_device = false, scopes_shared_device_then_block = false,
  scopes_one_fence = true, scopes_block_then_far = true, scopes_far_then_block = true,
  coherence_relaxed = false,
  release_sequence_store = true, release_sequence_add = false,
  causality_relaxed = true, causality_ordered = false,
  independent_reads_acquire = true, independent_reads_full_fence = false,
  meeting_ballot = true, meeting_sync = false, meeting_barrier = false,
  -- The formal models allow this one, and the manual says that it is left out.
  load_buffer_relaxed = false,
}

describe("the seeded scheduler's memory", function()
  local box = Sandbox.new()
  local program = box.path .. "/litmus"

  setup(function()
    local built = box:run("${CC:-cc} -std=gnu11 -D_GNU_SOURCE -pthread -I. tests/verify/litmus.c "
      .. "runners/common/*.c runners/cpu/*.c -ldl -lm -o " .. program)
    assert(built.ok, built.err)
  end)

  local function outcomes(memory)
    local shown, report = {}, box:run(program .. " memory=" .. memory).out
    for name, count in report:gmatch("@([%w_]+)=(%d+)\n") do
      if SHOWS[name] ~= nil then
        shown[name] = count ~= "0"
      end
    end
    return shown
  end

  for _, memory in ipairs({ "card", "strict" }) do
    it("allows and forbids what it should, as " .. memory, function()
      local shown = outcomes(memory)
      for name, shows in pairs(SHOWS) do
        assert.equal(shows == true or shows == memory, shown[name], name)
      end
    end)
  end

  it("shows no odd outcome when it is sequentially consistent", function()
    local shown = outcomes("sc")
    for name in pairs(SHOWS) do
      assert.is_false(shown[name], name)
    end
  end)
end)
