#include "sim/io/formats.hpp"

#include <array>

namespace nbody::io {
namespace {

constexpr std::array kReaders{
    Reader{"GADGET", is_gadget, read_gadget},
    Reader{"Tipsy", is_tipsy, read_tipsy},
    Reader{"text table", is_text, read_text},
};

constexpr std::array kWriters{
    Writer{".csv", write_csv},
    Writer{".tipsy", write_tipsy},
};

}  // namespace

std::span<const Reader> reader_table() { return kReaders; }
std::span<const Writer> writer_table() { return kWriters; }

}  // namespace nbody::io
