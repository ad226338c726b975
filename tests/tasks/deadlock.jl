# expect: deadlock: every task is waiting
take!(Channel(1)) # <- here
