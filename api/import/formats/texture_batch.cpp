#include "api/import/formats/texture_batch.h"

#include <mutex>

#include "api/import/base/parallel_reads.h"
#include "api/import/formats/image.h"

namespace lambert::importer {
namespace {

void cut_holes(TextureImage& image, double cutoff) {
  if (cutoff <= 0 && !image.has_holes) return;
  image.has_holes = false;
  for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) {
    const bool is_hole = image.rgba[alpha] < 255 * cutoff;
    image.rgba[alpha] = is_hole ? 0 : 255;
    image.has_holes |= is_hole;
  }
}

}  // namespace

std::shared_ptr<const TextureImage> TextureBatch::add(const std::optional<File>& file,
                                                      std::string_view name, const Place& place,
                                                      std::optional<double> cutoff) {
  if (!file || !is_image(file->bytes)) {
    context_.warn(place, "the texture " + in_quotes(name) +
                             (file ? " is not a PNG or a JPEG" : " was not found") +
                             ", so the model is drawn without it");
    return {};
  }
  const auto [known, is_new] = by_name_.try_emplace({file->name, cutoff}, entries_.size());
  if (is_new) entries_.push_back({*file, cutoff, std::make_shared<TextureImage>()});
  return entries_[known->second].image;
}

void TextureBatch::decode() {
  std::mutex spending;
  const auto allow = [&](const Place& place, std::uint64_t texels) {
    const std::scoped_lock lock(spending);
    context_.spend_texels(place, texels);
  };
  parallel_reads(entries_.size(), context_.control, [&](std::size_t i) {
    const Entry& entry = entries_[i];
    *entry.image = read_image(entry.file, context_.control, allow);
    if (entry.cutoff) cut_holes(*entry.image, *entry.cutoff);
  });
}

}  // namespace lambert::importer
