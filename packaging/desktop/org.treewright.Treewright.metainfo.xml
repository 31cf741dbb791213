<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.treewright.Treewright</id>
  <name>Treewright</name>
  <summary>Design 3D trees for games and films</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Load a species, drag a slider, watch the tree follow, and send it to Blender or a game, with its
      levels of detail made for you.
    </p>
    <ul>
      <li>Trees from parameters, from years of simulated growth, or from grammars</li>
      <li>Generated bark and leaves, with seasons and wind</li>
      <li>Levels of detail to your triangle budgets, down to billboards</li>
      <li>Export to glTF, OBJ and PLY, from the editor or the command line</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.treewright.Treewright.desktop</launchable>
  <provides>
    <binary>treewright</binary>
    <library>libtreewright.so.1</library>
    <mediatype>text/x-lsystem</mediatype>
  </provides>
  <requires>
    <display_length compare="ge">560</display_length>
  </requires>
  <recommends>
    <control>pointing</control>
    <control>keyboard</control>
  </recommends>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-26"/>
  </releases>
</component>
