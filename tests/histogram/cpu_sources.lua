-- What a program needs to run the library on the cpu platform.

return "python/native/cpu.c "
  .. "runners/cpu/fiber.c runners/cpu/lanes.c runners/cpu/workers.c "
  .. "runners/cpu/accesses.c runners/cpu/clocks.c runners/cpu/weak.c runners/cpu/words.c runners/cpu/snapshot.c"
