add_library(lozenge_app STATIC)
lozenge_sources(lozenge_app .)
target_link_libraries(lozenge_app PUBLIC lozenge_widgets)
target_compile_definitions(lozenge_app PRIVATE LOZENGE_VERSION="${PROJECT_VERSION}")
set_target_properties(lozenge_app PROPERTIES AUTOMOC ON)

add_executable(lozenge main.cpp)
lozenge_sources(lozenge)
target_link_libraries(lozenge PRIVATE lozenge_app)
# GCC 16's libstdc++ is newer than that of the systems that the program is installed on. Ours stays out of Qt's sight.
if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_link_options(lozenge PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
    # So do the arithmetic helpers that it needs from the newer libgcc. The unwinder stays the system's.
    string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -l:libstdc++.a -lgcc")
endif()
