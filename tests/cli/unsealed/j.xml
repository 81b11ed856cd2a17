<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
    <testsuite name="a.wwmap" tests="1" failures="0" errors="0">
        <testcase classname="a.wwmap" name="validators">
            <system-out>No problems.</system-out>
        </testcase>
    </testsuite>
</testsuites>
