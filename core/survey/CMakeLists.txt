waywright_library(survey USES Waywright::nav Waywright::crowd)
