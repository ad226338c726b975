// preludes.h: the text of the prelude_*.h files, which the build embeds.
#pragma once

extern const char prelude_common[], prelude_host[], prelude_launch[], prelude_cuda[], prelude_cpu[], prelude_scratch[];
