#include "server/jobs/redis/bundles.h"

#include "server/base/packed_list.h"

namespace lambert::server::redis {
namespace {

/// With its header, a piece fills one of the sizes that Redis's allocator hands out.
constexpr std::uint64_t piece_size = mebibyte - 64;
constexpr std::uint64_t batch_size = 4 * piece_size;
constexpr std::chrono::minutes spare_life{10};

std::size_t pieces_in(std::uint64_t size) { return (size + piece_size - 1) / piece_size; }

ByteSource source_of_pieces(const std::shared_ptr<Client>& client, const Answer& bundle,
                            std::size_t first, std::size_t count) {
  const std::vector<Answer>& at_hand = bundle["pieces"].items;
  if (count == 1 && first < at_hand.size()) {
    return [bytes = at_hand[first].text](const ByteSink& sink) { sink(bytes); };
  }
  return [client, key = bundle["key"].text, first, count](const ByteSink& sink) {
    for (std::size_t number = first; number < first + count; ++number) {
      const Answer piece = client->ask({"HGET", key, std::to_string(number)});
      if (!piece) throw Refusal(Fault::unavailable, "a file was removed while it was being read");
      sink(piece.text);
    }
  };
}

}  // namespace

Draft::Draft(Client& client, std::string name, Seconds life)
    : client_(client), name_(std::move(name)), life_(life + spare_life) {}

bool Draft::is_large(std::uint64_t bytes) { return bytes >= batch_size; }

void Draft::add(const FileView& file) {
  names_and_sizes_.emplace_back(file.name);
  names_and_sizes_.push_back(std::to_string(file.bytes.size()));
  size_ += file.bytes.size();
  for (std::size_t at = 0; at < file.bytes.size(); at += piece_size) {
    unsent_.push_back(std::to_string(piece_count_++));
    unsent_bytes_ += unsent_.emplace_back(file.bytes.substr(at, piece_size)).size();
    if (!is_large(unsent_bytes_)) continue;
    client_.send(writes());
    unsent_.clear();
    unsent_bytes_ = 0;
  }
}

Answer Draft::keep(const std::string& command, Arguments arguments) {
  arguments.insert(arguments.end(), {{"draft", name_},
                                     {"files", pack_list(names_and_sizes_)},
                                     {"size", std::to_string(size_)},
                                     {"pieces", std::to_string(piece_count_)}});
  Answer answer = client_.run(command, arguments, writes());
  if (answer["refused"].text == "draft lost") {
    throw Refusal(Fault::unavailable, "the job store lost a file while it was being written");
  }
  return answer;
}

/// In a transaction, so that no crash of ours leaves a draft that never expires.
std::vector<Command> Draft::writes() const {
  if (unsent_.empty()) return {};
  const std::string key = "lambert:draft:" + name_;
  std::vector<Command> commands{
      {"MULTI"}, {"HSET", key}, {"PEXPIRE", key, milliseconds_text(life_)}, {"EXEC"}};
  commands[1].insert(commands[1].end(), unsent_.begin(), unsent_.end());
  return commands;
}

std::vector<StoredFile> open_bundles(const std::shared_ptr<Client>& client, const Answer& bundles,
                                     const std::optional<std::string>& name) {
  std::vector<StoredFile> files;
  for (const Answer& bundle : bundles.items) {
    const std::vector<std::string> list = unpack_list(bundle["files"].text);
    for (std::size_t i = 0, first = 0; i + 1 < list.size(); i += 2) {
      const std::uint64_t size = std::stoull(list[i + 1]);
      if (!name || list[i] == *name) {
        files.push_back({list[i], size, source_of_pieces(client, bundle, first, pieces_in(size))});
      }
      first += pieces_in(size);
    }
  }
  return files;
}

std::vector<std::string> names_of_files(std::string_view files) {
  const std::vector<std::string> list = unpack_list(files);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < list.size(); i += 2) names.push_back(list[i]);
  return names;
}

}  // namespace lambert::server::redis
