// Reads a JSON scene from standard input, and writes its outputs under the current folder.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "api/job.h"

int main() try {
  const std::string json(std::istreambuf_iterator<char>(std::cin), {});
  lambert::Control control;
  const lambert::Job job = lambert::read_job({.bytes = json}, control);
  lambert::run_job(job, control, [](const std::string& name, const std::string& bytes) {
    std::filesystem::create_directories(std::filesystem::absolute(name).parent_path());
    std::ofstream(name, std::ios::binary) << bytes;
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
