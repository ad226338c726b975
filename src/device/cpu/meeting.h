// meeting.h: where the workers of a cooperative launch wait for each other at a grid barrier.
#pragma once

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t all_arrived;
    int members, arrived;
    unsigned round;
} Meeting;

void meeting_open(Meeting *meeting, int members);
void meeting_attend(Meeting *meeting); // waits for all the members
void meeting_leave(Meeting *meeting);  // for good: the others no longer wait for this one
void meeting_close(Meeting *meeting);
