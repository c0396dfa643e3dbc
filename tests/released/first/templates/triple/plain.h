WM_KERNEL(BLOCK_SIZE) triple(triple_args args)
{
    if (wm_thread() < args.count)
        args.values[wm_thread()] *= 3;
}
