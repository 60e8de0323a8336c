// When a thread ends, the destructors of its thread_local objects and its keys
// run inside each compartment that it entered. Statics are made only once.
// RUN: split-file %s %t
// RUN: %boxed %cxx -O2 -flattice-box=a -c %t/lib.cpp -o %t/lib.o
// RUN: %passes %boxed %cxx -O0 %t/main.cpp %t/lib.o
// RUN: %parallel %passes %boxed %cxx -O2 %t/main.cpp %t/lib.o
// RUN: %passes %plain %cxx -O2 %t/main.cpp %t/lib.cpp

//--- lib.h
#include "team.h"

enum Event { Static, Object, Key, Events };
LBOX_ENTRY("a") void work(int id);
LBOX_CALLBACK("a") void note(Event event, int id);

//--- lib.cpp
#include "lib.h"
#include <memory>

namespace {
struct PerThread {
  std::unique_ptr<int> id;
  ~PerThread() { note(Object, *id); }
};
thread_local PerThread object;

struct Shared {
  pthread_key_t key;
  Shared() {
    usleep(2000);
    pthread_key_create(&key, [](void *id) { note(Key, (long)id); });
    note(Static, 1);
  }
};
} // namespace

void work(int id) {
  static Shared shared;
  EXPECT(pthread_getspecific(shared.key), nullptr);
  pthread_setspecific(shared.key, (void *)(long)id);
  for (int i = 0; i != 5; i++)
    try {
      throw id;
    } catch (int caught) {
      object.id = std::make_unique<int>(caught);
    }
}

//--- main.cpp
#include "lib.h"
#include <atomic>
#include <thread>
#include <vector>

static std::atomic<int> sums[Events];
void note(Event event, int id) { sums[event] += id; }

// NOLINTNEXTLINE(bugprone-exception-escape)
int main() {
  std::vector<std::thread> threads(16);
  int id = 0;
  for (std::thread &thread : threads)
    thread = std::thread(work, ++id);
  for (std::thread &thread : threads)
    thread.join();
  EXPECT(sums[Static], 1);
  EXPECT(sums[Object], 136);
  EXPECT(sums[Key], 136);

  // A thread first enters from one of the root's own destructors.
  pthread_key_t key;
  pthread_key_create(&key, [](void *) { work(1000); });
  std::thread([&] { pthread_setspecific(key, &key); }).join();
  EXPECT(sums[Object], 1136);
  EXPECT(sums[Key], 1136);
}
