waywright_library(report USES Waywright::crowd Waywright::formats)
