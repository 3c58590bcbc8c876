#include "cli/output_files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <vector>

#include "cli/input_file.h"
#include "server/base/descriptor.h"
#include "server/base/digest.h"

namespace lambert::cli {

namespace fs = std::filesystem;

struct OutputFiles::State {
  struct Draft {
    fs::path written;
    fs::path place;
  };

  void make_folder(const fs::path& folder) {
    if (folder.empty() || fs::exists(folder)) return;
    make_folder(folder.parent_path());
    if (fs::create_directory(folder)) new_folders.push_back(folder);
  }

  server::Descriptor open(const std::string& path) {
    if (path == "-") return server::Descriptor(::dup(STDOUT_FILENO));
    refuse_to_overwrite_input(path);
    const fs::file_status existing = fs::status(path);
    if (fs::exists(existing) && !fs::is_regular_file(existing)) return {path, O_WRONLY};
    // Renaming would replace a link itself, and a file that has been made read-only.
    const fs::path place = fs::exists(existing) ? fs::canonical(path) : fs::path(path);
    if (fs::exists(existing) && ::access(path.c_str(), W_OK) != 0) server::throw_system_error(path);

    make_folder(place.parent_path());
    const fs::path written = place.parent_path() / (".lambert-" + server::random_hex(8));
    server::Descriptor draft(written, O_WRONLY | O_CREAT | O_EXCL, 0666);
    drafts.push_back({written, place});
    if (fs::exists(existing)) fs::permissions(written, existing.permissions());
    return draft;
  }

  std::vector<Draft> drafts;
  std::vector<fs::path> new_folders;
  std::string last_path;
  server::Descriptor last_file;
};

OutputFiles::OutputFiles() : state_(std::make_unique<State>()) {}

OutputFiles::~OutputFiles() {
  for (const State::Draft& draft : state_->drafts) ::unlink(draft.written.c_str());
  for (auto& folders = state_->new_folders; !folders.empty(); folders.pop_back()) {
    ::rmdir(folders.back().c_str());
  }
}

void OutputFiles::write(const std::string& path, std::string_view bytes) {
  try {
    if (!state_->last_file.is_open() || path != state_->last_path) {
      state_->last_file = state_->open(path);
      state_->last_path = path;
    }
    state_->last_file.write(bytes);
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + (path == "-" ? "the output" : path));
  }
}

void OutputFiles::commit() {
  state_->last_file = {};
  // Some files may have been read since these were begun.
  for (const State::Draft& draft : state_->drafts) refuse_to_overwrite_input(draft.place);
  for (const State::Draft& draft : state_->drafts) {
    if (std::rename(draft.written.c_str(), draft.place.c_str()) != 0) {
      server::throw_system_error("cannot write " + draft.place.string());
    }
  }
  state_->drafts.clear();
  state_->new_folders.clear();
}

void write_output(const std::string& path, std::string_view bytes) {
  OutputFiles files;
  files.write(path, bytes);
  files.commit();
}

}  // namespace lambert::cli
