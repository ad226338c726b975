// meeting.c: a barrier that members may leave, which a pthread barrier does not allow.
#include "device/cpu/meeting.h"

void meeting_open(Meeting *meeting, int members)
{
    *meeting = (Meeting){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, members, 0, 0};
}

void meeting_close(Meeting *meeting)
{
    pthread_cond_destroy(&meeting->all_arrived);
    pthread_mutex_destroy(&meeting->lock);
}

static void try_release_meeting(Meeting *meeting)
{
    if (meeting->arrived < meeting->members)
        return;
    meeting->arrived = 0;
    meeting->round++;
    pthread_cond_broadcast(&meeting->all_arrived);
}

void meeting_attend(Meeting *meeting)
{
    pthread_mutex_lock(&meeting->lock);
    unsigned round = meeting->round;
    meeting->arrived++;
    try_release_meeting(meeting);
    while (meeting->round == round)
        pthread_cond_wait(&meeting->all_arrived, &meeting->lock);
    pthread_mutex_unlock(&meeting->lock);
}

void meeting_leave(Meeting *meeting)
{
    pthread_mutex_lock(&meeting->lock);
    meeting->members--;
    try_release_meeting(meeting);
    pthread_mutex_unlock(&meeting->lock);
}
