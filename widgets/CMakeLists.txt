add_library(lozenge_widgets STATIC)
lozenge_sources(lozenge_widgets .)
target_link_libraries(lozenge_widgets PUBLIC lozenge_core Qt6::Widgets Qt6::Svg)
set_target_properties(lozenge_widgets PROPERTIES AUTOMOC ON)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(lozenge_widgets icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX /
                 FILES ${icons} ${PROJECT_SOURCE_DIR}/resources/theme.qss)
