find_package(imgui REQUIRED)
find_package(implot REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_path(NBODY_FONT_DIR Ubuntu-M.ttf REQUIRED
  PATH_SUFFIXES fonts share/fonts/truetype/ubuntu DOC "The folder of the Ubuntu fonts")
include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")

nbody_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(nbody_window STATIC ${sources})
nbody_target(nbody_window)
nbody_embed(nbody_window fonts "${NBODY_FONT_DIR}" Ubuntu-R.ttf Ubuntu-M.ttf UbuntuMono-R.ttf)
nbody_embed(nbody_window thumbnails "${PROJECT_SOURCE_DIR}/assets/thumbnails" "*.png")
target_compile_definitions(nbody_window PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(nbody_window
  PUBLIC nbody::sim nbody_render nbody_options imgui::imgui implot::implot glfw
  PRIVATE nlohmann_json::nlohmann_json PNG::PNG)
include(lab/Lab.cmake)

add_executable(nbody-view main.cpp)
nbody_target(nbody-view)
target_link_libraries(nbody-view PRIVATE nbody_window)
