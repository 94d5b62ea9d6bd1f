# Each of these may use only the ones before it. None links Qt Widgets.
add_library(lozenge_map STATIC)
lozenge_sources(lozenge_map map)
target_link_libraries(lozenge_map PUBLIC Lozenge::geometry Qt6::Gui tl::expected Threads::Threads)

add_library(lozenge_render STATIC)
lozenge_sources(lozenge_render render)
target_link_libraries(lozenge_render PUBLIC lozenge_map)

add_library(lozenge_formats STATIC)
lozenge_sources(lozenge_formats formats)
target_link_libraries(lozenge_formats
    PUBLIC lozenge_render pugixml::pugixml simdjson::simdjson PkgConfig::deflate PkgConfig::zstd ZLIB::ZLIB)

add_library(lozenge_edit STATIC)
lozenge_sources(lozenge_edit edit)
target_link_libraries(lozenge_edit PUBLIC lozenge_formats)
set_target_properties(lozenge_edit PROPERTIES AUTOMOC ON)
