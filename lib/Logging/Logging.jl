"Loggers, which receive what `@info` and its kin report."
module Logging

import Base: @logmsg
import Base.CoreLogging: AbstractLogger, ConsoleLogger, NullLogger, SimpleLogger, LogLevel, BelowMinLevel, Debug, Info,
    Warn, Error, AboveMaxLevel, catch_exceptions, current_logger, disable_logging, global_logger, handle_message,
    min_enabled_level, shouldlog, with_logger

export AbstractLogger, ConsoleLogger, NullLogger, SimpleLogger, LogLevel, BelowMinLevel, Debug,
    Info, Warn, Error, AboveMaxLevel
export current_logger, disable_logging, global_logger, with_logger, @logmsg

end
