#include "bench/harness/record.h"

#include <cstdlib>
#include <fstream>
#include <iomanip>

#include "bench/harness/topic.h"

namespace lambert::bench {

void keep_record(const Record& record) {
  const char* path = secure_getenv("LAMBERT_BENCH_RECORDS");
  if (path == nullptr) return;
  std::ofstream file(path, std::ios::app);
  file << record.topic << ' ' << record.row << ' ' << record.instruction_set << ' '
       << std::quoted(record.peer) << ' ' << record.our_ms << ' ' << record.peer_ms << ' '
       << record.floor_ms << ' ' << record.agree << '\n';
  check(file.flush().good(), std::string("writing to ") + path);
}

std::vector<Record> read_records(std::istream& file) {
  std::vector<Record> records;
  for (Record record; file >> record.topic >> record.row >> record.instruction_set >>
                      std::quoted(record.peer) >> record.our_ms >> record.peer_ms >>
                      record.floor_ms >> record.agree;) {
    records.push_back(record);
  }
  return records;
}

}  // namespace lambert::bench
