wmg_banner
wmg_constant(«TOY_SIZE», «size»)
wmg_backend
void wm_module(int *answer)
{
    *answer = toy_answer() * TOY_SIZE;
}
