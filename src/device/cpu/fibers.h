// fibers.h: running blocks whose threads wait for each other.
#pragma once

#include "device/cpu/grid.h"
#include "device/cpu/meeting.h"

// Runs `count` blocks from `first` to their end, all live at once. False if there is no memory for them.
bool fibers_run(Workspace *workspace, const Grid *grid, const KilnThread *start, int64_t first, int count,
                Meeting *meeting);
