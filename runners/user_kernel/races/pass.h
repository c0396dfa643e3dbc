/* A pass is one run of the operation, in a process of its own. It ends at its first finding. */
#ifndef WR_PASS_H
#define WR_PASS_H

#include "runners/common/point.h"

enum { WR_TEXT = 768, WR_MAX_SUSPECTS = 64, WR_MAX_JUNK_SITES = 16, WR_MAX_RESULTS = 128 };

/* A place in the kernel, with the calls that led there; from 1. See sites.h. */
typedef unsigned wr_site;
/* How a finding's text names one, until its line is looked up. */
#define WR_AT "\1%u\1"

typedef struct {
    bool is_reversed;      /* threads run last to first, and neighbouring blocks change places */
    bool is_of_last_block; /* it runs no other */
    bool is_replay;        /* it runs the blocks that the last other pass chose */
    bool guesses;          /* what skipped blocks would have written gets arbitrary values */
    /* Undefined values are zero, or else this byte: at all sites, or only at the one given. */
    unsigned char junk;
    wr_site junk_site;
    double seconds;       /* of processor time, which the choice of blocks aims at */
    double limit_seconds; /* at which it is stopped */
    unsigned wave_size;
    bool lock_step, may_race, has_many_launches;
} wr_plan;

/* A finding that what its load turns out to be may excuse. */
typedef struct {
    wr_site load;
    char text[WR_TEXT];
} wr_suspect;

typedef struct {
    bool is_finished;
    char finding[WR_TEXT];
    char obstacle[WR_TEXT]; /* why it could not go on, unless it was for lack of time */
    bool has_skipped;       /* some block */
    bool has_guessed;       /* it has read what a skipped block may have written */
    uint64_t blocks, checked_blocks, accesses;
    wr_suspect undefined[WR_MAX_JUNK_SITES]; /* the first use of an undefined value at each site */
    unsigned undefined_count;
    uint64_t result_hashes[WR_MAX_RESULTS]; /* if there was any such use */
} wr_outcome;

typedef struct {
    wr_suspect list[WR_MAX_SUSPECTS];
    unsigned count;
} wr_suspects;

extern wr_plan wr_the_plan;
/* These two outlive the pass, and the suspects are those of all passes. */
extern wr_outcome *wr_the_outcome;
extern wr_suspects *wr_the_suspects;

/* Each ends the pass. */
_Noreturn void wr_find(const char *format, ...) WM_PRINTF(1);
_Noreturn void wr_give_up(const char *format, ...) WM_PRINTF(1);
_Noreturn void wr_stop(void);

/* Room for the text of a suspect, or of a use of an undefined value; NULL if none is wanted. */
char *wr_new_suspect(wr_site load);
char *wr_new_undefined(wr_site site);
/* The byte that undefined values have at this site. */
unsigned char wr_junk_at(wr_site site);

/* The processor time of this process. */
double wr_seconds(void);

#endif
