WM_DEVICE void push_all(wl_worker *worker, uint32_t items)
{
    for (uint32_t item = wm_thread(); item < items; item += wm_blocks() * WL_BLOCK_SIZE)
        wl_push_range(worker, &item, 0, 32);
}

WL_KERNEL seed(spread_args args)
{
    wl_worker worker;
    if (!wl_begin(&worker, args.memory.worklist, sizeof(uint32_t)))
        return;
    push_all(&worker, args.pushes_early ? 0 : args.items);
    wl_hand_over(&worker);
}
WM_ENTRY(seed, spread_args);

WL_KERNEL run(spread_args args)
{
    wl_worker worker;
    uint32_t item, index;
    if (!wl_begin(&worker, args.memory.worklist, sizeof item))
        return;
    if (args.pushes_early) {
        /* The last block pushes only once the others have found no work. */
        wm_wait wait = wm_wait_begin();
        while (wm_block() == wm_blocks() - 1 && !wl_is_over(wl_block()->list))
            wm_wait_pause(&wait, 0);
        wm_wait_end(&wait);
        push_all(&worker, wm_block() == wm_blocks() - 1 ? args.items : 0);
    }
    while (wl_step(&worker))
        if (wl_take(&worker, &item, &index))
            wm_add32(args.tasks, 1, WM_RELAXED);
}
WM_ENTRY(run, spread_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wl_search_module(WM_ENTRY_OF(seed), WM_ENTRY_OF(run), sizeof(uint32_t));
}
