# Libraries and embedded data of the readers, writers and scenes.

find_package(FastFloat REQUIRED)
find_package(HDF5 REQUIRED COMPONENTS C)
find_package(tomlplusplus REQUIRED)
# Where GNU libiconv is installed, its header hides the C library's, which FindIconv would pick.
find_library(Iconv_LIBRARY iconv)
if(Iconv_LIBRARY)
  set(Iconv_IS_BUILT_IN OFF)
endif()
find_package(Iconv REQUIRED)
target_link_libraries(nbody_sim PRIVATE
  FastFloat::fast_float HDF5::HDF5 Iconv::Iconv tomlplusplus::tomlplusplus)

include("${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
nbody_embed(nbody_sim assets "${PROJECT_SOURCE_DIR}/assets" "*.toml" "*.csv")
