waywright_library(runtime RUNTIME USES Waywright::nav Waywright::crowd Waywright::repair)
