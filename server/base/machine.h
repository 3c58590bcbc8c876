#pragma once

#include <cstdint>
#include <string>

// What the process may use of the machine. `root` is where /proc and /sys are found.

namespace lambert::server {

/// The processors that it may run on, or its cgroup's CPU quota rounded up if that is less.
int usable_cores(const std::string& root = "");

/// The machine's memory, or its cgroup's limit if that is less.
std::uint64_t usable_memory(const std::string& root = "");

std::uint64_t resident_memory();

/// Makes the allocator keep freed buffers for the next frame. By default it hands them back to the
/// kernel, and faulting their pages in again takes longer than drawing in them.
void keep_freed_memory(int threads);
void return_freed_memory();

/// Lets the process open as many files and sockets as it is allowed to, and returns that number.
std::uint64_t raise_descriptor_limit();

}  // namespace lambert::server
