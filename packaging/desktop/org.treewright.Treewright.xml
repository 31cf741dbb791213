<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-lsystem">
    <comment>L-system grammar</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lsys"/>
  </mime-type>
</mime-info>
