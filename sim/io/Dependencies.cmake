# Libraries and embedded data of the readers, writers and scenes.

include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
nbody_embed(nbody_sim assets "${PROJECT_SOURCE_DIR}/assets" "*.toml" "*.csv")

find_package(FastFloat REQUIRED)
find_package(Iconv REQUIRED)
target_link_libraries(nbody_sim PRIVATE FastFloat::fast_float Iconv::Iconv)
