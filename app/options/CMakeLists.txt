find_package(CLI11 REQUIRED)
find_package(FastFloat REQUIRED)

nbody_sources(sources .)
add_library(nbody_options STATIC ${sources})
nbody_target(nbody_options)
target_link_libraries(nbody_options PUBLIC nbody::sim PRIVATE CLI11::CLI11 FastFloat::fast_float)
