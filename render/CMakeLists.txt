find_package(fmt REQUIRED)
find_package(glad REQUIRED)
find_package(glm REQUIRED)
include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")

nbody_sources(sources .)
add_library(nbody_render STATIC ${sources})
nbody_target(nbody_render)
nbody_embed(nbody_render shaders "${PROJECT_SOURCE_DIR}/shaders")
find_package(OpenGL REQUIRED COMPONENTS EGL)
target_link_libraries(nbody_render
  PUBLIC glad::glad glm::glm-header-only
  PRIVATE fmt::fmt OpenGL::EGL)
if(NBODY_CUDA)
  target_link_libraries(nbody_render PRIVATE CUDA::cudart_static)
endif()
