<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-waywright-map">
    <comment>Waywright map</comment>
    <sub-class-of type="text/plain"/>
    <icon name="waywright"/>
    <glob pattern="*.wwmap"/>
  </mime-type>
  <mime-type type="application/x-waywright-run">
    <comment>Waywright run</comment>
    <sub-class-of type="text/plain"/>
    <icon name="waywright"/>
    <glob pattern="*.wwrun"/>
  </mime-type>
</mime-info>
