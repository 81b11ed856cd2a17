waywright_library(check USES Waywright::nav USES_PRIVATELY Waywright::crowd)
