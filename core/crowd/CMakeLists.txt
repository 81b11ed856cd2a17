waywright_library(crowd USES Waywright::nav)
