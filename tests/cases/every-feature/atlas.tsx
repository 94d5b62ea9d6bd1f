<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.12.2" name="atlas" tilewidth="16" tileheight="16" tilecount="4" columns="2">
 <tileoffset x="0" y="4"/>
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="0"/>
 <image source="tiles.png" width="32" height="32"/>
 <tile id="1" type="water" probability="0.25">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="2" width="3" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="250"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="coast" type="corner" tile="-1">
   <wangcolor name="sea" color="#0000ff" tile="2" probability="1"/>
   <wangcolor name="land" color="#00ff00" tile="-1" probability="0.5"/>
   <wangtile tileid="1" wangid="0,1,0,2,0,2,0,1"/>
  </wangset>
 </wangsets>
</tileset>
