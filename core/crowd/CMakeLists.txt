waywright_library(crowd USES Waywright::nav USES_PRIVATELY waywright_nav_internals)
