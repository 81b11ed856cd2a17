waywright_library(runtime USES Waywright::nav Waywright::crowd Waywright::repair)
