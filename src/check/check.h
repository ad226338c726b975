// check.h: `--check`, which runs a CPU kernel's threads one at a time and watches what they do.
//
// docs/checking.md has the rules. A launch ends at its first finding, which becomes the
// device's fault: its site is KILN_SITE_FINDING, and its payload points to the message.
#pragma once

#include "device/device.h"
#include "jit/kernel.h"

// For KernelSource.watcher. It lives until teardown, and is NULL unless the kernel was compiled to be watched.
DeviceWatcher *check_watcher(Context *cx, const Kernel *kernel, Device *device);
