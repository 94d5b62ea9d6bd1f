<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tiled-tmx">
    <comment>Tiled map</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.tmx"/>
  </mime-type>
  <mime-type type="application/x-tiled-tmj">
    <comment>Tiled JSON map</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.tmj"/>
  </mime-type>
  <!-- Linkers and other games use the suffix .map too, so this goes by the header: version 19 or 20, then a name. -->
  <mime-type type="application/x-fallout-map">
    <comment>Fallout map</comment>
    <magic priority="60">
      <match type="big32" offset="0" value="19">
        <match type="string" offset="5:16" value=".MAP" mask="0xffdfdfdf"/>
        <match type="string" offset="5:16" value=".SAV" mask="0xffdfdfdf"/>
      </match>
      <match type="big32" offset="0" value="20">
        <match type="string" offset="5:16" value=".MAP" mask="0xffdfdfdf"/>
        <match type="string" offset="5:16" value=".SAV" mask="0xffdfdfdf"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
