waywright_library(runtime USES Waywright::nav Waywright::crowd USES_PRIVATELY waywright_nav_internals)
