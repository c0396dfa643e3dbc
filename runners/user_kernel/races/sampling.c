#include "runners/user_kernel/races/sampling.h"

#include "runners/user_kernel/races/counters.h"
#include "runners/user_kernel/races/pages.h"
#include "runners/user_kernel/races/threads.h"

enum { MAX_CHOICES = 1 << 26, FEW = 8 };

static struct {
    size_t count;
    unsigned indices[];
} * choices;
static size_t choices_made;
static unsigned next, chosen;
static double began, share;

void wr_open_sampling(void)
{
    choices = wr_lasting_pages(sizeof *choices + MAX_CHOICES * sizeof *choices->indices);
}

/* Launches that may follow, and the later phases of a cooperative one, need time too. */
void wr_begin_choosing(void)
{
    bool is_all = !wr_the_plan.has_many_launches && wr_the_launch.shape.independent;
    next = chosen = 0;
    began = wr_seconds();
    share = (wr_the_plan.seconds - began) / (is_all ? 1 : 2);
    wr_the_outcome->blocks += wr_the_launch.blocks;
}

/* The first from `next` on that is a corner of the grid, or the first block's neighbour in y or z. */
static unsigned next_landmark(void)
{
    const unsigned *along = wr_the_launch.shape.blocks, blocks = wr_the_launch.blocks;
    const unsigned marks[] = {along[0] - 1, along[0], along[0] * along[1], blocks - along[0]};
    unsigned nearest = blocks - 1;
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        nearest = marks[i] >= next && marks[i] < nearest ? marks[i] : nearest;
    return nearest;
}

static unsigned affordable_block(void)
{
    unsigned last = wr_the_launch.blocks - 1, remaining = last + 1 - next;
    if (wr_the_plan.is_of_last_block)
        return last;
    if (chosen == 0 || remaining == 1)
        return next;
    double spent = wr_seconds() - began, affordable = (share - spent) / spent * chosen;
    if (affordable >= remaining || (spent < share / 2 && affordable > FEW))
        return next;
    if (affordable < 2)
        return last;
    if (chosen % 2)
        return next;
    double stride = 2 * remaining / affordable - 2;
    unsigned spread = next + stride < last - 1 ? next + (unsigned)stride : last - 1;
    return next_landmark() < spread ? next_landmark() : spread;
}

bool wr_choose_block(unsigned *index)
{
    if (next == wr_the_launch.blocks)
        return false;
    if (choices_made == (wr_the_plan.is_replay ? choices->count : MAX_CHOICES))
        wr_stop();
    if (!wr_the_plan.is_replay) {
        choices->indices[choices_made] = affordable_block();
        choices->count = choices_made + 1;
    }
    *index = choices->indices[choices_made++];
    if (*index < next || *index >= wr_the_launch.blocks)
        wr_stop(); /* a replay whose host code has taken another path */
    if (*index > next) {
        wr_the_outcome->has_skipped = true;
        wr_count_skipped(*index - next);
    }
    next = *index + 1;
    chosen++;
    return true;
}
