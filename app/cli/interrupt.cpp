#include "app/cli/interrupt.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>

#include "sim/timings.hpp"

namespace nbody::cli {
namespace {

// A signal handler may do little more than post to a semaphore. The watcher's thread does the rest.
struct Mailbox {
  Mailbox() { sem_init(&posted, 0, 0); }

  sem_t posted{};
  std::atomic<int> signal = 0;
};

Mailbox& mailbox() {
  static Mailbox box;
  return box;
}

void post(int signal) {
  mailbox().signal = signal;
  sem_post(&mailbox().posted);
}

void set_handlers(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup's wish to outlive the terminal stands.
    if (std::signal(signal, handler) == SIG_IGN && signal == SIGHUP) std::signal(signal, SIG_IGN);
  }
}

}  // namespace

Interrupt::Interrupt() : watcher_([this](const std::stop_token& done) { watch(done); }) {
  mailbox();  // Made before a handler can need it.
  set_handlers(post);
}

Interrupt::~Interrupt() { set_handlers(SIG_DFL); }

void Interrupt::watch(const std::stop_token& done) {
  const std::stop_callback wake(done, [] { post(0); });
  Stopwatch since_first;
  while (!done.stop_requested()) {
    if (sem_wait(&mailbox().posted) != 0 || mailbox().signal == 0) continue;
    if (source_.request_stop()) since_first = {};
    // Shells and job schedulers often deliver one signal twice.
    if (mailbox().signal == SIGINT && since_first.ms() > 1000) {
      std::signal(SIGINT, SIG_DFL);
      std::raise(SIGINT);
    }
  }
}

}  // namespace nbody::cli
