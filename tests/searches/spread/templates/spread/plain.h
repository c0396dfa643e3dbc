WM_DEVICE void push_all(wl_worker *worker, const spread_args *args)
{
    for (uint32_t item = wm_thread(); item < args->items; item += wm_blocks() * WL_BLOCK_SIZE)
        wl_push_range(worker, &args->levels, 0, 32);
}

WL_KERNEL seed(spread_args args)
{
    wl_worker worker;
    if (!wl_begin(&worker, args.memory.worklist, sizeof(uint32_t)))
        return;
    push_all(&worker, &args);
    wl_hand_over(&worker);
}
WM_ENTRY(seed, spread_args);

WL_KERNEL run(spread_args args)
{
    wl_worker worker;
    uint32_t item, index;
    if (!wl_begin(&worker, args.memory.worklist, sizeof item))
        return;
    if (args.pushes_early)
        push_all(&worker, &args);
    if (args.hands_over_late && wm_block() == wm_blocks() - 1) {
        wm_wait wait = wm_wait_begin();
        while (!wm_load32(&wl_block()->list->arrived, WM_RELAXED))
            wm_wait_pause(&wait, 0);
        wm_wait_end(&wait);
        push_all(&worker, &args);
        wl_hand_over(&worker);
        wl_begin(&worker, args.memory.worklist, sizeof item);
    }
    while (wl_step(&worker)) {
        if (!wl_take(&worker, &item, &index))
            continue;
        if (--item > 0)
            wl_push_range(&worker, &item, 0, 32);
        else
            wm_add32(args.tasks, 1, WM_RELAXED);
    }
}
WM_ENTRY(run, spread_args);

WM_EXPORT void wm_module(wm_search_module *module)
{
    *module = wl_search_module(WM_ENTRY_OF(seed), WM_ENTRY_OF(run), sizeof(uint32_t));
}
