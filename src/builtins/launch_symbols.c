// launch_symbols.c: the functions of src/device that lib/CUDA calls with ccall.
#include "builtins/builtins.h"
#include "device/cpu/cc.h"
#include "device/device.h"

#include <stdio.h>

// For `kiln --info`. Each writes "" if there is none.
static void find_host_tools(char *compiler, char *cache_folder, size_t size)
{
    Compiler cc = {0};
    Text path = {0};
    snprintf(compiler, size, "%s", cc_is_available(&cc) ? cc.path : "");
    bool has_cache = cache_work_path(&cc.cache, "", &path) && !cc.cache.is_temporary;
    snprintf(cache_folder, size, "%s", has_cache ? cc.cache.folder : "");
    text_free(&path);
    cc_close(&cc);
}

#define SYMBOL(function)                                                                                               \
    {                                                                                                                  \
        .name = #function, .address = (void *)(function)                                                               \
    }

const ForeignSymbol launch_symbols[] = {
    SYMBOL(find_host_tools),
    SYMBOL(devices_error_code),
    SYMBOL(devices_error_message),
    SYMBOL(devices_count),
    SYMBOL(devices_are_gpus),
    SYMBOL(devices_driver_version),
    SYMBOL(devices_why_cpu),
    SYMBOL(devices_seed),
    SYMBOL(devices_get),
    SYMBOL(device_name),
    SYMBOL(device_uuid),
    SYMBOL(device_attribute),
    SYMBOL(device_limit),
    SYMBOL(device_activate),
    SYMBOL(device_context),
    SYMBOL(device_synchronize),
    SYMBOL(device_fault),
    SYMBOL(device_clear_fault),
    SYMBOL(device_memory_use),
    SYMBOL(device_trim),
    SYMBOL(buffer_new),
    SYMBOL(buffer_wrap),
    SYMBOL(buffer_pin),
    SYMBOL(buffer_pointer),
    SYMBOL(buffer_ordinal),
    SYMBOL(buffer_use),
    SYMBOL(buffer_free),
    SYMBOL(stream_advise),
    SYMBOL(stream_copy),
    SYMBOL(stream_fill),
    SYMBOL(stream_new),
    SYMBOL(stream_wrap),
    SYMBOL(stream_free),
    SYMBOL(stream_handle),
    SYMBOL(stream_synchronize),
    SYMBOL(stream_query),
    SYMBOL(stream_wait),
    SYMBOL(device_priority_range),
    SYMBOL(event_new),
    SYMBOL(event_free),
    SYMBOL(event_record),
    SYMBOL(event_synchronize),
    SYMBOL(event_query),
    SYMBOL(event_elapsed),
    SYMBOL(stream_begin_capture),
    SYMBOL(stream_end_capture),
    SYMBOL(stream_is_capturing),
    SYMBOL(graph_free),
    SYMBOL(replay_new),
    SYMBOL(replay_update),
    SYMBOL(replay_launch),
    SYMBOL(replay_free),
    SYMBOL(function_attribute),
    SYMBOL(function_active_blocks),
    SYMBOL(function_launch),
    SYMBOL(device_load_module),
    SYMBOL(module_function),
    SYMBOL(module_global),
    SYMBOL(devices_compiler_version),
    {0},
};
