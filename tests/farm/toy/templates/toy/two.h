static int toy_answer(void)
{
    return 2;
}
