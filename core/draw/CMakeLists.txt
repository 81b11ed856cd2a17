waywright_library(draw USES Waywright::nav Waywright::crowd Waywright::survey)
