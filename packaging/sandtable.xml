<?xml version="1.0" encoding="UTF-8"?>
<!-- Our files are known by how they begin, so that other programs' .ron files are left alone. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-sandtable">
    <comment>Sandtable save, map or dispute</comment>
    <sub-class-of type="text/plain"/>
    <icon name="sandtable"/>
    <magic priority="60">
      <match type="string" offset="0:1024" value="format:">
        <match type="string" offset="0:1024" value="Save("/>
        <match type="string" offset="0:1024" value="Map("/>
        <match type="string" offset="0:1024" value="Dispute("/>
      </match>
    </magic>
  </mime-type>
</mime-info>
