file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(lozenge_geometry STATIC ${sources})
add_library(Lozenge::geometry ALIAS lozenge_geometry)
lozenge_warnings(lozenge_geometry)
set_target_properties(lozenge_geometry PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD_BATCH_SIZE 0)

# A game that has this project as a subdirectory writes <lozenge/grid.h>, as it would with an installed copy.
if(NOT PROJECT_IS_TOP_LEVEL)
    file(GLOB headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h)
    foreach(header IN LISTS headers)
        file(CONFIGURE OUTPUT include/lozenge/${header} CONTENT "#include \"${CMAKE_CURRENT_SOURCE_DIR}/${header}\"\n")
    endforeach()
    target_include_directories(lozenge_geometry INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/include)
endif()
