waywright_library(check USES Waywright::nav USES_PRIVATELY waywright_nav_internals Waywright::crowd)
