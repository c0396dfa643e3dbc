#include "runners/search/engine.h"

#include "runners/common/device.h"
#include "runners/common/point.h"

static unsigned least(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

static unsigned entry_words(const wm_engine *engine)
{
    return engine->module.item_bytes / sizeof(uint32_t) + 2;
}

static size_t control_bytes(const wm_engine *engine)
{
    return wm_control_bytes(engine->grid.blocks, entry_words(engine));
}

wm_engine wm_engine_open(wm_search_memory *memory)
{
    wm_engine engine = {.units = wm_device()->compute_units, .memory = memory};
    wm_load_module(&engine.module);
    engine.grid.block_size = engine.module.block_size;
    unsigned wanted = engine.units * engine.module.blocks_per_unit;
    engine.grid.blocks = least(least(wanted, engine.module.most_blocks),
                               wm_resident_blocks(engine.module.run, engine.grid));
    if (engine.grid.blocks == 0)
        wm_skip("a block of %u threads does not fit this device", engine.grid.block_size);
    return engine;
}

static wm_worklist_shape shape_of(const wm_engine *engine, uint64_t capacity)
{
    return (wm_worklist_shape){capacity, engine->module.item_bytes, engine->grid.blocks,
                               engine->units, engine->never_turns};
}

bool wm_engine_fits(const wm_engine *engine, uint64_t capacity)
{
    return engine->module.init ? engine->module.bytes(shape_of(engine, capacity)) != 0
                               : capacity <= INT32_MAX;
}

void wm_engine_allocate(wm_engine *engine, uint64_t capacity)
{
    const wm_search_module *module = &engine->module;
    wm_search_memory *memory = engine->memory;
    memory->shape = shape_of(engine, capacity);
    if (module->init) {
        memory->worklist = wm_device_alloc(module->bytes(memory->shape));
        return;
    }
    memory->frontiers.control = wm_device_alloc(control_bytes(engine));
    memory->frontiers.entries =
        wm_device_alloc(2 * capacity * entry_words(engine) * sizeof(uint32_t));
    memory->frontiers.capacity = (uint32_t)capacity;
}

void wm_engine_reset(const wm_engine *engine)
{
    const wm_search_memory *memory = engine->memory;
    if (!engine->module.init) {
        wm_device_fill(memory->frontiers.control, 0, control_bytes(engine));
        return;
    }
    wm_grid grid = engine->grid;
    grid.blocks = least(grid.blocks, memory->shape.units);
    wm_device_fill(memory->worklist, 0, engine->module.zeroed_bytes(memory->shape));
    wm_launch(engine->module.init, grid, memory);
}

void wm_engine_seed(const wm_engine *engine)
{
    if (engine->module.seed)
        wm_launch(engine->module.seed, (wm_grid){1, engine->grid.block_size, 0, false},
                  engine->memory);
}

void wm_engine_run(const wm_engine *engine)
{
    wm_launch(engine->module.run, engine->grid, engine->memory);
}

wm_worklist_state wm_engine_state(const wm_engine *engine)
{
    wm_worklist_state state = {0};
    if (engine->module.init) {
        wm_download(&state, engine->module.state_in(engine->memory->worklist), sizeof state);
    } else {
        uint64_t overflow;
        wm_download(&overflow, engine->memory->frontiers.control + WM_OVERFLOW_WORD,
                    sizeof overflow);
        state.status = overflow ? WM_WORKLIST_OUT_OF_ROOM : WM_WORKLIST_OK;
    }
    return state;
}
