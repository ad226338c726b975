// fibers.h: running blocks whose threads wait for each other.
#pragma once

#include "device/cpu/grid.h"

// Where the workers of a cooperative launch wait for each other at a grid barrier.
typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t all_arrived;
    int members, arrived;
    unsigned round;
} Meeting;

void meeting_open(Meeting *meeting, int members);
void meeting_leave(Meeting *meeting);
void meeting_close(Meeting *meeting);

// Runs `count` blocks from `first` to their end, all live at once. False if there is no memory for them.
bool fibers_run(Workspace *workspace, const Grid *grid, const KilnThread *start, int64_t first, int count,
                Meeting *meeting);
