waywright_tests(draw USES Waywright::draw Waywright::bake)
