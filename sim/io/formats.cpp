#include "sim/io/formats.hpp"

#include <array>

namespace nbody::io {
namespace {

constexpr std::array kReaders{
    Reader{"HDF5", is_hdf5, read_hdf5, true},
    Reader{"GADGET", is_gadget, read_gadget, true},
    Reader{"Tipsy", is_tipsy, read_tipsy, true},
    Reader{"JPL Horizons table", is_horizons, read_horizons},
    Reader{"text table", is_text, read_text},
};

constexpr std::array kWriters{
    Writer{".csv", write_csv},     Writer{".hdf5", write_hdf5}, Writer{".h5", write_hdf5},
    Writer{".tipsy", write_tipsy}, Writer{".toml", write_toml},
};

}  // namespace

std::span<const Reader> reader_table() { return kReaders; }
std::span<const Writer> writer_table() { return kWriters; }

}  // namespace nbody::io
