// launch.h: the two halves of the `kernel_launch` builtin, for a caller that repeats a launch.
#pragma once

#include "device/device.h"
#include "object/value.h"

// A launch's shape, and the compiled variant that suits it. It holds for other values of floating-point arguments too.
typedef struct {
    const struct Loaded *loaded;
    LaunchShape shape;
} BoundLaunch;

// `args` are the builtin's: loaded, shape, f, args... False if that threw.
bool launch_bind(Context *cx, const Value *args, int count, BoundLaunch *bound);

// `call` is f, args... Gives what the builtin does.
Value launch_run(Context *cx, const BoundLaunch *bound, const Value *call);
