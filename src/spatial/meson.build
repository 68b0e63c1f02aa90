core_sources += files()
core_kernel_sources += files()
