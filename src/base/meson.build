core_sources += files('cpu.c', 'intern.c', 'math.c', 'memory.c', 'status.c')
