find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)

nbody_sources(sources .)
add_library(nbody_bench STATIC ${sources})
nbody_target(nbody_bench)
target_link_libraries(nbody_bench
  PUBLIC nbody::sim
  PRIVATE hwy::hwy nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
if(NBODY_CUDA)
  target_link_libraries(nbody_bench PRIVATE CUDA::cudart_static)
endif()

set(build "nbody ${PROJECT_VERSION}, ${CMAKE_BUILD_TYPE}")
string(APPEND build ", ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
if(NBODY_CUDA)
  list(JOIN CMAKE_CUDA_ARCHITECTURES " " architectures)
  string(APPEND build ", CUDA ${CMAKE_CUDA_COMPILER_VERSION} for ${architectures}")
else()
  string(APPEND build ", without CUDA")
endif()
set_property(SOURCE machine.cpp PROPERTY COMPILE_DEFINITIONS "NBODY_BUILD=\"${build}\"")
