waywright_library(base USES Threads::Threads)
