<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mwif-pbem">
    <comment>Turn of a game played with mwif-pbem</comment>
    <icon name="mwif-pbem"/>
    <glob pattern="*.mwif"/>
  </mime-type>
</mime-info>
