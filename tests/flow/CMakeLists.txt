# Long runs of whole crowds. They are too slow for the sanitizers, so the short ones are in tests/crowd.
waywright_tests(flow USES Waywright::bake Waywright::crowd Waywright::formats waywright_oracles)
