# The operating system: files, processes, time and logging.
